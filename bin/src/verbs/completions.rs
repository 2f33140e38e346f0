//! `pavane completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::failure::{Result, Status};
use crate::{Cli, output};

#[derive(Args)]
#[command(
    after_help = "Example:\n  pavane completions bash > ~/.local/share/bash-completion/completions/pavane"
)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "pavane", &mut script);
        output::print(&script);
        Ok(Status::Finished)
    }
}
