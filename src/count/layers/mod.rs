//! Counts under a rule one stage at a time, holding only the states that are still ahead.
//!
//! A state of the matrix goes with many states of the rule. So those are kept together, in a
//! *pile*: the ways onward are found once for all of them, and equal ones merge without a wait for
//! memory.

mod pile;
mod worker;

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::{Counter, Halt, order};
use crate::engine::{Stages, State};
use crate::run::{Job, Recipe, Watch};
use crate::search::Branch;
use crate::search::rule::AnyRule;
use crate::tuning::threshold;
use crate::{Count, RowId, SearchError};
use pile::{Parcel, Shard};
use worker::Worker;

/// The pieces of a stage: enough for each to stay in the processor's cache, and to share out.
const SHARDS: usize = threshold(256, 2) as usize;

struct Layers<'a> {
    stages: Stages,
    /// The shards of each stage, and of the end.
    shards: Vec<OnceLock<Vec<Mutex<Shard>>>>,
    rule: &'a dyn AnyRule,
    bytes_left: AtomicI64,
    watch: &'a Watch<'a>,
}

impl Counter<'_> {
    /// Finishes a job from [`Self::plan`], if it is a sweep under a rule that allows layers, and
    /// they fit in memory. Otherwise the job is still to be done.
    pub fn try_layers(&mut self, job: Job, branches: Vec<Branch>) -> Result<Job, SearchError> {
        let (Some(pin), [root]) = (&job.recipe.pin, &branches[..]) else {
            return Ok(job);
        };
        if !job.recipe.shortcuts().layers || !root.decisions.is_empty() || job.is_finished() {
            return Ok(job);
        }
        let matrix = &job.recipe.matrix;
        let Some(rough) = Stages::new(matrix, &pin.layout) else {
            return Ok(job);
        };
        let polished = order::polished(matrix, &pin.layout, self.watch)?;
        let stages = Stages::new(matrix, &polished).unwrap_or(rough);
        // The cache must give its memory up.
        let recipe = Recipe {
            pin: None,
            ..job.recipe.clone()
        };
        drop(job);
        let (rule, (scout, _)) = (recipe.rule.as_deref())
            .zip(recipe.scout())
            .expect("a sweep under a rule forks");
        match self.count_in_layers(rule, scout.taken(), stages) {
            Ok(count) => {
                self.stats.layered = true;
                let mut job = Job::with_search(recipe, scout);
                job.total = &count * &root.weight;
                Ok(job)
            }
            Err(Halt::Stopped(error)) => Err(error),
            Err(Halt::OutOfRoom) => Ok(self.resume(recipe, true, branches)),
        }
    }

    fn count_in_layers(
        &mut self,
        rule: &dyn AnyRule,
        taken: &[RowId],
        stages: Stages,
    ) -> Result<Count, Halt> {
        let mut layers = Layers {
            shards: (0..=stages.len()).map(|_| OnceLock::new()).collect(),
            stages,
            rule,
            bytes_left: i64::try_from(self.memory()).unwrap_or(i64::MAX).into(),
            watch: self.watch,
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build();
        pool.map_err(|_| Halt::OutOfRoom)?
            .install(|| layers.count(taken))
    }
}

impl Layers<'_> {
    fn count(&mut self, taken: &[RowId]) -> Result<Count, Halt> {
        Worker::new(self).start(taken)?;
        let mut total = Count::default();
        for stage in 0..self.shards.len() {
            self.watch
                .report(|| (stage as f64 / self.shards.len() as f64, Count::default()));
            let shards = self.shards[stage]
                .take()
                .unwrap_or_default()
                .into_par_iter();
            let counts = shards.map_init(
                || Worker::new(self),
                |worker, shard| {
                    worker.advance(
                        stage,
                        shard.into_inner().unwrap_or_else(PoisonError::into_inner),
                    )
                },
            );
            total += &counts.collect::<Result<Vec<_>, _>>()?.iter().sum();
        }
        Ok(total)
    }

    fn shards(&self, stage: usize) -> &[Mutex<Shard>] {
        self.shards[stage].get_or_init(|| (0..SHARDS).map(|_| Mutex::default()).collect())
    }

    /// Moves `parcel` to its pile, and returns the memory that this takes.
    fn deliver(&self, stage: usize, state: State, parcel: &mut Parcel) -> Result<i64, Halt> {
        let shard = &self.shards(stage)[FixedState::default().hash_one(state) as usize % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let before = shard.memory();
        shard.receive(state, parcel)?;
        Ok(shard.memory() - before)
    }

    /// Accounts for memory that is claimed or, if negative, given back, and keeps to the limits.
    fn check(&self, claimed: i64) -> Result<(), Halt> {
        self.watch.check().map_err(Halt::Stopped)?;
        let is_room = self.bytes_left.fetch_sub(claimed, Relaxed) >= claimed;
        is_room.then_some(()).ok_or(Halt::OutOfRoom)
    }
}
