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
pub enum Verb {
    Solve(solve::Solve),
    Count(count::Count),
    Best(best::Best),
    Sample(sample::Sample),
    Estimate(estimate::Estimate),
    Check(check::Check),
    Encode(encode::Encode),
    Decode(decode::Decode),
    Merge(merge::Merge),
    Completions(completions::Completions),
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
