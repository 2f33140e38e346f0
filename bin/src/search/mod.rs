//! Gives a verb a ready solver for each task of the input.

mod file;
mod flags;
mod job;
mod ordered;

use std::time::Instant;

use pavane::{RowId, Solver};

pub use flags::SearchFlags;
pub use job::Job;

use crate::failure::{Result, Status};
use crate::input::{Input, Need, Task};
use crate::output::meter::Meter;
use crate::output::{self, Verdict};
use crate::stop;
use ordered::Report;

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
    pub meter: Meter,
}

impl SearchFlags {
    pub fn load(&self, need: Need) -> Result<Search<'_>> {
        // A tour's model is not built until it is asked for.
        let (input, forced, forbidden);
        if self.pins.is_empty() {
            input = self.problem.load(need)?;
            (forced, forbidden) = Default::default();
        } else {
            input = self.problem.load(Need::EncodedRows)?;
            forced = self.pins.forced(input.model())?;
            forbidden = self.pins.forbidden(input.model())?;
        }
        Ok(Search {
            forced,
            forbidden,
            input,
            flags: self,
            meter: Meter::new(self.progress),
        })
    }
}

impl Search<'_> {
    /// Has `answer` do each task, and prints the reports in order. `json` is the form of the line
    /// that stands for a malformed Sudoku.
    pub fn run(
        &self,
        pace: Pace,
        json: bool,
        answer: impl Fn(&mut Job) -> Result<()> + Sync,
    ) -> Result {
        let start = Instant::now();
        let (outcome, stats) = match self.input.several() {
            Some(file) => self.run_file(file, pace, |index, task, solver, report| {
                self.run_task(index, task, solver, report, json, &answer)
            }),
            None => {
                let (mut solver, mut report) = (self.solver(1), Report::default());
                solver.on_progress(|progress| self.meter.show_search(progress));
                let task = self.input.task(0);
                report.failure = self
                    .run_task(0, task, &mut solver, &mut report, json, answer)
                    .err();
                (report.print(), solver.stats().to_string())
            }
        };
        if self.flags.stats {
            output::log(stats);
            output::log(format_args!("time: {:.3} s", start.elapsed().as_secs_f64()));
        }
        outcome
    }

    fn solver(&self, solvers: usize) -> Solver<'_> {
        let mut solver = self.input.solver();
        self.flags.configure(&mut solver, solvers);
        solver
    }

    fn run_task<'s>(
        &'s self,
        index: usize,
        task: Result<Task>,
        solver: &mut Solver<'s>,
        report: &mut Report,
        json: bool,
        answer: impl Fn(&mut Job) -> Result<()>,
    ) -> Result<()> {
        stop::check()?;
        let task = match task {
            Ok(task) => task,
            Err(malformed) => {
                output::write_verdict(index, Verdict::Invalid, json, &mut report.results);
                report.complain(malformed.to_string(), Status::Refused);
                return Ok(());
            }
        };
        task.pose(solver);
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
