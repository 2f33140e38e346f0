//! Counts with no rule by the transfer-matrix method: breadth first through a sweep, with the
//! number of ways to reach each state.
//!
//! A *leap* merges each shard of a [`Layer`], takes it through some steps, and deals what comes out
//! to the shards of the next. So main memory is only read and written in order.

mod layer;
mod sums;
mod worker;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Halt;
use crate::Count;
use crate::engine::Conveyor;
use crate::run::Watch;
use crate::tuning::threshold;
use layer::Layer;
use worker::Worker;

/// The words of the entries in a shard.
const SHARD_WORDS: usize = threshold(1 << 14, 6) as usize;
/// Fewer shards than this are not worth waking other threads for.
const SHARED_SHARDS: usize = threshold(8, 2) as usize;
/// The memory for each word of a layer: two layers are held, in lists with room to grow.
const BYTES_PER_WORD: u64 = 24;
/// A layer may have so many entries for each way to an average state. Where fewer paths meet, it
/// would only fill the memory with the nodes of a plain search.
const ENTRIES_PER_WAY: f64 = threshold(1 << 20, 20) as f64;

pub(crate) struct Transfer {
    layer: Layer,
    /// The first has begun the next leap, on the first shard.
    workers: Vec<Worker>,
    pool: Option<ThreadPool>,
    threads: usize,
    memory: u64,
    next: Leap,
}

/// What the first shard foretells of a leap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leap {
    pub work: f64,
    /// The work of it and of all later ones, if their steps take as much as its own.
    pub work_left: f64,
    end: usize,
    width: usize,
    shards: usize,
}

impl Transfer {
    /// Nothing, if there is no room even to begin.
    pub fn new(conveyor: Conveyor, threads: usize, memory: u64) -> Option<Self> {
        let mut transfer = Self {
            layer: Layer::first(conveyor.key_words()),
            workers: vec![Worker::new(conveyor)],
            pool: None,
            threads,
            memory,
            next: Leap::default(),
        };
        transfer.next = transfer.scout()?;
        Some(transfer)
    }

    pub fn work(&self) -> f64 {
        let work = self.workers.iter().map(|worker| worker.log.work);
        work.sum::<u64>() as f64
    }

    pub fn nodes(&self) -> u64 {
        self.workers.iter().map(|worker| worker.log.nodes).sum()
    }

    pub fn next(&self) -> Leap {
        self.next
    }

    /// Makes the next leap. Returns the count, if that was the last.
    pub fn leap(&mut self, watch: &Watch) -> Result<Option<Count>, Halt> {
        let (done, left) = (self.work(), self.next.work_left);
        watch.report(|| (done / (done + left), Count::default()));
        if self.layer.shards >= SHARED_SHARDS {
            self.hire();
        }
        let (layer, leap) = (&self.layer, self.next);
        for worker in &mut self.workers {
            worker.empty_hands(leap.shards);
        }
        // The first shard has been carried already.
        self.workers[0].deal(leap.width).ok_or(Halt::OutOfRoom)?;
        let waiting = AtomicUsize::new(1);
        let work = |worker: &mut Worker| loop {
            watch.check().map_err(Halt::Stopped)?;
            let shard = waiting.fetch_add(1, Relaxed);
            if shard >= layer.shards {
                return Ok(());
            }
            (worker.load(layer, shard))
                .and_then(|()| worker.carry(layer.step..leap.end))
                .and_then(|()| worker.deal(leap.width))
                .ok_or(Halt::OutOfRoom)?;
        };
        match self.pool.as_ref().filter(|_| layer.shards >= SHARED_SHARDS) {
            Some(pool) => pool.install(|| self.workers.par_iter_mut().try_for_each(work))?,
            None => work(&mut self.workers[0])?,
        }

        let layer = &mut self.layer;
        (layer.step, layer.width, layer.shards) = (leap.end, leap.width, leap.shards);
        layer.hands.resize(self.workers.len(), Vec::new());
        for (worker, hands) in self.workers.iter_mut().zip(&mut layer.hands) {
            std::mem::swap(&mut worker.hands, hands);
        }
        if leap.end == self.workers[0].conveyor.steps() {
            return self.total().map(Some).ok_or(Halt::OutOfRoom);
        }
        self.next = self.scout().ok_or(Halt::OutOfRoom)?;
        Ok(None)
    }

    /// Starts the other threads, once. If the system has none to give, the caller's does all.
    fn hire(&mut self) {
        if self.workers.len() < self.threads {
            let twin = |_| Worker::new(self.workers[0].conveyor.twin());
            let others = Vec::from_iter((1..self.threads).map(twin));
            self.workers.extend(others);
            self.pool = ThreadPoolBuilder::new()
                .num_threads(self.threads)
                .build()
                .ok();
        }
    }

    /// Begins the next leap on the first shard, and so learns its size. Nothing, if that is too great.
    fn scout(&mut self) -> Option<Leap> {
        let bits = self.workers.iter().map(|worker| worker.bits).max()?;
        let (layer, worker) = (&self.layer, &mut self.workers[0]);
        worker.load(layer, 0)?;
        let (before, steps) = (worker.log.work, worker.conveyor.steps());
        let end = worker.carry_until_grown(layer.step)?;

        let width = layer.width_of_sums(bits);
        let entries = worker.conveyor.len() * layer.shards;
        let words = entries * (worker.conveyor.key_words() + width);
        let work =
            (worker.log.work - before + worker.deal_work(width)) as f64 * layer.shards as f64;
        let leap = Leap {
            work,
            work_left: work * (steps - layer.step) as f64 / (end - layer.step).max(1) as f64,
            end,
            width,
            shards: words / SHARD_WORDS + 1,
        };
        let fits = BYTES_PER_WORD * words as u64 <= self.memory;
        (fits && self.merges_enough(entries as f64)).then_some(leap)
    }

    fn merges_enough(&self, entries: f64) -> bool {
        entries <= ENTRIES_PER_WAY || {
            let (ways, states) = self.workers[0].sums.total();
            entries * states as f64 <= ENTRIES_PER_WAY * ways.to_f64()
        }
    }

    fn total(&mut self) -> Option<Count> {
        let worker = &mut self.workers[0];
        let of_shard = |shard| {
            worker
                .load(&self.layer, shard)
                .map(|()| worker.sums.total().0)
        };
        (0..self.layer.shards).map(of_shard).sum()
    }
}
