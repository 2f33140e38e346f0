//! Chooses the shortcuts for one connected problem.
//!
//! The plain search runs all along, in growing stages, and each shortcut gets a small share of
//! the work done or foreseen. So a problem that has none loses little.

use super::order::ORDER_WORK;
use super::probe::Prober;
use super::symmetry::{GRAPH_WORK, LARGE_GROUP, Splitter};
use super::{Counter, order};
use crate::SearchError;
use crate::engine::Residual;
use crate::run::{Job, Recipe};
use crate::search::{Branch, Search};
use crate::tuning::threshold;

/// The share of the foreseen work that looking for a shortcut may take.
const STAKE: f64 = 1.0 / threshold(25, 1) as f64;
/// Modelled cycles for one node of a sweep.
const SWEEP_NODE_WORK: f64 = threshold(300, 1) as f64;
/// What it takes to write, hash and file a node's key, in scans of a column.
const KEY_PASSES: usize = threshold(16, 0) as usize;
/// The other threads wait for the plan until the plain search has done this much.
const LAST_STAGE: u64 = 100_000_000;
/// The most work for a sweep that shows no sign of paying.
const LONGEST_TRIAL: f64 = 1e9;
/// The plain search speeds up as it learns, so it is given this share of a trial's work.
const PACE: f64 = 0.5;
/// The branches of symmetry are doubted, and then given up, if they look so many times the work of
/// the whole.
const BLOAT: (f64, f64) = (threshold(6, 1) as f64, threshold(4, 1) as f64);
/// A sweep that counts this many times faster than the plain search is kept.
const CLEAR_WIN: f64 = 8.0;
/// How far the bound on a sweep's work usually overshoots, once the sweep is seen to reuse counts.
const LOOSENESS: f64 = 30.0;
/// Cache hits for each node: under the first a sweep is no use, and over the second it is
/// promising even before it has found a solution.
const SOME_REUSE: f64 = 0.03;
const MUCH_REUSE: f64 = 0.2;

/// A job, which may be underway or even finished.
pub(super) struct Plan {
    pub job: Job,
    /// The branches that it began with.
    pub branches: Vec<Branch>,
}

/// What is known of the plain search.
struct Outlook {
    /// The likely total work.
    size: f64,
    /// Weighted solutions for each unit of work.
    rate: f64,
}

impl Counter<'_> {
    /// `plain` is underway on one branch, at whose start `scout` has found `residual`.
    pub(super) fn choose_shortcuts(
        &mut self,
        mut plain: Plan,
        scout: &mut Search,
        residual: &Residual,
    ) -> Result<Plan, SearchError> {
        let recipe = plain.job.recipe.clone();
        let (root, allowed) = (plain.branches[0].clone(), recipe.shortcuts());
        let cells = residual.cell_count(&recipe.matrix) as f64;
        let mut probed =
            Prober::new(&recipe, scout, 0).work(&[], plain.job.search.work() / 10, self.watch)?;
        let passes = KEY_PASSES + residual.quotas.len().min(64);
        let node_work = SWEEP_NODE_WORK + (residual.rows.len() * passes / 512) as f64;
        let (mut sweep, mut trial) = (None, None);
        let (mut may_split, mut may_sweep) = (allowed.symmetry, allowed.cache);
        let (mut group, mut unsplit_size) = (1.0, f64::INFINITY);
        loop {
            if let Some(job) = self.without_split(&mut plain.job, &root, &mut unsplit_size)? {
                plain.job.add_stats(self.stats);
                (probed, self.stats.symmetric_branches) =
                    (probed * f64::min(group, LARGE_GROUP), 0);
                let branches = vec![root.clone()];
                (plain, group, trial) = (Plan { job, branches }, 1.0, None);
            }
            // A few probes fall far short of a large tree, and a sweep with some reuse hangs on that.
            if trial
                .as_ref()
                .is_some_and(|trial: &Plan| reuse(&trial.job) >= SOME_REUSE / 3.0)
            {
                let budget = plain.job.search.work() / 16;
                let whole = Prober::new(&recipe, scout, budget).work(&[], budget, self.watch)?;
                probed = probed.max(whole / f64::min(group, LARGE_GROUP));
            }
            let outlook = Outlook::of(&plain.job, probed);
            let stake = STAKE * outlook.size / f64::from(self.parts);
            if may_sweep && sweep.is_none() && ORDER_WORK * cells <= stake {
                sweep = Some(order::find(&recipe.matrix, residual));
            }
            let sweep_work = sweep
                .as_ref()
                .map_or(f64::INFINITY, |sweep| node_work * sweep.most_nodes);

            // Symmetry at least halves the work if it is there, so it is worth a higher stake.
            let budget = (3.0 * stake).min(sweep_work / 20.0);
            if may_split && GRAPH_WORK * cells <= budget {
                may_split = false;
                let memory = self.memory().min(1 << 29) / 2;
                if let Some(split) = (Splitter {
                    recipe: &recipe,
                    search: scout,
                    watch: self.watch,
                    budget,
                    memory,
                })
                .split(&root)?
                {
                    (group, trial) = (split.order, None);
                    unsplit_size = extrapolate(&plain.job);
                    (self.stats.symmetries, self.stats.symmetric_branches) =
                        (group, split.branches.len());
                    probed /= group.min(LARGE_GROUP);
                    plain.job.assign(split.branches.iter().cloned());
                    plain.branches = split.branches;
                }
            }

            if let Some(order) = &sweep {
                let mut swept = trial.take().unwrap_or_else(|| {
                    let pin = self.pin(order.layout.clone());
                    let branches = if group > LARGE_GROUP {
                        plain.branches.clone()
                    } else {
                        vec![root.clone()]
                    };
                    let job = Job::new(
                        Recipe {
                            pin: Some(pin),
                            ..recipe.clone()
                        },
                        branches.iter().cloned(),
                    );
                    Plan { job, branches }
                });
                if !swept.job.search.is_caching() {
                    // It does not fit, so its bound must not hold symmetry back.
                    (may_sweep, sweep) = (false, None);
                    continue;
                }
                if self.sweep_wins(&mut swept.job, sweep_work, &mut plain.job, probed)? {
                    plain.job.add_stats(self.stats);
                    self.stats.swept = true;
                    if group <= LARGE_GROUP {
                        self.stats.symmetric_branches = 0;
                    }
                    return Ok(swept);
                }
                trial = Some(swept);
            }

            let spent = plain.job.search.work();
            let is_last = spent >= LAST_STAGE + 2000 * cells as u64
                || self.parts > 1 && spent as f64 > stake / 100.0;
            if is_last || !(may_split || may_sweep) || plain.job.count_for(2 * spent, self.watch)? {
                return Ok(plain);
            }
        }
    }

    /// Symmetry may fork on a column far from where the search fails, and so repeat those failures
    /// in every branch. If `split` looks far larger than the whole did, gives the whole as long a
    /// try, once, and returns it if it still looks so small.
    fn without_split(
        &self,
        split: &mut Job,
        root: &Branch,
        whole_size: &mut f64,
    ) -> Result<Option<Job>, SearchError> {
        let spent = split.search.work() - split.started_at;
        if spent == 0 || extrapolate(split) <= BLOAT.0 * *whole_size {
            return Ok(None);
        }
        *whole_size = f64::INFINITY;
        let mut whole = Job::new(split.recipe.clone(), [root.clone()]);
        whole.count_for(spent, self.watch)?;
        Ok((extrapolate(split) > BLOAT.1 * extrapolate(&whole)).then_some(whole))
    }

    /// Gives the sweep its share of work, and more for as long as it outruns the plain search.
    fn sweep_wins(
        &self,
        job: &mut Job,
        most_work: f64,
        plain: &mut Job,
        probed: f64,
    ) -> Result<bool, SearchError> {
        let mut until = plain.search.work() / 16;
        let is_cheap = |plain: &Job| most_work < 2.0 * Outlook::of(plain, probed).size;
        if is_cheap(plain) {
            if self.keep_pace(plain, 0.0)? {
                return Ok(false);
            } else if is_cheap(plain) {
                return Ok(true);
            }
        }
        loop {
            if job.count_for(until.saturating_sub(job.search.work()), self.watch)? {
                return Ok(true);
            }
            let work = job.search.work() as f64;
            if reuse(job) < SOME_REUSE || self.keep_pace(plain, work)? {
                return Ok(false);
            }
            let outlook = Outlook::of(plain, probed);
            let stake = (STAKE / 2.0 * outlook.size / f64::from(self.parts)).min(LONGEST_TRIAL);
            let lead = job.found().to_f64() / work / outlook.rate;
            if most_work < LOOSENESS * outlook.size
                || lead > CLEAR_WIN
                || lead > 2.0 && work > stake
            {
                return Ok(true);
            } else if work > stake || lead < 1.0 && reuse(job) < MUCH_REUSE {
                return Ok(false);
            }
            until = 2 * job.search.work();
        }
    }

    /// Runs `plain` until it can be compared with a trial of `work`. Says whether that finished it.
    fn keep_pace(&self, plain: &mut Job, work: f64) -> Result<bool, SearchError> {
        let due = match plain.search.work() - plain.started_at {
            // Nothing is known yet of branches that symmetry has just made.
            0 => plain.started_at,
            spent => ((PACE * work) as u64).saturating_sub(spent),
        };
        plain.count_for(due, self.watch)
    }
}

/// The total work of `job`, to judge by the share that it has done.
fn extrapolate(job: &Job) -> f64 {
    (job.search.work() - job.started_at).max(1) as f64 / (1.0 - job.share_left()).max(0.0)
}

/// Cache hits for each node.
fn reuse(job: &Job) -> f64 {
    job.search.cache_hits() as f64 / job.search.nodes().max(1) as f64
}

impl Outlook {
    /// Probes overrate a tree that pruning shrinks, and the share done overrates one that is
    /// heavy at first. The lesser of the two risks least.
    fn of(job: &Job, probed: f64) -> Self {
        let spent = (job.search.work() - job.started_at).max(1) as f64;
        Self {
            size: probed.min(extrapolate(job)).max(spent),
            rate: (job.found().to_f64() + 1.0) / spent,
        }
    }
}
