//! The `pavane` command: it reads a problem, hands it to one verb, and reports how that ended.

mod failure;
mod input;
mod output;
mod search;
mod stop;
mod verbs;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;

use failure::Failure;
use verbs::Verb;

/// Solves exact-cover problems: matrices in JSON or DLX text, and four families of puzzles
#[derive(Parser)]
#[command(
    name = "pavane",
    version,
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

fn main() -> ExitCode {
    let Cli {
        verb,
        timeout,
        quiet,
    } = Cli::parse();
    output::set_quiet(quiet);
    let outcome = stop::watch(timeout).and_then(|()| verb.run());
    let status = stop::check_output()
        .and(outcome)
        .unwrap_or_else(Failure::report);
    ExitCode::from(status as u8)
}
