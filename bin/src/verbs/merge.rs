//! `pavane merge`

use clap::{Args, ValueHint};
use pavane::{PartResult, Total};
use serde_json::Deserializer;

use crate::failure::{About, Failure, Result, Status};
use crate::input::Source;
use crate::output;

#[derive(Args)]
#[command(
    after_help = "Example:\n  for i in 0 1; do pavane count queens 12 --part $i/2 --json; done | pavane merge -"
)]
pub struct Merge {
    /// Files with one result or more each; - is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, required = true)]
    files: Vec<Source>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(&self) -> Result {
        let (mut results, mut sources) = (Vec::new(), Vec::new());
        for source in &self.files {
            results.extend(read_results(source)?);
            sources.resize(results.len(), source);
        }
        let count = PartResult::merge(&results).map_err(|error| {
            let mut culprits: Vec<_> = error
                .culprits()
                .into_iter()
                .map(|index| sources[index].to_string())
                .collect();
            culprits.dedup();
            match culprits.join(" and ") {
                files if files.is_empty() => Failure::refused(error),
                files => Failure::Refused(format!("{files}: {error}")),
            }
        })?;
        let mut out = Vec::new();
        super::count::write_total(
            &Total {
                count,
                complete: true,
            },
            None,
            self.json,
            &mut out,
        );
        output::print(&out);
        Ok(Status::Finished)
    }
}

fn read_results(source: &Source) -> Result<Vec<PartResult>> {
    let bytes = source.read()?;
    let text = source.decode(&bytes, 0)?;
    // A count that is running or was cut short prints nothing.
    if text.trim().is_empty() {
        return Err("this part is unfinished: it has no result").about(source);
    }
    let results: serde_json::Result<_> = Deserializer::from_str(&text).into_iter().collect();
    results.map_err(|error| {
        let cause = match error.is_data() {
            true => "not a result of `count --part I/N --json`; each part needs both flags",
            false => "not a result of `count --part I/N --json`, or a damaged one",
        };
        Failure::Refused(format!("{source}: line {}: {cause}", error.line()))
    })
}
