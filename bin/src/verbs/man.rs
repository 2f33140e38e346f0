//! `pavane man`

use std::path::PathBuf;
use std::{fs, io};

use clap::{Args, CommandFactory};

use crate::failure::{About, Result, Status};
use crate::{Cli, output};

#[derive(Args)]
#[command(after_help = "Example:\n  pavane man --into ~/.local/share/man/man1")]
pub struct Man {
    /// Write it into this folder instead, with a page for each verb
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

impl Man {
    pub fn run(&self) -> Result {
        let command = Cli::command().disable_help_subcommand(true);
        match &self.into {
            Some(folder) => fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(command, folder))
                .about(folder.display())?,
            None => clap_mangen::Man::new(command)
                .render(&mut io::stdout())
                .map_err(|error| output::write_failure(&error))?,
        }
        Ok(Status::Finished)
    }
}
