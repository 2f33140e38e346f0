//! One solution as text or JSON.

use pavane::{Cost, Problem, RowId};
use pavane_encodings::{Encoding, Grid, Ink};
use serde::{Deserialize, Serialize, Serializer};

use super::{Record, append, harmless, rounded};
use crate::failure::{Failure, Result};
use crate::input::Task;

/// How many solutions a Sudoku has.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Unique,
    Multiple,
    None,
    Invalid,
}

impl Verdict {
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
    Cheapest {
        cost: Cost,
        bound: Option<Cost>,
        proved: bool,
    },
}

/// A solution that is ready to be shown.
pub struct Shown<'a> {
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

    pub fn write_json(&self, out: &mut Vec<u8>) -> Result<()> {
        let cost = self.cost()?;
        let names = self
            .matrix
            .filter(|matrix| matrix.has_row_names())
            .map(|matrix| Names(matrix, self.rows));
        let mut record = Record::new(out).optional("puzzle", self.task.index());
        if let Caption::Sudoku(verdict) = self.caption {
            record = record.field("status", verdict);
        }
        record = record.field("rows", self.rows).optional("names", names);
        if cost.is_some() {
            record = record.exact("cost", cost);
        }
        if let Caption::Cheapest { bound, proved, .. } = self.caption {
            record = record.field("proved", proved).exact("bound", bound);
        }
        if let Some((puzzle, grid)) = self.board() {
            record = record.raw("grid", |out| puzzle.write_json(grid, out));
        }
        record.end();
        Ok(())
    }

    pub fn write_text(&self, ink: Ink, out: &mut Vec<u8>) -> Result<()> {
        if let (
            Task::Sudoku {
                sudoku,
                index,
                is_alone: false,
            },
            Some(grid),
        ) = (self.task, &self.grid)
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
            None => self
                .rows
                .iter()
                .for_each(|&row| write_row(self.task.model(), row, out)),
        }
        match (self.caption, cost) {
            (
                Caption::Cheapest {
                    cost,
                    bound,
                    proved: false,
                },
                _,
            ) => {
                append!(out, "cost {cost} (not proved{})\n", gap(cost, bound));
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
        if let Caption::Cheapest { cost, .. } = self.caption {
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

/// A row's name, or else its number and its columns.
fn write_row(matrix: &Problem, id: RowId, out: &mut Vec<u8>) {
    let row = matrix.row(id);
    if let Some(name) = row.name() {
        out.extend_from_slice(harmless::text(name).as_bytes());
    } else {
        super::write_json(id, out);
        out.push(b':');
        for entry in row.entries() {
            out.push(b' ');
            out.extend_from_slice(harmless::text(&matrix.column_name(entry.column)).as_bytes());
            if let Some(color) = entry.color {
                append!(out, ":{}", harmless::text(matrix.color_name(color)));
            }
        }
    }
    out.push(b'\n');
}

fn gap(cost: Cost, bound: Option<Cost>) -> String {
    let Some(bound) = bound else {
        return String::new();
    };
    let [high, low] = [cost, bound].map(rounded::approximately);
    let scale = high.abs().max(low.abs()).max(f64::MIN_POSITIVE);
    format!("; bound {bound}, gap {:.2}%", 100.0 * (high - low) / scale)
}

/// The names of some rows, with `null` for a row that has none.
struct Names<'a>(&'a Problem, &'a [RowId]);

impl Serialize for Names<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&row| self.0.row(row).name()))
    }
}
