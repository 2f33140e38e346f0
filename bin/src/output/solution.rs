//! One solution as text or JSON.

use pavane::{Cost, Count, Problem, RowId};
use pavane_encodings::{Encoding, Grid, Ink};
use serde::{Deserialize, Serialize};

use super::rows::RowWriter;
use super::{Record, append};
use crate::failure::{Failure, Result};
use crate::input::Task;

/// How many solutions a Sudoku has.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Unique,
    Multiple,
    None,
    Invalid,
}

impl Verdict {
    pub fn of(solutions: &Count) -> Self {
        match solutions.to_u64() {
            Some(0) => Self::None,
            Some(1) => Self::Unique,
            _ => Self::Multiple,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Invalid => "invalid",
        }
    }
}

/// What is said about a solution besides its rows.
#[derive(Clone, Copy)]
pub enum Caption {
    Alone,
    OneOfSeveral,
    Sudoku(Verdict),
    Cheapest(Standing),
}

/// How far `best` has got with a solution.
#[derive(Clone, Copy)]
pub struct Standing {
    pub cost: Cost,
    pub bound: Option<Cost>,
    pub proved: bool,
}

impl Standing {
    fn gap(self) -> String {
        let Some(bound) = self.bound else {
            return String::new();
        };
        let [high, low] = [self.cost, bound].map(Cost::to_f64);
        let scale = high.abs().max(low.abs()).max(f64::MIN_POSITIVE);
        format!("; bound {bound}, gap {:.2}%", 100.0 * (high - low) / scale)
    }
}

/// A solution that is ready to be shown.
pub(super) struct Shown<'a> {
    pub task: &'a Task<'a>,
    pub rows: &'a [RowId],
    /// The matrix that has these rows, for their names and costs, if it is at hand.
    pub matrix: Option<&'a Problem>,
    pub grid: Option<Grid>,
    pub caption: Caption,
}

impl Shown<'_> {
    pub fn board(&self) -> Option<(&dyn Encoding, &Grid)> {
        self.task.puzzle().zip(self.grid.as_ref())
    }

    pub fn write_json(&self, writer: &RowWriter, out: &mut Vec<u8>) -> Result<()> {
        let cost = self.cost()?;
        let mut record = Record::new(out).optional("puzzle", self.task.index());
        if let Caption::Sudoku(verdict) = self.caption {
            record = record.field("status", verdict);
        }
        record = record.raw("rows", |out| writer.numbers(self.matrix, self.rows, out));
        if let Some(matrix) = self.matrix.filter(|matrix| matrix.has_row_names()) {
            record = record.raw("names", |out| writer.names(matrix, self.rows, out));
        }
        if cost.is_some() {
            record = record.exact("cost", cost);
        }
        if let Caption::Cheapest(Standing { bound, proved, .. }) = self.caption {
            record = record.field("proved", proved).exact("bound", bound);
        }
        if let Some((puzzle, grid)) = self.board() {
            record = record.raw("grid", |out| puzzle.write_json(grid, out));
        }
        record.end();
        Ok(())
    }

    pub fn write_text(&self, writer: &RowWriter, ink: Ink, out: &mut Vec<u8>) -> Result<()> {
        if let Task::Sudoku {
            sudoku,
            index,
            file: Some(_),
        } = self.task
            && let Some(grid) = &self.grid
        {
            sudoku.write_line(grid, out);
            match self.caption {
                Caption::Sudoku(verdict) => append!(out, " {}\n", verdict.word()),
                _ => append!(out, " puzzle {index}\n"),
            }
            return Ok(());
        }
        let cost = self.cost()?;
        match self.board() {
            Some((puzzle, grid)) => puzzle.write_text(grid, ink, out),
            None if self.rows.is_empty() => append!(out, "(no rows)\n"),
            None => writer.lines(self.task.model(), self.rows, out),
        }
        match (self.caption, cost) {
            (Caption::Cheapest(standing), Some(cost)) if !standing.proved => {
                append!(out, "cost {cost} (not proved{})\n", standing.gap());
            }
            (Caption::Sudoku(verdict), _) => append!(out, "{}\n", verdict.word()),
            (_, Some(cost)) => append!(out, "cost {cost}\n"),
            (_, None) => {}
        }
        if matches!(self.caption, Caption::OneOfSeveral) {
            out.push(b'\n');
        }
        Ok(())
    }

    fn cost(&self) -> Result<Option<Cost>> {
        if let Caption::Cheapest(Standing { cost, .. }) = self.caption {
            return Ok(Some(cost));
        }
        let total = |matrix: &Problem| {
            matrix
                .cost(self.rows)
                .ok_or_else(|| Failure::refused("a solution's total cost is out of range"))
        };
        self.matrix
            .filter(|matrix| matrix.has_costs())
            .map(total)
            .transpose()
    }
}
