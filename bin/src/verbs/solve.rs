//! `pavane solve`

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use clap::Args;
use pavane::{Part, RowId};

use crate::failure::Result;
use crate::input::{Input, Need};
use crate::output::{self, Caption, Lane, PrintFlags, Printer, Verdict};
use crate::search::{Job, Pace, SearchFlags};
use crate::stop;

#[derive(Args)]
#[command(after_help = "Example:\n  pavane solve pack 6x10 pentominoes --limit 2")]
pub struct Solve {
    /// Stream every solution, from all threads
    #[arg(long)]
    all: bool,
    /// Stream the first N solutions
    #[arg(long, value_name = "N", value_parser = crate::positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// One solution for each class under a puzzle's rotations and reflections
    #[arg(long, conflicts_with = "Pins")]
    distinct: bool,
    /// Only share I (from 0) of N disjoint shares
    #[arg(long, value_name = "I/N", requires = "all")]
    part: Option<Part>,
    /// Vary the restarts that look for a first solution
    #[arg(long, value_name = "S", conflicts_with_all = ["all", "limit"])]
    seed: Option<u64>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    print: PrintFlags,
}

impl Solve {
    pub fn run(&self) -> Result {
        let search = self.search.load(Need::Nothing)?;
        if self.distinct {
            search.input.require_puzzle("--distinct")?;
        }
        if self.part.is_some() {
            search.input.require_one("--part")?;
        }
        let streams = self.all || self.limit.is_some();
        let pace = if streams {
            Pace::InTurn
        } else {
            Pace::SideBySide
        };
        self.print
            .with_printer(&self.search.problem, &search.input, |printer| {
                search.run(pace, printer.json, |job| {
                    if let Some(seed) = self.seed {
                        job.solver.seed(seed);
                    }
                    if self.distinct {
                        job.keep_distinct();
                    }
                    match search.input {
                        _ if streams => self.stream(job, printer),
                        Input::Sudokus(..) => judge(job, printer),
                        _ => first(job, printer),
                    }
                })
            })
    }

    fn stream(&self, job: &mut Job, printer: &Printer) -> Result<()> {
        if let Some(limit) = self.limit {
            job.solver.limit(limit.get());
        }
        if let Some(part) = self.part {
            job.solver.part(part);
        }
        let task = &job.task;
        let visitor = || {
            let lane = Lane::new();
            move |rows: &[RowId]| {
                let printed =
                    lane.append(|out| printer.found(task, rows, Caption::OneOfSeveral, out));
                printed.unwrap_or_else(stop::request);
                if stop::TOKEN.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            }
        };
        let total = if self.all {
            job.solver.visit_parallel(visitor)
        } else {
            job.solver.visit(visitor())
        }?;
        if !total.complete {
            stop::check()?;
        } else if total.count == 0 && self.part.is_none() {
            job.report_no_solution();
        }
        Ok(())
    }
}

fn first(job: &mut Job, printer: &Printer) -> Result<()> {
    match job.solver.first()? {
        Some(solution) => printer.found(
            &job.task,
            &solution,
            Caption::Alone,
            &mut job.report.results,
        )?,
        None => job.report_no_solution(),
    }
    Ok(())
}

/// Prints a Sudoku's first solution, and whether there is a second.
fn judge(job: &mut Job, printer: &Printer) -> Result<()> {
    let mut first = None;
    let total = job.solver.limit(2).visit(|rows| {
        first.get_or_insert_with(|| rows.to_vec());
        ControlFlow::Continue(())
    })?;
    let out = &mut job.report.results;
    let Some(rows) = first else {
        output::write_verdict(
            job.task.index().unwrap_or(0),
            Verdict::None,
            printer.json,
            out,
        );
        job.report_no_solution();
        return Ok(());
    };
    let verdict = Verdict::of(&total.count);
    printer.found(&job.task, &rows, Caption::Sudoku(verdict), out)
}
