//! Chooses how solutions are shown: as text or JSON, and as pictures.

use std::borrow::Cow;
use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use pavane::{Problem, RowId};
use pavane_encodings::{Grid, Ink};

use super::gallery::Gallery;
use super::rows::RowWriter;
use super::solution::{Caption, Shown, Verdict};
use super::{Record, append};
use crate::failure::{Failure, Result};
use crate::input::{Input, ProblemFlags, Task};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct PrintFlags {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Also draw a puzzle's solutions, up to 100 of them
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl PrintFlags {
    /// Runs `work` with a printer, then saves the pictures, also if the work was cut short.
    pub fn with_printer(
        &self,
        problem: &ProblemFlags,
        input: &Input,
        work: impl FnOnce(&Printer) -> Result,
    ) -> Result {
        if let Some(path) = &self.svg {
            input.require_puzzle("--svg")?;
            problem.protect_inputs("--svg", path)?;
            if path.as_os_str() == "-" {
                return Err(Failure::refused(
                    "--svg needs a file, as standard output has the solutions",
                ));
            }
        }
        // Rows that cannot be numbered are refused now, not after the search.
        if self.json
            && let Input::Puzzle(puzzle) = input
            && let Err(error) = puzzle.matrix_rows(&[])
            && puzzle.obstacle().is_none()
        {
            return Err(error.into());
        }
        let wants_color = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let ink = if wants_color && io::stdout().is_terminal() {
            Ink::Color
        } else {
            Ink::Plain
        };
        let printer = Printer {
            json: self.json,
            ink,
            writer: RowWriter::default(),
            gallery: self.svg.clone().map(Gallery::new),
        };
        let outcome = work(&printer);
        printer.gallery.map_or(Ok(()), Gallery::save).and(outcome)
    }
}

pub struct Printer {
    pub json: bool,
    ink: Ink,
    writer: RowWriter,
    gallery: Option<Gallery>,
}

impl Printer {
    /// Appends a solution that the task's solver found.
    pub fn found(
        &self,
        task: &Task,
        solution: &[RowId],
        caption: Caption,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let puzzle = task.searched_puzzle();
        // Text shows only a puzzle's grid, so its public row numbers are not worked out.
        let rows = match puzzle.filter(|_| self.json) {
            Some(puzzle) => puzzle.matrix_rows(solution)?,
            None => solution.into(),
        };
        let matrix = matches!(rows, Cow::Borrowed(_)).then(|| task.model());
        let grid = match task {
            Task::Encoded(..) => task.decode(solution).map_err(Failure::refused)?,
            _ => puzzle.map(|puzzle| puzzle.grid(solution)),
        };
        self.show(task, &rows, matrix, grid, caption, out)
    }

    /// Appends rows of `encode`. `matrix` has their names and costs, if it is at hand.
    pub fn show(
        &self,
        task: &Task,
        rows: &[RowId],
        matrix: Option<&Problem>,
        grid: Option<Grid>,
        caption: Caption,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let shown = Shown {
            task,
            rows,
            matrix,
            grid,
            caption,
        };
        if let (Some(gallery), Some((puzzle, grid))) = (&self.gallery, shown.board()) {
            gallery.add(task.index().unwrap_or(0), || puzzle.picture(grid));
        }
        if self.json {
            shown.write_json(&self.writer, out)
        } else {
            shown.write_text(&self.writer, self.ink, out)
        }
    }
}

/// Appends the line that keeps the place of a Sudoku with no grid to show.
pub fn write_verdict(puzzle: usize, verdict: Verdict, json: bool, out: &mut Vec<u8>) {
    if json {
        Record::new(out)
            .field("puzzle", puzzle)
            .field("status", verdict)
            .end();
    } else {
        append!(out, "{}\n", verdict.word());
    }
}
