//! The verbs, one a file.

mod best;
mod check;
mod completions;
mod count;
mod decode;
mod encode;
mod estimate;
mod man;
mod merge;
mod sample;
mod solve;

use clap::Subcommand;

use crate::failure::Result;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Print the first solution, or more
    Solve(solve::Solve),
    /// Print the exact number of solutions
    Count(count::Count),
    /// Print the cheapest solution, or the cheapest few in order
    Best(best::Best),
    /// Print solutions drawn uniformly at random, with replacement
    Sample(sample::Sample),
    /// Guess the number of solutions and the time to visit them, from random probes
    Estimate(estimate::Estimate),
    /// Validate a problem and describe it, or verify solutions
    Check(check::Check),
    /// Print a puzzle's matrix, or convert a matrix
    Encode(encode::Encode),
    /// Show lines of `solve --json` from standard input as the puzzle
    Decode(decode::Decode),
    /// Add up the results of `count --part I/N --json`
    Merge(merge::Merge),
    /// Print a completion script for a shell
    Completions(completions::Completions),
    /// Print the man page
    Man(man::Man),
}

impl Verb {
    pub fn run(&self) -> Result {
        match self {
            Self::Solve(verb) => verb.run(),
            Self::Count(verb) => verb.run(),
            Self::Best(verb) => verb.run(),
            Self::Sample(verb) => verb.run(),
            Self::Estimate(verb) => verb.run(),
            Self::Check(verb) => verb.run(),
            Self::Encode(verb) => verb.run(),
            Self::Decode(verb) => verb.run(),
            Self::Merge(verb) => verb.run(),
            Self::Completions(verb) => verb.run(),
            Self::Man(verb) => verb.run(),
        }
    }
}
