//! Races a [`Transfer`] against the lead.
//!
//! No bound tells how large its layers will get, so it is judged leap by leap. While they grow, it
//! is a gamble. Once they are *steady*, the work that is left can be read off.

use super::Planner;
use crate::count::symmetry::LARGE_GROUP;
use crate::count::transfer::Transfer;
use crate::count::{Counter, Halt};
use crate::run::Recipe;
use crate::tuning::threshold;
use crate::{Count, Engine, SearchError};

/// Layers are steady if those so far have taken this many times the work of the next.
const STEADY_LEAPS: f64 = 6.0;
/// A transfer may take so many times the work of the lead: if it is favoured, and if not.
const FAST_PACE: f64 = 16.0;
const SLOW_PACE: f64 = 0.25;
/// What symmetry is taken to gain, before it has been looked for.
const USUAL_GROUP: f64 = threshold(8, 1) as f64;

/// How a transfer stands after its turn, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Absent,
    /// It looks like more work than it may have.
    Behind,
    /// It waits only for the lead to do its share.
    Hopeful,
    Favoured,
    /// The lead has its total.
    Finished,
}

/// What a transfer may do in one turn.
#[derive(Clone, Copy)]
struct Terms {
    /// The most work that it may look like needing.
    rival: f64,
    /// The most work until it is steady.
    stake: f64,
    /// Whether it is favoured even before that.
    is_likely: bool,
}

pub(super) fn is_allowed(counter: &Counter, recipe: &Recipe) -> bool {
    counter.longest_transfer > 0.0 && recipe.rule.is_none() && recipe.engine != Engine::Links
}

impl Planner<'_, '_> {
    /// A turn that costs little, for a problem so narrow that it has no need of symmetry.
    pub(super) fn try_easy_transfer(&mut self) -> Result<Standing, SearchError> {
        self.give_turn(Terms {
            rival: self.outlook().size / USUAL_GROUP,
            stake: self.stake(),
            is_likely: false,
        })
    }

    pub(super) fn try_transfer(&mut self) -> Result<Standing, SearchError> {
        // With no solution in sight pruning may yet end the search, and a large group with a cache
        // can gain more than any layers.
        let job = &self.lead.job;
        let has_solutions = job.found() != 0 || job.search.is_caching();
        self.give_turn(Terms {
            rival: self.outlook().size,
            stake: self.stake(),
            is_likely: has_solutions && self.group <= LARGE_GROUP,
        })
    }

    fn give_turn(&mut self, terms: Terms) -> Result<Standing, SearchError> {
        let (counter, spent) = (&mut *self.counter, self.lead.job.search.work() as f64);
        if let Some(sweep) = &self.sweep
            && std::mem::take(&mut self.may_transfer)
            && let Some(conveyor) = self.scout.conveyor(&sweep.layout)
        {
            self.transfer = Transfer::new(conveyor, counter.planning_threads(), counter.memory());
        }
        let Some(transfer) = &mut self.transfer else {
            return Ok(Standing::Absent);
        };
        let most = (terms.rival / f64::from(counter.parts)).min(counter.longest_transfer);
        loop {
            let (done, leap) = (transfer.work(), transfer.next());
            let is_steady = done >= STEADY_LEAPS * leap.work;
            let (pace, standing) = match is_steady || terms.is_likely {
                true => (FAST_PACE, Standing::Favoured),
                false => (SLOW_PACE, Standing::Hopeful),
            };
            if leap.work_left > most || !is_steady && done + leap.work > terms.stake {
                return Ok(Standing::Behind);
            } else if done + leap.work > pace * spent {
                return Ok(standing);
            }
            match transfer.leap(counter.watch) {
                Ok(None) => {}
                Ok(Some(count)) => {
                    counter.stats.nodes += transfer.nodes();
                    self.accept(&count);
                    return Ok(Standing::Finished);
                }
                Err(Halt::Stopped(error)) => return Err(error),
                Err(Halt::OutOfRoom) => {
                    self.transfer = None;
                    return Ok(Standing::Absent);
                }
            }
        }
    }

    fn accept(&mut self, count: &Count) {
        let stats = &mut *self.counter.stats;
        (stats.swept, stats.layered, stats.symmetric_branches) = (true, true, 0);
        self.lead.job.assign([]);
        self.lead.job.total = count * &self.root.weight;
    }
}
