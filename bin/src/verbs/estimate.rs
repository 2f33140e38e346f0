//! `pavane estimate`

use std::time::Duration;

use clap::Args;
use pavane::Approximation;

use crate::failure::Result;
use crate::input::Need;
use crate::output::rounded::{quantity, time};
use crate::output::{Record, append};
use crate::search::{Pace, SearchFlags};

#[derive(Args)]
#[command(after_help = "Example:\n  pavane estimate queens 20")]
pub struct Estimate {
    /// How long to probe
    #[arg(long, default_value = "1", value_parser = crate::seconds)]
    seconds: Duration,
    /// Vary the probes
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
}

impl Estimate {
    pub fn run(&self) -> Result {
        let search = self.search.load(Need::Nothing)?;
        search.input.require_one("`estimate`")?;
        search.run(Pace::InTurn, self.json, |job| {
            let estimate = job.solver.seed(self.seed).estimate(self.seconds)?;
            let write = if self.json { write_json } else { write_text };
            write(&estimate, &mut job.report.results);
            if estimate.hits == 0 {
                job.explain_zero();
            }
            Ok(())
        })
    }
}

fn write_text(estimate: &pavane::Estimate, out: &mut Vec<u8>) {
    let range = |value: &Approximation, show: fn(f64) -> String| match value.mean {
        f64::INFINITY => show(value.mean),
        mean => format!("{} ± {}", show(mean), show(value.error)),
    };
    match estimate.hits {
        0 => append!(out, "solutions: unknown, as no probe found a solution\n"),
        _ => append!(out, "solutions: {}\n", range(&estimate.solutions, quantity)),
    }
    append!(out, "nodes: {}\n", range(&estimate.nodes, quantity));
    append!(
        out,
        "time on one thread: {}\n",
        range(&estimate.seconds, time)
    );
    append!(
        out,
        "probes: {}, of which {} found a solution\n",
        estimate.probes,
        estimate.hits
    );
}

fn write_json(estimate: &pavane::Estimate, out: &mut Vec<u8>) {
    Record::new(out)
        .field(
            "solutions",
            (estimate.hits > 0).then_some(estimate.solutions),
        )
        .field("nodes", estimate.nodes)
        .field("seconds", estimate.seconds)
        .field("probes", estimate.probes)
        .field("hits", estimate.hits)
        .end();
}
