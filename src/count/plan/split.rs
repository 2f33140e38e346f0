//! When to branch on symmetry, and when to give that up.

use super::outlook::extrapolate;
use super::race::{Standing, Terms};
use super::{Plan, Planner};
use crate::SearchError;
use crate::count::symmetry::{GRAPH_WORK, Splitter};
use crate::run::Job;
use crate::tuning::threshold;

/// The branches are doubted, and then given up, if they look so many times the work of the whole.
const DOUBTFUL_BLOAT: f64 = threshold(6, 1) as f64;
const CERTAIN_BLOAT: f64 = threshold(4, 1) as f64;
/// The share of the work on symmetry that the plain search is given meanwhile.
const PLAIN_PACE: f64 = 1.0 / 32.0;
/// What symmetry is taken to gain, until that is known.
const USUAL_GAIN: f64 = threshold(8, 1) as f64;

impl Planner<'_, '_> {
    pub(super) fn try_split(&mut self, stake: f64) -> Result<(), SearchError> {
        // Symmetry at least halves the work if it is there, so it is worth a higher stake.
        let budget = (3.0 * stake).min(self.cache_work() / 20.0);
        if !self.may_split || GRAPH_WORK * self.cells > budget {
            return Ok(());
        }
        self.may_split = false;
        let (terms, watch) = (self.terms(), self.counter.watch);
        // Symmetry can go on for many levels, long after its rivals would have had the answer.
        let plain = &mut self.lead.job;
        let is_overtaken = &mut |work| {
            let share = (work * PLAIN_PACE) as u64;
            let due = share.saturating_sub(plain.search.work());
            let terms = Terms {
                spent: terms.spent + work,
                most: terms.most / USUAL_GAIN,
                is_likely: false,
                ..terms
            };
            Ok(plain.is_finished()
                || plain.doubt_for(share)
                || plain.count_for(due, watch)?
                || self.race.turn(terms, watch)? == Standing::Finished)
        };
        let splitter = Splitter {
            memory: self.counter.memory().min(1 << 29) / 2,
            recipe: &self.recipe,
            search: &mut self.scout,
            watch,
            budget,
            spent: 0.0,
            is_overtaken,
        };
        if let Some(split) = splitter.split(&self.root)?
            && !self.lead.job.is_finished()
        {
            (self.group, self.trial) = (split.order, None);
            self.unsplit_size = Some(extrapolate(&self.lead.job));
            self.probed /= self.gain();
            let stats = &mut *self.counter.stats;
            (stats.symmetries, stats.symmetric_branches) = (split.order, split.branches.len());
            self.lead.job.assign(split.branches.iter().cloned());
            self.lead.branches = split.branches;
        }
        Ok(())
    }

    /// Symmetry may fork on a column far from where the search fails, and so repeat those failures
    /// in every branch. If the branches look far larger than the whole did, gives the whole as long
    /// a try, once, and goes back to it if it still looks so small.
    pub(super) fn doubt_split(&mut self) -> Result<(), SearchError> {
        let split = &self.lead.job;
        let (spent, size) = (split.search.work() - split.started_at, extrapolate(split));
        let is_bloated = |whole: &mut f64| spent > 0 && size > DOUBTFUL_BLOAT * *whole;
        if self.unsplit_size.take_if(is_bloated).is_none() {
            return Ok(());
        }
        let branches = vec![self.root.clone()];
        let mut job = Job::new(self.recipe.clone(), branches.clone());
        job.count_for(spent, self.counter.watch)?;
        if size > CERTAIN_BLOAT * extrapolate(&job) {
            self.probed *= self.gain();
            (self.group, self.counter.stats.symmetric_branches) = (1.0, 0);
            self.replace_lead(Plan { job, branches });
        }
        Ok(())
    }
}
