//! Shares the puzzles of a file among the cores.

use std::num::NonZeroUsize;
use std::thread;

use pavane::Solver;
use pavane::limits::THREADS;

use super::ordered::{Ordered, Report};
use super::{Pace, Search};
use crate::failure::Result;
use crate::input::{Sudokus, Task};

/// A thread takes at most this many puzzles at a time: fewer writes, against an uneven finish.
const LARGEST_BATCH: usize = 256;
/// A short file is cut into this many batches a thread, since its puzzles may well be slow.
const BATCHES_A_THREAD: usize = 128;

impl Search<'_> {
    /// How the run ended, and what `--stats` says of it.
    pub(super) fn run_file<'s>(
        &'s self,
        file: &Sudokus,
        pace: Pace,
        run_task: impl Fn(usize, Result<Task>, &mut Solver<'s>, &mut Report) -> Result<()> + Sync,
    ) -> (Result, String) {
        let (workers, largest) = match pace {
            Pace::InTurn => (1, 1),
            Pace::SideBySide => (self.threads().min(file.most_puzzles()), LARGEST_BATCH),
        };
        let size = |read: usize| (read / workers / BATCHES_A_THREAD).clamp(1, largest);
        let ordered = Ordered::default();
        let work = || -> Result<()> {
            let mut solver = self.solver(workers);
            while let Some(batch) = file.take(size)? {
                let mut report = Report::default();
                let run = |index| run_task(index, batch.task(index), &mut solver, &mut report);
                report.failure = batch.indices.clone().try_for_each(run).err();
                let Some(done) = ordered.hand_in(batch.indices, report) else {
                    break;
                };
                self.meter.show_puzzles(done, batch.total);
            }
            Ok(())
        };
        let work = || work().unwrap_or_else(|unreadable| ordered.end_with(unreadable));
        thread::scope(|scope| {
            // Threads that cannot be started leave their share to the others.
            (1..workers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work()
        });
        let (outcome, done) = ordered.finish();
        (outcome, format!("puzzles: {done}\nside by side: {workers}"))
    }

    fn threads(&self) -> usize {
        let threads = (self.flags.threads).or_else(|| thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(THREADS)
    }
}
