//! The least price from each state of a sweep to its end, by dynamic programming.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::{Price, Prices, Track};
use crate::engine::{Stages, State, Way};
use crate::run::Watch;
use crate::tuning::threshold;
use crate::{RowId, SearchError};

/// Each takes 32 bytes.
const MOST_STATES: usize = threshold(1 << 22, 30) as usize;
/// The price from a state that leads to no solution.
const NO_WAY: Price = Price::MAX;

/// The states before one stage, ascending, each with its least price to the end.
type Layer = Vec<(State, Price)>;

pub(super) struct Chart {
    stages: Stages,
    /// One for each stage, and one for the end.
    layers: Vec<Layer>,
}

/// A way that is still to be followed.
struct Lead {
    stage: usize,
    way: Way,
    /// How many rows come before it.
    taken: usize,
    /// The price of the cheapest solution along it.
    least: Price,
}

impl Chart {
    /// Nothing, if there are too many states.
    pub fn new(stages: Stages, track: &Track) -> Result<Option<Self>, SearchError> {
        let Some(layers) = reachable(&stages, track.watch)? else {
            return Ok(None);
        };
        let (mut chart, mut ways) = (Self { stages, layers }, Vec::new());
        for stage in (0..chart.stages.len()).rev() {
            for place in 0..chart.layers[stage].len() {
                track.watch.check()?;
                (chart.stages).ways(stage, chart.layers[stage][place].0, &mut ways);
                let along = |way| chart.least_along(stage, way, &track.podium.prices);
                let least = ways.iter().filter_map(along).min();
                chart.layers[stage][place].1 = least.unwrap_or(NO_WAY);
            }
        }
        Ok(Some(chart))
    }

    /// Fills the podium and makes it final. Every solution has the rows `taken` as well.
    pub fn fill_podium(&self, taken: &[RowId], track: &Track) -> Result<(), SearchError> {
        let podium = track.podium;
        let least = match self.least_from(0, State::default()) {
            Some(least) => podium.prices.total(taken) + least,
            None => Price::MAX,
        };
        podium.raise_floor(least);
        // Without a ceiling, each place could change hands countless times.
        let mut step: Price = 1;
        while !podium.is_final() {
            let ceiling = least.saturating_add(step);
            self.offer_below(ceiling, least, taken.to_vec(), track)?;
            podium.raise_floor(ceiling);
            step = step.saturating_mul(2);
        }
        Ok(())
    }

    /// Offers the solutions below `ceiling` that can win a place. The cheapest costs `least`.
    fn offer_below(
        &self,
        ceiling: Price,
        mut least: Price,
        mut rows: Vec<RowId>,
        Track { podium, watch, .. }: &Track,
    ) -> Result<(), SearchError> {
        let (mut stage, mut state) = (0, State::default());
        let (mut leads, mut ways) = (Vec::new(), Vec::new());
        loop {
            watch.check()?;
            if stage == self.stages.len() {
                podium.offer(&rows);
            } else if let Some(rest) = self.least_from(stage, state) {
                self.stages.ways(stage, state, &mut ways);
                let first = leads.len();
                leads.extend(ways.iter().filter_map(|way| {
                    Some(Lead {
                        stage,
                        way: *way,
                        taken: rows.len(),
                        least: least - rest + self.least_along(stage, way, &podium.prices)?,
                    })
                }));
                leads[first..].sort_by_key(|lead| Reverse(lead.least));
            }
            let limit = ceiling.min(podium.cutoff());
            let Some(lead) = std::iter::from_fn(|| leads.pop()).find(|lead| lead.least < limit)
            else {
                return Ok(());
            };
            rows.truncate(lead.taken);
            rows.extend(lead.way.rows());
            (stage, state, least) = (lead.stage + 1, lead.way.state, lead.least);
        }
    }

    fn least_from(&self, stage: usize, state: State) -> Option<Price> {
        let layer = &self.layers[stage];
        let place = layer.binary_search_by_key(&state, |entry| entry.0).ok()?;
        Some(layer[place].1).filter(|&least| least != NO_WAY)
    }

    fn least_along(&self, stage: usize, way: &Way, prices: &Prices) -> Option<Price> {
        Some(prices.total(way.rows()) + self.least_from(stage + 1, way.state)?)
    }
}

/// The layers with every price 0, which is right for the last, unless they have too many states.
fn reachable(stages: &Stages, watch: &Watch) -> Result<Option<Vec<Layer>>, SearchError> {
    let (mut layers, mut held) = (vec![vec![(State::default(), 0)]], 0);
    let mut ways = Vec::new();
    for stage in 0..stages.len() {
        let mut next = HashSet::default();
        for &(state, _) in &layers[stage] {
            watch.check()?;
            stages.ways(stage, state, &mut ways);
            next.extend(ways.iter().map(|way| way.state));
            if held + next.len() > MOST_STATES {
                return Ok(None);
            }
        }
        held += next.len();
        let mut layer = Layer::from_iter(next.into_iter().map(|state| (state, 0)));
        layer.sort_unstable();
        layers.push(layer);
    }
    Ok(Some(layers))
}
