//! Gives a verb a ready solver for each task of the input.

mod flags;
mod job;
mod ordered;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use parking_lot::Mutex;
use pavane::{RowId, Solver};
use pavane_encodings::Encoding;

pub use flags::SearchFlags;
pub use job::Job;

use crate::failure::{Result, Status};
use crate::input::{Input, ProblemFlags, Rows, Task};
use crate::output::meter::Meter;
use crate::output::{self, Verdict};
use crate::stop;
use ordered::{Ordered, Report};

/// A thread takes at most this many puzzles at a time: fewer writes, against an uneven finish.
const LARGEST_BATCH: usize = 256;
/// A short file is cut into this many batches a thread, since its puzzles may well be slow.
const BATCHES_A_THREAD: usize = 128;

/// How the puzzles of a file share the cores.
#[derive(Clone, Copy)]
pub enum Pace {
    /// One puzzle a core, for verbs that append their answer to the job's report.
    SideBySide,
    /// One after another, for verbs that stream.
    InTurn,
}

pub struct Search<'f> {
    pub input: Input,
    flags: &'f SearchFlags,
    forced: Vec<RowId>,
    forbidden: Vec<RowId>,
    meter: Meter,
}

impl<'f> Search<'f> {
    pub fn load(problem: &ProblemFlags, flags: &'f SearchFlags, rows: Rows) -> Result<Self> {
        let input = problem.load(if flags.pins.is_empty() {
            rows
        } else {
            Rows::AsEncoded
        })?;
        let forced = flags.pins.forced(input.model())?;
        let forbidden = flags.pins.forbidden(input.model())?;
        Ok(Self {
            input,
            flags,
            forced,
            forbidden,
            meter: Meter::new(flags.progress),
        })
    }

    /// Has `answer` do each task, and prints the reports in order. `json` is the form of the line
    /// that stands for a malformed Sudoku.
    pub fn run(
        &self,
        pace: Pace,
        json: bool,
        answer: impl Fn(&mut Job) -> Result<()> + Sync,
    ) -> Result {
        let start = Instant::now();
        let tasks = self.input.task_count();
        let (workers, batch) = self.divide(pace);
        let (taken, ordered) = (AtomicUsize::new(0), Mutex::new(Ordered::default()));
        let work = || {
            let mut solver = self.solver(workers);
            while let first = taken.fetch_add(batch, Ordering::Relaxed)
                && first < tasks
            {
                let indices = first..tasks.min(first + batch);
                let mut report = Report::default();
                report.failure = (indices.clone())
                    .try_for_each(|index| {
                        self.run_task(index, &mut solver, &mut report, json, &answer)
                    })
                    .err();
                let mut ordered = ordered.lock();
                ordered.hand_in(indices, report);
                if ordered.has_failed() {
                    break;
                } else if tasks > 1 {
                    self.meter.show_puzzles(ordered.done, tasks);
                }
            }
            solver
        };
        let solver = thread::scope(|scope| {
            // Threads that cannot be started leave their share to the others.
            (1..workers)
                .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, || drop(work()))));
            work()
        });
        if self.flags.stats {
            match tasks {
                1 => output::log(solver.stats()),
                _ => output::log(format_args!("puzzles: {tasks}\nside by side: {workers}")),
            }
            output::log(format_args!("time: {:.3} s", start.elapsed().as_secs_f64()));
        }
        ordered.into_inner().finish()
    }

    /// How many threads take tasks, and how many tasks each takes at a time.
    fn divide(&self, pace: Pace) -> (usize, usize) {
        match (pace, self.input.task_count()) {
            (Pace::InTurn, _) | (_, 1) => (1, 1),
            (Pace::SideBySide, tasks) => {
                let threads = self
                    .flags
                    .threads
                    .or_else(|| thread::available_parallelism().ok());
                let workers = threads.map_or(1, NonZeroUsize::get).min(tasks);
                (
                    workers,
                    (tasks / workers / BATCHES_A_THREAD).clamp(1, LARGEST_BATCH),
                )
            }
        }
    }

    fn solver(&self, solvers: usize) -> Solver<'_> {
        let mut solver = match &self.input {
            Input::Puzzle(puzzle) => puzzle.solver(),
            input => input.model().solver(),
        };
        self.flags
            .configure(solver.cancel_with(&stop::TOKEN), solvers);
        if self.input.task_count() == 1 {
            solver.on_progress(|progress| self.meter.show_search(progress));
        }
        solver
    }

    fn run_task<'s>(
        &'s self,
        index: usize,
        solver: &mut Solver<'s>,
        report: &mut Report,
        json: bool,
        answer: impl Fn(&mut Job) -> Result<()>,
    ) -> Result<()> {
        stop::check()?;
        let task = match self.input.task(index) {
            Ok(task) => task,
            Err(malformed) => {
                output::write_verdict(index, Verdict::Invalid, json, &mut report.results);
                report.complain(malformed.to_string(), Status::Refused);
                return Ok(());
            }
        };
        match &task {
            Task::Sudoku { sudoku, .. } => {
                solver.reset_rows().force(sudoku.forced().iter().copied());
            }
            // A search could take for ever to learn what the obstacle already proves.
            Task::Puzzle(puzzle) if puzzle.obstacle().is_some() => {
                solver.forbid(puzzle.model().rows().map(|row| row.id()));
            }
            _ => {}
        }
        solver
            .force(self.forced.iter().copied())
            .forbid(self.forbidden.iter().copied());
        answer(&mut Job {
            search: self,
            task,
            solver,
            report,
        })
    }
}
