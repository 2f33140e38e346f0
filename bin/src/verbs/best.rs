//! `pavane best`

use std::num::NonZeroU64;

use clap::Args;

use crate::failure::{Failure, Result};
use crate::input::Need;
use crate::output::{Caption, PrintFlags, Printer, Standing};
use crate::search::{Job, Pace, SearchFlags};
use crate::stop;

#[derive(Args)]
#[command(after_help = "Example:\n  pavane best examples/rota.json --limit 3")]
pub struct Best {
    /// How many solutions
    #[arg(long, value_name = "K", default_value = "1", value_parser = crate::positive::<NonZeroU64>)]
    limit: NonZeroU64,
    /// Give every row the cost 1
    #[arg(long)]
    fewest_rows: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    print: PrintFlags,
}

impl Best {
    pub fn run(&self) -> Result {
        let search = self.search.load(Need::EncodedRows)?;
        search.input.require_one("`best`")?;
        if !self.fewest_rows && !search.input.model().has_costs() {
            return Err(Failure::refused(
                "no row has a cost; --fewest-rows gives each the cost 1",
            ));
        }
        stop::wait_for_verb();
        self.print
            .with_printer(&self.search.problem, &search.input, |printer| {
                search.run(Pace::InTurn, printer.json, |job| {
                    self.optimize(job, printer)
                })
            })
    }

    fn optimize(&self, job: &mut Job, printer: &Printer) -> Result<()> {
        let best = job
            .solver
            .limit(self.limit.get())
            .fewest_rows(self.fewest_rows)
            .best()?;
        let proved = best.stopped.is_none();
        let out = &mut job.report.results;
        for (solution, cost) in &best.solutions {
            if !printer.json && !out.is_empty() {
                out.push(b'\n');
            }
            let bound = if proved { Some(*cost) } else { best.bound };
            let standing = Standing {
                cost: *cost,
                bound,
                proved,
            };
            printer.found(&job.task, solution, Caption::Cheapest(standing), out)?;
        }
        match best.stopped {
            Some(cause) => return Err(cause.into()),
            None if best.solutions.is_empty() => job.report_no_solution(),
            None => {}
        }
        Ok(())
    }
}
