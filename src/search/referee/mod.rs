//! Keeps a rule in step with the search, and enforces what it says.

mod screening;

use super::rule::{AnyRule, Effects};
use crate::RowId;
use crate::engine::{Log, Subproblem};
use screening::BanList;

pub(super) struct Referee {
    pub rule: Box<dyn AnyRule>,
    /// The rule has heard of this many of the taken rows.
    told: usize,
    /// Where each row was last among the taken rows. It is stale for one that is not there now.
    places: Vec<u32>,
    effects: Effects,
    ban_list: BanList,
}

impl Referee {
    pub fn new(rule: Box<dyn AnyRule>, row_count: usize) -> Self {
        Self {
            rule,
            told: 0,
            places: vec![0; row_count],
            effects: Effects::default(),
            ban_list: BanList::default(),
        }
    }

    /// Call this before the taken rows are cut back to `keep`.
    #[inline(always)]
    pub fn rewind(&mut self, taken: &[RowId], keep: usize) {
        if keep < self.told {
            self.rule.undo_all(&taken[keep..self.told]);
            self.told = keep;
        }
    }

    /// Whether `row` is among the taken rows that have been reviewed.
    pub fn is_taken(&self, row: RowId, log: &Log) -> bool {
        let place = self.places.get(row.index());
        place.is_some_and(|&place| log.taken.get(place as usize) == Some(&row))
    }

    /// Tells the rule of the new rows. Says whether a solution is still possible.
    ///
    /// The engine may have taken several rows since the last review. So the rule hears of a row
    /// only if nothing that it said before is against it.
    #[inline(always)]
    pub fn review<E: Subproblem>(&mut self, engine: &mut E, log: &mut Log) -> bool {
        for place in self.told..log.taken.len() {
            self.places[log.taken[place].index()] = place as u32;
        }
        while let Some(&row) = log.taken.get(self.told) {
            self.effects.clear();
            self.rule.take(row, &mut self.effects);
            self.told += 1;
            log.work += 25;
            if self.effects.rejected || !self.enforce(engine, log) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn enforce<E: Subproblem>(&mut self, engine: &mut E, log: &mut Log) -> bool {
        for &row in &self.effects.forbidden {
            let Some(&place) = self.places.get(row.index()) else {
                continue;
            };
            if let Some(live) = engine.find(row) {
                engine.leave(live, log);
            } else if log.taken.get(place as usize) == Some(&row) {
                return false;
            }
        }
        for &row in &self.effects.required {
            let Some(place) = self.places.get_mut(row.index()) else {
                return false;
            };
            if let Some(live) = engine.find(row) {
                *place = log.taken.len() as u32;
                engine.take(live, log);
            } else if log.taken.get(*place as usize) != Some(&row) {
                return false;
            }
        }
        true
    }
}
