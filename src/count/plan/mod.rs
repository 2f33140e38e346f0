//! Chooses the shortcuts for one connected problem.
//!
//! The plain search runs all along, in growing stages, and each shortcut gets a small share of
//! the work done or foreseen. So a problem that has none loses little.

mod cache;
mod outlook;
mod split;
mod transfer;

use super::Counter;
use super::order::{self, ORDER_WORK, Sweep};
use super::probe::Prober;
use super::symmetry::LARGE_GROUP;
use super::transfer::Transfer;
use crate::SearchError;
use crate::engine::Residual;
use crate::run::{Job, Recipe};
use crate::search::{Branch, Search};
use crate::tuning::threshold;
use outlook::Outlook;
use transfer::Standing;

/// The share of the foreseen work that looking for a shortcut may take.
const STAKE: f64 = 1.0 / threshold(25, 1) as f64;
/// The other threads wait for the plan until the plain search has done this much.
const LAST_STAGE: u64 = 100_000_000;

/// A job, which may be underway or even finished.
pub(super) struct Plan {
    pub job: Job,
    /// The branches that it began with.
    pub branches: Vec<Branch>,
}

pub(super) struct Planner<'p, 'c> {
    counter: &'p mut Counter<'c>,
    recipe: Recipe,
    root: Branch,
    /// A spare search, and what is left at the root.
    scout: Box<Search>,
    residual: Residual,
    cells: f64,
    /// The best so far.
    lead: Plan,
    /// The work of all that the lead began with, as probes judge it.
    probed: f64,
    /// The order of the group that has split the lead.
    group: f64,
    /// The likely work before that split, until it has been doubted.
    unsplit_size: Option<f64>,
    sweep: Option<Sweep>,
    trial: Option<Plan>,
    transfer: Option<Transfer>,
    may_split: bool,
    may_cache: bool,
    may_transfer: bool,
}

impl<'p, 'c> Planner<'p, 'c> {
    /// `job` is underway on `root`, at whose start `scout` has found `residual`.
    pub fn new(
        counter: &'p mut Counter<'c>,
        (job, root): (Job, Branch),
        (scout, residual): (Box<Search>, Residual),
    ) -> Self {
        let (recipe, allowed) = (job.recipe.clone(), job.recipe.shortcuts());
        Self {
            cells: residual.cell_count(&recipe.matrix) as f64,
            lead: Plan {
                job,
                branches: vec![root.clone()],
            },
            probed: 0.0,
            group: 1.0,
            unsplit_size: None,
            sweep: None,
            trial: None,
            transfer: None,
            may_split: allowed.symmetry,
            may_cache: allowed.cache,
            may_transfer: transfer::is_allowed(counter, &recipe),
            counter,
            recipe,
            root,
            scout,
            residual,
        }
    }

    pub fn plan(mut self) -> Result<Plan, SearchError> {
        self.probe(0, self.spent() / 10)?;
        loop {
            self.doubt_split()?;
            // A few probes fall far short of a large tree, and a sweep with some reuse hangs on that.
            if self.trial.as_ref().is_some_and(cache::has_any_reuse) {
                self.probe(self.spent() / 16, self.spent() / 16)?;
            }
            let stake = self.stake();
            let may_sweep = self.may_cache || self.may_transfer;
            if may_sweep && self.sweep.is_none() && ORDER_WORK * self.cells <= stake {
                self.sweep = Some(order::find(&self.recipe.matrix, &self.residual));
            }
            if self.may_split && self.try_easy_transfer()? == Standing::Finished {
                return Ok(self.lead);
            }
            self.try_split(stake)?;
            let standing = self.try_transfer()?;
            if standing < Standing::Favoured {
                self.try_cache()?;
            }
            let spent = self.spent();
            if !self.wants_stage(standing, stake)
                || self.lead.job.count_for(2 * spent, self.counter.watch)?
            {
                return Ok(self.lead);
            }
        }
    }

    fn wants_stage(&self, transfer: Standing, stake: f64) -> bool {
        let (spent, last) = (self.spent(), LAST_STAGE + 2000 * self.cells as u64);
        let is_early =
            |last| spent < last && (self.counter.parts == 1 || spent as f64 <= stake / 100.0);
        match transfer {
            Standing::Finished => false,
            Standing::Favoured => true,
            Standing::Hopeful => is_early(10 * last),
            Standing::Behind => is_early(last),
            Standing::Absent => {
                is_early(last) && (self.may_split || self.may_cache || self.may_transfer)
            }
        }
    }

    fn probe(&mut self, seed: u64, budget: u64) -> Result<(), SearchError> {
        let mut prober = Prober::new(&self.recipe, &mut self.scout, seed);
        let whole = prober.work(&[], budget, self.counter.watch)?;
        self.probed = self.probed.max(whole / self.gain());
        Ok(())
    }

    /// How many times less work the lead is taken to be for its split.
    fn gain(&self) -> f64 {
        self.group.min(LARGE_GROUP)
    }

    fn spent(&self) -> u64 {
        self.lead.job.search.work()
    }

    fn outlook(&self) -> Outlook {
        Outlook::of(&self.lead.job, self.probed)
    }

    fn stake(&self) -> f64 {
        STAKE * self.outlook().size / f64::from(self.counter.parts)
    }

    fn replace_lead(&mut self, plan: Plan) {
        self.lead.job.add_stats(self.counter.stats);
        (self.lead, self.trial, self.unsplit_size) = (plan, None, None);
    }
}
