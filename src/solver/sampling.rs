//! Questions that are answered by chance.

use std::time::Duration;

use super::{SearchError, Solution, Solver};
use crate::count::Counter;
use crate::count::probe::Prober;
use crate::count::sample::Sampler;
use crate::{Estimate, Stats};

impl<'p> Solver<'p> {
    /// Solutions drawn exactly uniformly, with replacement, without end or up to the limit.
    /// There are none if the problem has none. An error is the last item.
    ///
    /// This call counts the solutions, and each draw counts those under some of its choices. The
    /// first draws can take several times as long as [`Self::count`]. Later ones reuse those counts.
    pub fn samples(
        &mut self,
    ) -> Result<impl Iterator<Item = Result<Solution, SearchError>> + use<'p>, SearchError> {
        self.refuse_part()?;
        let (job, watch, group) = self.start()?;
        let seed = self.settings.seed;
        let mut counter = Counter {
            // Draws need the counts of subproblems, which only the cache keeps.
            longest_transfer: 0.0,
            ..self.counter(&watch)
        };
        let mut sampler = Some(Sampler::new(job.recipe, seed, &mut counter)?);
        let (threads, memory, watch) = (counter.threads, counter.memory, watch.silent());
        let mut image = Vec::new();
        let draws = std::iter::from_fn(move || {
            let mut counter = Counter {
                watch: &watch,
                threads,
                memory,
                parts: 1,
                longest_transfer: 0.0,
                stats: &mut Stats::default(),
            };
            let drawn = sampler
                .as_mut()?
                .draw(&mut counter)
                .map(|rows| rows.map(|rows| Solution::new(&rows)));
            if drawn.is_err() {
                sampler = None;
            }
            drawn.transpose()
        });
        // Each class has one least member, so keeping those is uniform over the classes.
        let kept = draws.filter(move |drawn| {
            drawn
                .as_ref()
                .map_or(true, |rows| group.is_least(rows, &mut image))
        });
        Ok(kept.take(
            self.settings
                .limit
                .map_or(usize::MAX, |limit| limit.try_into().unwrap_or(usize::MAX)),
        ))
    }

    /// Estimates the size of a search for every solution, from random probes for about `duration`.
    /// It takes no account of [`Self::distinct`].
    pub fn estimate(&mut self, duration: Duration) -> Result<Estimate, SearchError> {
        self.refuse_part()?;
        let (mut job, watch, _) = self.start()?;
        let estimate = Prober::new(&job.recipe, &mut job.search, self.settings.seed)
            .estimate(duration, &watch);
        self.put_away(job);
        estimate
    }

    pub(super) fn refuse_part(&self) -> Result<(), SearchError> {
        self.settings
            .part
            .map_or(Ok(()), |_| Err(SearchError::NotForParts))
    }
}
