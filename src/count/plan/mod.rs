//! Chooses the shortcuts for one connected problem.
//!
//! The plain search runs all along, in growing stages, and each shortcut gets a small share of
//! the work done or foreseen. So a problem that has none loses little.

mod cache;
mod outlook;
mod race;
mod split;

use super::Counter;
use super::order::{self, ORDER_WORK, Sweep};
use super::probe::Prober;
use super::symmetry::LARGE_GROUP;
use super::transfer::Transfer;
use crate::engine::Residual;
use crate::run::{Job, Recipe};
use crate::search::{Branch, Search};
use crate::tuning::threshold;
use crate::{Engine, SearchError};
use outlook::{Outlook, extrapolate};
use race::{Race, Standing, Terms};

/// The share of the foreseen work that looking for a shortcut may take.
const STAKE: f64 = 1.0 / threshold(25, 1) as f64;
/// Whatever is foreseen, finding an order may take one part in so many of the work done.
const ORDER_SHARE: f64 = 12.0;
/// The other threads wait for the plan until the plain search has done this much, and so much a
/// cell, or so many times that while a transfer has hope.
const LAST_STAGE: u64 = 100_000_000;
const LAST_STAGE_PER_CELL: u64 = 2000;
const HOPE: u64 = 10;
/// Every part repeats the stages, so beyond the last stage in all, they get this share of its work.
const STAGES_IN_A_PART: f64 = STAKE / 100.0;
/// Probes can miss nearly all of a tree. So against a transfer, the share done is trusted to
/// foretell up to this many times the work so far.
const TRUSTED_REACH: f64 = 30.0;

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
    race: Race,
    has_solutions: bool,
    may_split: bool,
    may_cache: bool,
}

impl<'p, 'c> Planner<'p, 'c> {
    /// `job` is underway on `root`, at whose start `scout` has found `residual`.
    pub fn new(
        counter: &'p mut Counter<'c>,
        (job, root): (Job, Branch),
        (scout, residual): (Box<Search>, Residual),
    ) -> Self {
        let (recipe, allowed) = (job.recipe.clone(), job.recipe.shortcuts());
        let may_transfer = counter.longest_transfer > 0.0
            && recipe.rule.is_none()
            && recipe.engine != Engine::Links;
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
            race: if may_transfer {
                Race::Awaited
            } else {
                Race::Off
            },
            has_solutions: false,
            may_split: allowed.symmetry,
            may_cache: allowed.cache,
            counter,
            recipe,
            root,
            scout,
            residual,
        }
    }

    pub fn plan(mut self) -> Result<Plan, SearchError> {
        let watch = self.counter.watch;
        self.probe(0, self.spent() / 10)?;
        loop {
            self.doubt_split()?;
            // A few probes fall far short of a large tree, and a sweep with some reuse hangs on that.
            if self.trial.as_ref().is_some_and(cache::has_any_reuse) {
                self.probe(self.spent() / 16, self.spent() / 16)?;
            }
            self.has_solutions |= self.lead.job.found() != 0;
            let stake = self.stake();
            self.find_sweep(stake);
            self.try_split(stake)?;
            if self.lead.job.is_finished() {
                return Ok(self.lead);
            }
            let standing = self.race.turn(self.terms(), watch)?;
            if standing < Standing::Favoured {
                self.try_cache()?;
            }
            // The progress of a favoured transfer is the one to show.
            let (spent, silent) = (self.spent(), watch.silent());
            let watch = if standing == Standing::Favoured {
                &silent
            } else {
                watch
            };
            if !self.wants_stage(standing) || self.lead.job.count_for(2 * spent, watch)? {
                return Ok(self.into_plan());
            }
        }
    }

    /// Orders the columns once that is affordable, and starts the race on them.
    fn find_sweep(&mut self, stake: f64) {
        let is_awaited = matches!(self.race, Race::Awaited);
        let is_wanted = is_awaited || self.may_cache && self.sweep.is_none();
        if !is_wanted || ORDER_WORK * self.cells > stake.max(self.spent() as f64 / ORDER_SHARE) {
            return;
        }
        let sweep = (self.sweep).insert(order::find(&self.recipe.matrix, &self.residual));
        if is_awaited {
            let (threads, counter) = (self.counter.planning_threads(), &mut *self.counter);
            let conveyor = self.scout.conveyor(&sweep.layout);
            let transfer = conveyor.and_then(|it| Transfer::new(it, threads, counter.memory()));
            self.race = transfer.map_or(Race::Off, |transfer| Race::On(transfer.into()));
        }
    }

    fn terms(&self) -> Terms {
        let trusted = self
            .part_by_share()
            .min(TRUSTED_REACH * self.spent() as f64);
        let rival = trusted.max(self.outlook().size / f64::from(self.counter.parts));
        Terms {
            spent: self.spent() as f64,
            most: rival.min(self.counter.longest_transfer),
            // Growing layers also pay for fresh memory, which their work leaves out.
            stake: STAKE / 2.0 * rival,
            // With no solution in sight pruning may yet end the search, and a large group with a
            // cache can gain more than any layers.
            is_likely: self.has_solutions && self.group <= LARGE_GROUP,
        }
    }

    fn wants_stage(&self, transfer: Standing) -> bool {
        let (spent, last) = (
            self.spent(),
            LAST_STAGE + LAST_STAGE_PER_CELL * self.cells as u64,
        );
        let parts = u64::from(self.counter.parts);
        let is_affordable = parts == 1
            || spent.saturating_mul(parts) < LAST_STAGE
            || spent as f64 <= STAGES_IN_A_PART * self.part_by_share();
        let is_open = self.may_split || self.may_cache || !self.race.is_off();
        match transfer {
            Standing::Behind => is_affordable && is_open && spent < last,
            Standing::Hopeful => is_affordable && spent < HOPE * last,
            Standing::Favoured => true,
            Standing::Finished => false,
        }
    }

    fn into_plan(mut self) -> Plan {
        if let Race::Won { count, nodes } = self.race {
            let stats = &mut *self.counter.stats;
            (stats.swept, stats.layered, stats.symmetric_branches) = (true, true, 0);
            stats.nodes += nodes;
            self.lead.job.assign([]);
            self.lead.job.total = &count * &self.root.weight;
        }
        self.lead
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

    /// The work of each part, to judge by the share done alone.
    fn part_by_share(&self) -> f64 {
        extrapolate(&self.lead.job) / f64::from(self.counter.parts)
    }

    fn stake(&self) -> f64 {
        STAKE * self.outlook().size / f64::from(self.counter.parts)
    }

    fn replace_lead(&mut self, plan: Plan) {
        self.lead.job.add_stats(self.counter.stats);
        (self.lead, self.trial, self.unsplit_size) = (plan, None, None);
    }
}
