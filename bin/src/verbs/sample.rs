//! `pavane sample`

use std::num::NonZeroU64;

use clap::Args;

use crate::failure::Result;
use crate::input::Need;
use crate::output::{Caption, Lane, PrintFlags, Printer};
use crate::search::{Job, Pace, SearchFlags};
use crate::stop;

#[derive(Args)]
#[command(after_help = "Example:\n  pavane sample pack 8x8 dominoes --copies any --seed 7")]
pub struct Sample {
    /// How many to draw
    #[arg(long, value_name = "N", default_value = "1", value_parser = crate::positive::<NonZeroU64>)]
    limit: NonZeroU64,
    /// The same seed gives the same draws
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    print: PrintFlags,
}

impl Sample {
    pub fn run(&self) -> Result {
        let search = self.search.load(Need::Nothing)?;
        self.print
            .with_printer(&self.search.problem, &search.input, |printer| {
                search.run(Pace::InTurn, printer.json, |job| self.draw(job, printer))
            })
    }

    fn draw(&self, job: &mut Job, printer: &Printer) -> Result<()> {
        let caption = if self.limit == NonZeroU64::MIN {
            Caption::Alone
        } else {
            Caption::OneOfSeveral
        };
        let lane = Lane::new();
        let mut is_solvable = false;
        for solution in job
            .solver
            .seed(self.seed)
            .limit(self.limit.get())
            .samples()?
        {
            stop::check()?;
            let solution = solution?;
            lane.append(|out| printer.found(&job.task, &solution, caption, out))?;
            is_solvable = true;
        }
        if !is_solvable {
            job.report_no_solution();
        }
        Ok(())
    }
}
