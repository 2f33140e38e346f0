//! Counts solutions without visiting them all: by components, symmetry and a cache.

mod cache;
mod components;
pub(crate) mod distinct;
mod graph;
mod layers;
mod number;
pub(crate) mod order;
mod pages;
mod plan;
pub(crate) mod probe;
pub(crate) mod sample;
mod symmetry;
pub(crate) mod transfer;

use std::sync::Arc;

pub(crate) use cache::Cache;
pub use number::{Count, ParseCountError};
use plan::Planner;

use crate::engine::Residual;
use crate::run::{Crew, Job, Pin, Recipe, Watch};
use crate::search::{Branch, Decision, Pause, Search};
use crate::tuning::threshold;
use crate::{Engine, RowId, SearchError, Stats};

/// Work before any planning, so that an easy count pays for none: a base, and so much a cell.
const FIRST_STAGE: u64 = threshold(1_000_000, 50);
const FIRST_STAGE_PER_CELL: u64 = threshold(600, 0);

pub(crate) struct Counter<'a> {
    pub watch: &'a Watch<'a>,
    pub threads: usize,
    pub memory: Option<u64>,
    /// How many processes each make this same plan.
    pub parts: u32,
    /// The most work for a transfer, which cannot be saved or shared, and has no solution to show.
    pub longest_transfer: f64,
    pub stats: &'a mut Stats,
}

/// Why a count by layers was not finished.
pub(crate) enum Halt {
    Stopped(SearchError),
    /// The memory, the threads or the room for a key ran out.
    OutOfRoom,
}

impl Counter<'_> {
    /// Plans and counts all of `recipe`.
    pub fn count(&mut self, recipe: Recipe) -> Result<Count, SearchError> {
        let mut job = self.plan(Job::new(recipe, [Branch::whole()]))?.0;
        self.finish(&mut job)
    }

    pub fn finish(&mut self, job: &mut Job) -> Result<Count, SearchError> {
        let crew = Crew {
            threads: self.threads,
            watch: self.watch,
            limit: None,
            saver: None,
        };
        let count = if job.count_for(FIRST_STAGE, self.watch)? {
            job.found()
        } else {
            crew.count(job, self.stats)?.0
        };
        Ok(count)
    }

    /// Turns a job that has the whole branch into the best one for the same count. That may be
    /// underway or finished, so the branches that it began with come too.
    pub fn plan(&mut self, mut job: Job) -> Result<(Job, Vec<Branch>), SearchError> {
        let mut root = Branch::whole();
        let mut may_factor = job.recipe.shortcuts().components;
        while !try_plain(&mut job, self.watch)? {
            let Some((scout, residual)) = job.recipe.scout() else {
                break;
            };
            if std::mem::take(&mut may_factor)
                && let Some((witness, factor)) = self.factor(&job.recipe, &scout, &residual)?
            {
                let mut recipe = job.recipe;
                recipe.prefix.extend(witness);
                root.weight = factor;
                job = Job::new(recipe, (root.weight != 0).then(|| root.clone()));
                continue;
            }
            let plan = Planner::new(self, (job, root), (scout, residual)).plan()?;
            return Ok((plan.job, plan.branches));
        }
        Ok((job, vec![root]))
    }

    /// If there are several components, counts all but the largest. Returns the product, with
    /// decisions that fix one solution of each. What is left is then a branch like any other.
    fn factor(
        &mut self,
        recipe: &Recipe,
        scout: &Search,
        residual: &Residual,
    ) -> Result<Option<(Vec<Decision>, Count)>, SearchError> {
        let mut components = components::find(recipe, scout.taken(), residual);
        if components.len() < 2 {
            return Ok(None);
        }
        self.stats.components = components.len();
        components.pop();
        let watch = self.watch.silent();
        let (mut witness, mut counts) = (Vec::new(), Vec::new());
        for component in components {
            let (side, rows) = (component.recipe(recipe), component.residual.rows);
            let mut counter = Counter {
                watch: &watch,
                stats: &mut Stats::default(),
                ..*self
            };
            let mut job = counter.plan(Job::new(side, [Branch::whole()]))?.0;
            let count = counter.finish(&mut job)?;
            if count == 0 {
                return Ok(Some((Vec::new(), count)));
            }
            counts.push(count);
            let mut decisions: Vec<_> = rows.iter().map(|&row| Decision::Leave(row)).collect();
            for row in any_solution(job, &watch)? {
                decisions[row.index()] = Decision::Take(rows[row.index()]);
            }
            witness.extend(decisions);
        }
        Ok(Some((witness, Count::product(&counts))))
    }

    /// A job that goes on from stored branches.
    pub fn resume(&mut self, mut recipe: Recipe, sweep: bool, branches: Vec<Branch>) -> Job {
        if sweep
            && recipe.shortcuts().cache
            && recipe.engine != Engine::Links
            && let Some((_, residual)) = recipe.scout()
        {
            recipe.pin = Some(self.pin(order::find(&recipe.matrix, &residual).layout));
            self.stats.swept = true;
        }
        Job::new(recipe, branches)
    }

    /// A sweep through `layout`, with an empty cache.
    fn pin(&mut self, layout: Residual) -> Pin {
        Pin {
            layout: Arc::new(layout),
            cache: Arc::new(Cache::new(self.memory(), self.planning_threads())),
        }
    }

    /// Threads change the work of a sweep, and all parts must make the same plan.
    fn planning_threads(&self) -> usize {
        if self.parts > 1 { 1 } else { self.threads }
    }

    fn memory(&mut self) -> u64 {
        *self.memory.get_or_insert_with(Cache::default_memory)
    }
}

/// Gives `job`, which has the whole branch, a first try. Says whether that finished it.
pub(crate) fn try_plain(job: &mut Job, watch: &Watch) -> Result<bool, SearchError> {
    let left = first_stage(&job.recipe).saturating_sub(job.search.work());
    job.count_for(left.max(1), watch)
}

fn first_stage(recipe: &Recipe) -> u64 {
    FIRST_STAGE + FIRST_STAGE_PER_CELL * recipe.matrix.cell_count() as u64
}

/// A solution of a finished job that counted some.
fn any_solution(mut job: Job, watch: &Watch) -> Result<Vec<RowId>, SearchError> {
    if job.recipe.pin.take().is_some() {
        job.search = job.recipe.search();
    }
    job.recipe.prefix.clear();
    job.recipe.prepare(&mut job.search);
    job.assign([Branch::whole()]);
    job.search.set_visiting(true);
    job.seek_with_restarts(0);
    while job.advance(watch)? == Pause::Budget {}
    Ok(job.search.taken().to_vec())
}
