//! `pavane count`

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use pavane::{Part, SearchError, Total};

use crate::failure::{About, Failure, Result};
use crate::input::Need;
use crate::output::meter::Meter;
use crate::output::{self, Record, append};
use crate::search::{Job, Pace, SearchFlags};
use crate::stop;

#[derive(Args)]
#[command(after_help = "Example:\n  pavane count knight 6x6 --closed")]
pub struct Count {
    /// Stop at N
    #[arg(long, value_name = "N", value_parser = crate::positive::<NonZeroU64>, conflicts_with_all = ["part", "checkpoint"])]
    limit: Option<NonZeroU64>,
    /// Visit every solution, and take no counting shortcut
    #[arg(long)]
    enumerate: bool,
    /// Count a puzzle's solutions up to its rotations and reflections
    #[arg(long, conflicts_with = "Pins")]
    distinct: bool,
    /// Count only share I (from 0) of N disjoint shares; with --json, the result is for `merge`
    #[arg(long, value_name = "I/N")]
    part: Option<Part>,
    /// Save the work to this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between saves
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = crate::seconds, requires = "checkpoint")]
    checkpoint_every: Duration,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
}

impl Count {
    pub fn run(&self) -> Result {
        if self.distinct && self.part.is_some() && !self.json {
            return Err(Failure::refused(
                "a part of a --distinct count means nothing until `merge` divides it; add --json",
            ));
        }
        let search = self.search.load(Need::Nothing)?;
        if self.distinct {
            search.input.require_puzzle("--distinct")?;
        }
        if self.part.is_some() || self.checkpoint.is_some() {
            search
                .input
                .require_one("a count with --part or --checkpoint")?;
        }
        if let Some(path) = self.checkpoint.as_ref().filter(|path| path.exists()) {
            self.search.problem.protect_inputs("--checkpoint", path)?;
            (search.meter).open_with(format!("resuming from {}", path.display()));
        }
        search.run(Pace::SideBySide, self.json, |job| {
            self.count(job, &search.meter)
        })
    }

    fn count(&self, job: &mut Job, meter: &Meter) -> Result<()> {
        job.solver.enumerate(self.enumerate);
        if let Some(limit) = self.limit {
            job.solver.limit(limit.get());
        }
        if self.distinct {
            job.keep_distinct();
        }
        if let Some(path) = &self.checkpoint {
            job.solver.checkpoint(path, self.checkpoint_every);
            stop::wait_for_verb();
        }
        let out = &mut job.report.results;
        if let Some(part) = self.part {
            let result = self.settle(job.solver.part(part).count_part(), meter)?;
            if self.json {
                output::write_json(&result, out)
            } else {
                append!(out, "{}", result.count())
            }
            out.push(b'\n');
        } else {
            let total = self.settle(job.solver.count(), meter)?;
            write_total(&total, job.task.index(), self.json, out);
            if total.count == 0 {
                job.explain_zero();
            }
        }
        Ok(())
    }

    /// Says what became of the checkpoint.
    fn settle<T>(&self, outcome: std::result::Result<T, SearchError>, meter: &Meter) -> Result<T> {
        if let Some(path) = &self.checkpoint {
            if let Err(SearchError::Checkpoint(_)) = outcome {
                return outcome.about(path.display());
            }
            // A short count ends before it reports progress.
            meter.open();
            if matches!(outcome, Err(SearchError::Cancelled)) && path.exists() {
                output::remark(format_args!(
                    "the same command continues from {}",
                    path.display()
                ));
            }
        }
        Ok(outcome?)
    }
}

pub(super) fn write_total(total: &Total, puzzle: Option<usize>, json: bool, out: &mut Vec<u8>) {
    if json {
        let record = Record::new(out).optional("puzzle", puzzle);
        record
            .field("count", &total.count)
            .field("complete", total.complete)
            .end();
    } else {
        append!(out, "{}\n", total.count);
    }
}
