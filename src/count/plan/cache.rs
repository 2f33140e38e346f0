//! Tries a sweep with a cache against the plain search.

use super::{Plan, Planner};
use crate::SearchError;
use crate::count::symmetry::LARGE_GROUP;
use crate::run::{Job, Recipe};
use crate::tuning::threshold;

/// Modelled cycles for one node of a sweep.
const NODE_WORK: f64 = threshold(300, 1) as f64;
/// What it takes to write, hash and file a node's key, in scans of a column.
const KEY_PASSES: usize = threshold(16, 0) as usize;
/// The most work for a sweep that shows no sign of paying.
const LONGEST_TRIAL: f64 = 1e9;
/// The plain search speeds up as it learns, so it is given this share of a trial's work.
const PACE: f64 = 0.5;
/// A sweep that counts this many times faster than the plain search is kept.
const CLEAR_WIN: f64 = 8.0;
/// How far the bound on a sweep's work usually overshoots, once the sweep is seen to reuse counts.
const LOOSENESS: f64 = 30.0;
/// Cache hits for each node: under the first a sweep is no use, and over the second it is
/// promising even before it has found a solution.
const SOME_REUSE: f64 = 0.03;
const MUCH_REUSE: f64 = 0.2;

impl Planner<'_, '_> {
    /// About the most work that a sweep with a cache can take.
    pub(super) fn cache_work(&self) -> f64 {
        let passes = KEY_PASSES + self.residual.quotas.len().min(64);
        let node_work = NODE_WORK + (self.residual.rows.len() * passes / 512) as f64;
        let sweep = self.sweep.as_ref().filter(|_| self.may_cache);
        sweep.map_or(f64::INFINITY, |sweep| node_work * sweep.most_nodes)
    }

    pub(super) fn try_cache(&mut self) -> Result<(), SearchError> {
        let Some(sweep) = self.sweep.as_ref().filter(|_| self.may_cache) else {
            return Ok(());
        };
        let keeps_split = self.group > LARGE_GROUP;
        let mut trial = self.trial.take().unwrap_or_else(|| {
            let recipe = Recipe {
                pin: Some(self.counter.pin(sweep.layout.clone())),
                ..self.recipe.clone()
            };
            let branches = match keeps_split {
                true => self.lead.branches.clone(),
                false => vec![self.root.clone()],
            };
            let job = Job::new(recipe, branches.clone());
            Plan { job, branches }
        });
        if !trial.job.search.is_caching() {
            // It does not fit.
            self.may_cache = false;
        } else if self.wins(&mut trial.job)? {
            self.replace_lead(trial);
            (self.may_split, self.may_cache, self.counter.stats.swept) = (false, false, true);
            if !keeps_split {
                self.counter.stats.symmetric_branches = 0;
            }
        } else {
            self.trial = Some(trial);
        }
        Ok(())
    }

    /// Gives the sweep its share of work, and more for as long as it outruns the plain search.
    fn wins(&mut self, job: &mut Job) -> Result<bool, SearchError> {
        let (most_work, mut until) = (self.cache_work(), self.spent() / 16);
        let is_cheap = |planner: &Self| most_work < 2.0 * planner.outlook().size;
        if is_cheap(self) {
            if self.keep_pace(0.0)? {
                return Ok(false);
            } else if is_cheap(self) {
                return Ok(true);
            }
        }
        loop {
            if job.count_for(until.saturating_sub(job.search.work()), self.counter.watch)? {
                return Ok(true);
            }
            let work = job.search.work() as f64;
            if reuse(job) < SOME_REUSE || self.keep_pace(work)? {
                return Ok(false);
            }
            let (outlook, stake) = (self.outlook(), (self.stake() / 2.0).min(LONGEST_TRIAL));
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

    /// Runs the lead until it can be compared with a trial of `work`. Says whether that finished it.
    fn keep_pace(&mut self, work: f64) -> Result<bool, SearchError> {
        let plain = &mut self.lead.job;
        let due = match plain.search.work() - plain.started_at {
            // Nothing is known yet of branches that symmetry has just made.
            0 => plain.started_at,
            spent => ((PACE * work) as u64).saturating_sub(spent),
        };
        plain.count_for(due, self.counter.watch)
    }
}

pub(super) fn has_any_reuse(trial: &Plan) -> bool {
    reuse(&trial.job) >= SOME_REUSE / 3.0
}

/// Cache hits for each node.
fn reuse(job: &Job) -> f64 {
    job.search.cache_hits() as f64 / job.search.nodes().max(1) as f64
}
