//! The flags of every verb that searches.

use std::num::NonZeroUsize;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use pavane::{Engine, Problem, RowId, Solver};

use crate::failure::{About, Result};
use crate::input::ProblemFlags;

#[derive(Args)]
pub struct SearchFlags {
    #[command(flatten)]
    pub problem: ProblemFlags,
    #[command(flatten, next_help_heading = "Search")]
    pub(super) pins: Pins,
    /// The most threads to use [default: one for each core]
    #[arg(long, short = 'j', value_name = "N", value_parser = crate::positive::<NonZeroUsize>)]
    pub(super) threads: Option<NonZeroUsize>,
    /// The most memory for caches and layers, such as 500MB or 2GiB
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
    /// For comparison; auto is right for everyone
    #[arg(long, default_value = "auto", ignore_case = true)]
    engine: EngineName,
    /// Print nodes, time and the chosen plan on standard error
    #[arg(long)]
    pub(super) stats: bool,
    /// Print a plain line of progress at intervals, for logs
    #[arg(long, conflicts_with = "quiet")]
    pub(super) progress: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Links,
    Bits,
    Portable,
}

impl SearchFlags {
    /// Sets up one of `solvers` solvers that run side by side.
    pub(super) fn configure(&self, solver: &mut Solver, solvers: usize) {
        solver.engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Links => Engine::Links,
            EngineName::Bits => Engine::Bits,
            EngineName::Portable => Engine::Portable,
        });
        if let Some(threads) = if solvers > 1 {
            Some(NonZeroUsize::MIN)
        } else {
            self.threads
        } {
            solver.threads(threads);
        }
        if let Some(memory) = self.memory {
            solver.memory(memory.as_u64() / solvers as u64);
        }
    }
}

// Rows that the user forces or forbids. A doc comment would become each verb's description.
#[derive(Args)]
pub struct Pins {
    /// Only solutions with the row of this name; repeatable
    #[arg(long, value_name = "ROW")]
    force: Vec<String>,
    /// Only solutions without the rows of this name; repeatable
    #[arg(long, value_name = "ROW")]
    forbid: Vec<String>,
    /// As --force, by the row's number from 0
    #[arg(long, value_name = "N", value_delimiter = ',')]
    force_index: Vec<u32>,
    /// As --forbid, by the row's number from 0
    #[arg(long, value_name = "N", value_delimiter = ',')]
    forbid_index: Vec<u32>,
}

impl Pins {
    pub(super) fn is_empty(&self) -> bool {
        self.force.len() + self.forbid.len() + self.force_index.len() + self.forbid_index.len() == 0
    }

    pub(super) fn forced(&self, matrix: &Problem) -> Result<Vec<RowId>> {
        let mut rows = numbered(matrix, &self.force_index).about("--force-index")?;
        for name in &self.force {
            match named(matrix, name).about("--force")?[..] {
                [first, second, ..] => {
                    let clash = format!(
                        "rows {first} and {second} are both named {name:?}; use --force-index"
                    );
                    return Err(clash).about("--force");
                }
                ref row => rows.extend(row),
            }
        }
        Ok(rows)
    }

    pub(super) fn forbidden(&self, matrix: &Problem) -> Result<Vec<RowId>> {
        let mut rows = numbered(matrix, &self.forbid_index).about("--forbid-index")?;
        for name in &self.forbid {
            rows.extend(named(matrix, name).about("--forbid")?);
        }
        Ok(rows)
    }
}

fn named(matrix: &Problem, name: &str) -> std::result::Result<Vec<RowId>, String> {
    let rows: Vec<_> = matrix.rows_named(name).collect();
    if !rows.is_empty() {
        return Ok(rows);
    }
    Err(match matrix.rows().find_map(|row| row.name()) {
        Some(example) => format!("no row is named {name:?}; the first name is {example:?}"),
        None => "these rows have no names; give numbers to --force-index or --forbid-index".into(),
    })
}

fn numbered(matrix: &Problem, numbers: &[u32]) -> std::result::Result<Vec<RowId>, String> {
    let count = matrix.row_count();
    let row = |&number: &u32| match RowId::new(number) {
        row if row.index() < count => Ok(row),
        row => Err(format!(
            "there is no row {row}; rows are numbered from 0, and the matrix has {count}"
        )),
    };
    numbers.iter().map(row).collect()
}
