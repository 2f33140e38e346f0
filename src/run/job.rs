//! One thread's way through a queue of branches.

use std::collections::VecDeque;

use super::restarts::Restarts;
use super::{Recipe, SLICE, Watch};
use crate::search::{Branch, Care, Pause, Search};
use crate::{Count, SearchError, Stats};

pub(crate) struct Job {
    pub recipe: Recipe,
    pub search: Box<Search>,
    pub queue: VecDeque<Branch>,
    pub underway: Option<Branch>,
    /// The weighted solutions of the finished branches.
    pub total: Count,
    /// The work at which a crew that shares this job stops.
    pub knock_off: u64,
    restarts: Option<Restarts>,
    /// The work at which [`Self::advance`] next looks at the clock.
    next_look: u64,
}

impl Job {
    pub fn new(recipe: Recipe, branches: impl IntoIterator<Item = Branch>) -> Self {
        let search = recipe.search();
        let mut job = Self::with_search(recipe, search);
        job.queue.extend(branches);
        job
    }

    pub fn with_search(recipe: Recipe, search: Box<Search>) -> Self {
        Self {
            recipe,
            search,
            queue: VecDeque::new(),
            underway: None,
            total: Count::default(),
            knock_off: u64::MAX,
            restarts: None,
            next_look: 0,
        }
    }

    /// Drops whatever it was doing, and turns to `branches`.
    pub fn assign(&mut self, branches: impl IntoIterator<Item = Branch>) {
        self.queue.clear();
        self.queue.extend(branches);
        (self.underway, self.restarts, self.total, self.next_look) =
            (None, None, Count::default(), 0);
    }

    /// Until there is a solution, shares the work with seeded restarts of the first branch.
    pub fn seek_with_restarts(&mut self, seed: u64) {
        self.restarts = Some(Restarts::new(seed, &self.recipe));
    }

    pub fn stop_restarting(&mut self) {
        self.restarts = None;
    }

    /// Whether it is still restarting, with a fair hope of a solution that way.
    pub fn is_seeking(&self) -> bool {
        self.restarts.as_ref().is_some_and(Restarts::is_hopeful)
    }

    /// Searches on for about `budget` work. [`Pause::Exhausted`] means that the queue is too.
    #[inline]
    pub fn run(&mut self, mut budget: u64) -> Pause {
        loop {
            let before = self.search.work();
            let branch = match &self.underway {
                Some(branch) => branch,
                None => {
                    let Some(mut branch) = self.queue.pop_front() else {
                        return Pause::Exhausted;
                    };
                    let mut forks = std::mem::take(&mut branch.forks);
                    let stem = forks.first().map_or(branch.decisions.len(), |fork| fork.0);
                    self.recipe
                        .begin(&mut self.search, &branch.decisions[..stem]);
                    if !forks.is_empty() {
                        forks.iter_mut().for_each(|fork| fork.0 -= stem);
                        self.search
                            .retrace(&branch.decisions.split_off(stem), &forks);
                    }
                    self.underway.insert(branch)
                }
            };
            let pause = match &mut self.restarts {
                Some(restarts) => restarts.run(&mut self.search, &self.recipe, branch, budget),
                None => self.search.run(budget),
            };
            if self.restarts.is_some() && (pause != Pause::Budget || self.search.found() != 0) {
                self.restarts = None;
            }
            if pause != Pause::Exhausted {
                return pause;
            }
            self.total = self.found();
            self.underway = None;
            budget = budget.saturating_sub(self.search.work().saturating_sub(before));
        }
    }

    /// Searches on to a solution, to the end, or to the end of a slice, and keeps to the limits.
    #[inline]
    pub fn advance(&mut self, watch: &Watch) -> Result<Pause, SearchError> {
        watch.check()?;
        let left = self.next_look.saturating_sub(self.search.work());
        if left == 0 || left > SLICE || self.restarts.is_some() {
            watch.report(|| (1.0 - self.share_left(), self.found()));
            self.next_look = self.search.work() + SLICE;
            return Ok(self.run(SLICE));
        }
        Ok(self.run(left))
    }

    /// Counts for about `budget` work, and says whether that finished the job.
    pub fn count_for(&mut self, budget: u64, watch: &Watch) -> Result<bool, SearchError> {
        let until = self.search.work().saturating_add(budget);
        while self.search.work() < until {
            watch.check()?;
            watch.report(|| (1.0 - self.share_left(), self.found()));
            if self.run(SLICE.min(until - self.search.work())) == Pause::Exhausted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The alternatives at the start of `branch`, or itself. Nothing may be underway.
    pub fn pieces(&mut self, branch: Branch) -> Vec<Branch> {
        self.recipe.begin(&mut self.search, &branch.decisions);
        let node = self.search.node(Care::Full);
        // A guide forks in its own way, and alternatives that list their leaves can be long.
        if self.recipe.guide.is_some() || node.degree() == 0 || !node.is_compact() {
            return vec![branch];
        }
        // Sizes often rise or fall along a column, which would skew the guess at the time left.
        let mut pieces = self.search.children(&node, &branch);
        fastrand::Rng::with_seed(0).shuffle(&mut pieces);
        pieces
    }

    /// The weighted solutions so far.
    #[inline]
    pub fn found(&self) -> Count {
        let mut found = self.total.clone();
        if let Some(branch) = &self.underway {
            found += &(&self.search.found() * &branch.weight);
        }
        found
    }

    pub fn share_left(&self) -> f64 {
        let underway = self
            .underway
            .as_ref()
            .map_or(0.0, |branch| branch.share * self.search.share_left());
        underway + self.queue.iter().map(|branch| branch.share).sum::<f64>()
    }

    pub fn add_stats(&self, stats: &mut Stats) {
        self.search.add_stats(stats);
    }
}
