//! The `pavane` command: it reads a problem, hands it to one verb, and reports how that ended.

mod failure;
mod input;
mod output;
mod search;
mod stop;
mod verbs;

use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use failure::Failure;
use verbs::Verb;

/// Solves exact-cover problems: matrices in JSON or DLX text, and four families of puzzles
#[derive(Parser)]
#[command(
    name = "pavane",
    version,
    subcommand_value_name = "VERB",
    subcommand_help_heading = "Verbs",
    after_help = "\
Exit status:
  0 finished, 1 no solution or a failed check, 2 bad input or usage, 3 timed out, 130 interrupted

Example:
  pavane solve queens 8"
)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
    /// Give up after this long, reading included
    #[arg(long, global = true, help_heading = "Any verb", value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Show no progress and no remarks, only results and errors
    #[arg(long, short, global = true, help_heading = "Any verb")]
    quiet: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 90 or 0.5")
}

fn positive<N: FromStr>(text: &str) -> Result<N, &'static str> {
    text.parse().or(Err("expected a whole number from 1"))
}

/// Adds a tip for those who start with the problem, as in `pavane queens 8`.
fn with_tip(mut error: clap::Error) -> clap::Error {
    if error.kind() == ErrorKind::InvalidSubcommand {
        let tip = "a verb comes first, as in 'pavane solve queens 8' or 'pavane count FILE'";
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    error
}

fn main() -> ExitCode {
    let Cli {
        verb,
        timeout,
        quiet,
    } = Cli::try_parse().unwrap_or_else(|error| with_tip(error).exit());
    output::set_quiet(quiet);
    let outcome = stop::watch(timeout).and_then(|()| verb.run());
    let status = stop::check_output()
        .and(outcome)
        .unwrap_or_else(Failure::report);
    ExitCode::from(status as u8)
}
