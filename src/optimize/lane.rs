//! One of the searches that take turns, on one thread or on all.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Podium, Price};
use crate::run::{Crew, Frontier, Job, Recipe, SLICE, Saver, Watch};
use crate::search::{Branch, Pause};
use crate::{RowId, SearchError, Stats};

/// The shortest turn that is shared among threads. Each has to find its multipliers afresh.
const SHARED_TURN: u64 = 100_000_000;

/// What the lanes have in common.
pub(crate) struct Track<'a> {
    pub podium: &'a Arc<Podium>,
    pub watch: &'a Watch<'a>,
    pub threads: usize,
    pub seed: u64,
}

/// A search that reaches every solution below `ceiling` that can win a place.
pub(super) struct Lane {
    pub job: Job,
    ceiling: Price,
    pub work: u64,
}

impl Lane {
    pub fn new(recipe: Recipe, ceiling: Price) -> Self {
        let mut job = Job::new(recipe, [Branch::whole()]);
        job.search.set_visiting(true);
        Self {
            job,
            ceiling,
            work: 0,
        }
    }

    /// Searches on for about `turn` work. Says whether it has nothing more to do.
    pub fn run(
        &mut self,
        turn: u64,
        track: &Track,
        stats: &mut Stats,
    ) -> Result<bool, SearchError> {
        let is_exhausted = if track.threads > 1 && turn >= SHARED_TURN && self.job.wants_help() {
            self.run_shared(turn, track, stats)?
        } else {
            self.run_alone(self.work.saturating_add(turn), track)?
        };
        if is_exhausted {
            track.podium.raise_floor(self.ceiling);
        }
        Ok(is_exhausted || track.podium.is_final())
    }

    /// A guess at the work that it would take to finish.
    pub fn work_left(&self) -> f64 {
        let left = self.job.share_left().min(1.0);
        self.work as f64 * left / (1.0 - left)
    }

    fn run_alone(&mut self, until: u64, track: &Track) -> Result<bool, SearchError> {
        let mut visitor = visitor(track.podium);
        loop {
            let before = self.job.search.work();
            let pause = self.job.advance(track.watch)?;
            let work = self.job.search.work().saturating_sub(before);
            // The work of restarts does not show.
            self.work += if work == 0 && pause == Pause::Budget {
                SLICE
            } else {
                work
            };
            if pause == Pause::Solution {
                self.work += self.job.visit_work();
            }
            match pause {
                Pause::Solution if visitor(self.job.search.taken()).is_break() => return Ok(false),
                // A crew can only take over at this kind of pause.
                Pause::Budget if self.work >= until => return Ok(false),
                Pause::Solution | Pause::Budget => {}
                Pause::Exhausted => return Ok(true),
            }
        }
    }

    fn run_shared(
        &mut self,
        turn: u64,
        track: &Track,
        stats: &mut Stats,
    ) -> Result<bool, SearchError> {
        let rest = Mutex::new(Vec::new());
        let save = |frontier: Frontier| {
            *rest.lock().unwrap_or_else(PoisonError::into_inner) = frontier.branches;
            Ok(())
        };
        let crew = Crew {
            threads: track.threads,
            watch: track.watch,
            limit: None,
            saver: Some(Saver {
                every: Duration::MAX,
                save: &save,
            }),
        };
        let before = self.job.search.work();
        let due = before.saturating_add(turn);
        self.job.knock_off = due;
        let (_, is_exhausted) = crew.visit(&mut self.job, stats, &|| visitor(track.podium))?;
        let visits = due - self.job.knock_off;
        self.work += self.job.search.work() - before + visits;
        (self.job).assign(rest.into_inner().unwrap_or_else(PoisonError::into_inner));
        Ok(is_exhausted)
    }
}

/// Offers solutions to the podium, and breaks off once that is final.
fn visitor(podium: &Podium) -> impl FnMut(&[RowId]) -> ControlFlow<()> {
    let mut cutoff = podium.cutoff();
    move |rows| {
        if podium.prices.total(rows) < cutoff {
            podium.offer(rows);
            cutoff = podium.cutoff();
            if podium.is_final() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}
