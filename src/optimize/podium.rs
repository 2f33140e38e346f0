//! The cheapest solutions so far and the bound on the rest, which all threads share.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Price, Prices};
use crate::count::distinct::Group;
use crate::{RowId, Solution};

pub(crate) struct Podium {
    pub prices: Prices,
    places: u64,
    group: Group,
    standings: Mutex<Standings>,
}

pub(crate) struct Standings {
    pub winners: BTreeSet<(Price, Solution)>,
    /// Any solution that could still win a place costs at least this.
    pub floor: Price,
}

impl Podium {
    pub fn new(prices: Prices, places: u64, group: Group) -> Self {
        let standings = Standings {
            winners: BTreeSet::new(),
            floor: Price::MIN,
        };
        Self {
            prices,
            places,
            group,
            standings: standings.into(),
        }
    }

    pub fn standings(&self) -> MutexGuard<'_, Standings> {
        self.standings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Only a solution below this price can win a place.
    pub fn cutoff(&self) -> Price {
        let winners = &self.standings().winners;
        match winners.last() {
            _ if (winners.len() as u64) < self.places => Price::MAX,
            Some(&(price, _)) => price,
            None => Price::MIN,
        }
    }

    pub fn is_full(&self) -> bool {
        self.cutoff() < Price::MAX
    }

    /// Whether no other solution can win a place.
    pub fn is_final(&self) -> bool {
        let floor = self.standings().floor;
        floor >= self.cutoff()
    }

    /// Records that every solution below `floor` that can win a place has been offered.
    pub fn raise_floor(&self, floor: Price) {
        let floor = if floor > self.prices.most {
            Price::MAX
        } else {
            floor
        };
        let mut standings = self.standings();
        standings.floor = standings.floor.max(floor);
    }

    /// Enters the cheapest of the solution's images, which then stands for them all.
    pub fn offer(&self, rows: &[RowId]) {
        let entry = |rows: &[RowId]| (self.prices.total(rows), Solution::new(rows));
        let images = self.group.0.iter().map(|symmetry| {
            let image: Vec<_> = rows.iter().map(|row| symmetry[row.index()]).collect();
            entry(&image)
        });
        let cheapest = images.fold(entry(rows), Ord::min);
        let winners = &mut self.standings().winners;
        winners.insert(cheapest);
        if winners.len() as u64 > self.places {
            winners.pop_last();
        }
    }
}

impl Standings {
    pub fn best(&self) -> Option<Price> {
        self.winners.first().map(|&(price, _)| price)
    }

    /// The best price, if no solution is cheaper.
    pub fn proved_best(&self) -> Option<Price> {
        self.best().filter(|&best| best <= self.floor)
    }

    /// A price that no solution is below.
    pub fn bound(&self) -> Option<Price> {
        let bound = self.floor.min(self.best().unwrap_or(Price::MAX));
        Some(bound).filter(|&bound| bound != Price::MIN && bound != Price::MAX)
    }
}
