//! `pavane encode`

use std::io;

use clap::Args;
use pavane::{Format, WriteError};

use crate::failure::{Failure, Result, Status};
use crate::input::{Need, ProblemFlags};
use crate::output;

#[derive(Args)]
#[command(after_help = "Example:\n  pavane encode queens 8 --to dlx")]
pub struct Encode {
    /// json or dlx
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    to: Format,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl Encode {
    pub fn run(&self) -> Result {
        let input = self.problem.load(Need::Nothing)?;
        input.require_one("`encode`")?;
        match self.to.write(&*input.task(0)?.matrix()?, io::stdout()) {
            Ok(()) => Ok(Status::Finished),
            Err(WriteError::Io(error)) => Err(output::write_failure(&error)),
            Err(error) => Err(Failure::refused(error)),
        }
    }
}
