//! One thread's way through a queue of branches.

use std::collections::VecDeque;

use super::doubt::Doubt;
use super::restarts::Restarts;
use super::{Recipe, SLICE, Watch};
use crate::search::{Branch, Care, Pause, Search};
use crate::tuning::threshold;
use crate::{Count, SearchError, Stats};

/// Work before other threads are worth starting: a base, and so much a cell.
const SOLO_WORK: u64 = threshold(2_000_000, 300);
const SOLO_WORK_PER_CELL: u64 = threshold(30, 0);
/// A search makes its first choices before it has learnt anything. So just before it calls other
/// threads it starts again, once, if that loses less than this share.
const FALSE_START: f64 = 0.03;
/// Doubt gets one part in so many of the work, or more where a first solution is sought.
const DOUBT_SHARE: u64 = threshold(50, 1);
const EAGER_DOUBT_SHARE: u64 = threshold(8, 1);

pub(crate) struct Job {
    pub recipe: Recipe,
    pub search: Box<Search>,
    pub queue: VecDeque<Branch>,
    pub underway: Option<Branch>,
    /// The weighted solutions of the finished branches.
    pub total: Count,
    /// The work at which a crew that shares this job stops. Each visit brings it nearer.
    pub knock_off: u64,
    restarts: Option<Restarts>,
    doubt: Doubt,
    /// Whether others may know of its solutions or have some of its branches.
    is_committed: bool,
    /// The work of its search before it began, or began again, on what it now has.
    pub started_at: u64,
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
            doubt: Doubt::default(),
            is_committed: false,
            started_at: 0,
            next_look: 0,
        }
    }

    /// Drops whatever it was doing, and turns to `branches`.
    pub fn assign(&mut self, branches: impl IntoIterator<Item = Branch>) {
        self.queue.clear();
        self.queue.extend(branches);
        (self.underway, self.restarts, self.total, self.next_look) =
            (None, None, Count::default(), 0);
        (self.is_committed, self.started_at) = (false, self.search.work());
        self.doubt = Doubt::default();
    }

    /// Until there is a solution, shares the work with seeded restarts of the first branch.
    pub fn seek_with_restarts(&mut self, seed: u64) {
        self.restarts = Some(Restarts::new(seed, &self.recipe));
    }

    /// Rules out any fresh start. Call this before any of its work is shared or saved.
    pub fn commit(&mut self) {
        (self.restarts, self.is_committed) = (None, true);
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
                        self.is_committed = true;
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
            if pause == Pause::Budget
                && !self.doubt.is_dismissed()
                && self.doubt_for(self.owed_to_doubt())
            {
                return Pause::Exhausted;
            }
            if pause == Pause::Budget && self.is_false_start(before) {
                self.queue.extend(self.underway.take());
                self.queue.rotate_right(1);
                self.started_at = self.search.work();
            }
            if pause != Pause::Exhausted {
                return pause;
            }
            self.total = self.found();
            self.underway = None;
            budget = budget.saturating_sub(self.search.work().saturating_sub(before));
        }
    }

    /// Doubts that there is any solution, until that has taken `work` in all. Says whether that
    /// finished the job.
    pub fn doubt_for(&mut self, work: u64) -> bool {
        // A guide has bounds of its own.
        if self.total != 0 || self.search.found() != 0 || self.recipe.guide.is_some() {
            self.doubt = Doubt::Dismissed;
        }
        let is_refuted = self.doubt.test(&self.recipe, work);
        if is_refuted {
            self.queue.clear();
            (self.underway, self.restarts) = (None, None);
        }
        is_refuted
    }

    fn owed_to_doubt(&self) -> u64 {
        let work = self.search.work().saturating_sub(self.started_at);
        match self.restarts {
            Some(_) => work / EAGER_DOUBT_SHARE,
            None => work / DOUBT_SHARE,
        }
    }

    /// Whether it has lasted long enough to call other threads, which each set the matrix up.
    pub fn wants_help(&self) -> bool {
        self.search.work() >= self.solo_work()
            && !self.restarts.as_ref().is_some_and(Restarts::is_hopeful)
    }

    fn solo_work(&self) -> u64 {
        SOLO_WORK + SOLO_WORK_PER_CELL * self.recipe.matrix.cell_count() as u64
    }

    /// Whether to start again, after a run that began at this work.
    fn is_false_start(&self, before: u64) -> bool {
        (before + 1..=self.search.work()).contains(&self.solo_work())
            && !self.is_committed
            && self.search.may_start_again()
            && self.search.share_left() > 1.0 - FALSE_START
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
        // A guide forks in its own way.
        if self.recipe.guide.is_some() {
            return vec![branch];
        }
        self.recipe.begin(&mut self.search, &branch.decisions);
        let node = self.search.node(Care::Full);
        // Alternatives that list their leaves can be long.
        if node.degree() == 0 || !node.is_compact() {
            return vec![branch];
        }
        // Sizes often rise or fall along a column, which would skew the guess at the time left.
        let mut pieces = self.search.children(&node, &branch);
        fastrand::Rng::with_seed(0).shuffle(&mut pieces);
        pieces
    }

    /// The least work for a visitor to look at the solution in hand. The search does not count it.
    #[inline]
    pub fn visit_work(&self) -> u64 {
        2 * self.search.taken().len() as u64
    }

    pub fn is_finished(&self) -> bool {
        self.underway.is_none() && self.queue.is_empty()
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
