//! Stacks rows into grids.

use super::Puzzles;
use super::margins::{Margins, grid_tops};
use crate::{LineError, LineFault};

#[derive(Debug, PartialEq)]
pub(super) enum Row {
    Cells,
    /// Only delimiters: empty cells, or a margin.
    Bare,
    Fault(LineFault),
}

/// Rows that wait to become grids. A blank line may separate bands as well as grids, so a
/// paragraph joins the rows before it if there is room.
#[derive(Debug)]
pub(super) struct Stack {
    side: usize,
    margins: Margins,
    pub(super) puzzles: Puzzles,
    /// Each with its line.
    rows: Vec<(usize, Row)>,
    values: Vec<u8>,
    /// How many of the rows are from earlier paragraphs.
    settled: usize,
    /// The line of the last title or comment before the rows.
    title: Option<usize>,
}

impl Stack {
    pub(super) fn new(side: usize, margins: Margins) -> Self {
        Self {
            side,
            margins,
            puzzles: Puzzles::default(),
            rows: Vec::new(),
            values: Vec::new(),
            settled: 0,
            title: None,
        }
    }

    pub(super) fn is_between_grids(&self) -> bool {
        self.rows.len().is_multiple_of(self.side)
    }

    pub(super) fn push_row(&mut self, line: usize, row: Row, values: &[u8]) {
        if self.settled > 0 && self.rows.len() == self.side {
            self.emit(self.settled);
        }
        self.rows.push((line, row));
        self.values.extend_from_slice(values);
        self.values.resize(self.rows.len() * self.side, 0);
    }

    /// Notes a title or comment, which may be a damaged first row.
    pub(super) fn skip(&mut self, line: usize) {
        if self.rows.is_empty() {
            self.title = Some(line);
        }
    }

    pub(super) fn end_paragraph(&mut self) {
        self.settled = self.rows.len();
        if self.settled >= self.side {
            self.end_grids();
        }
    }

    #[inline]
    pub(super) fn end_grids(&mut self) {
        if !self.rows.is_empty() {
            self.emit(self.rows.len());
        }
    }

    /// Turns the first rows into grids. If they do not divide evenly, there is no telling which
    /// grid is off, so they are one malformed puzzle.
    fn emit(&mut self, count: usize) {
        let (side, rows) = (self.side, &self.rows[..count]);
        let first_fault = |rows: &[(usize, Row)]| {
            rows.iter().find_map(|(line, row)| match row {
                Row::Fault(fault) => Some(fault.clone().at(*line)),
                _ => None,
            })
        };
        let is_inked = Vec::from_iter(rows.iter().map(|(_, row)| *row != Row::Bare));
        match grid_tops(&is_inked, side, self.margins) {
            Ok(tops) => {
                for top in tops {
                    let values = &self.values[top * side..][..side * side];
                    match first_fault(&rows[top..top + side]) {
                        Some(error) => self.puzzles.push_fault(error),
                        None => self.puzzles.push(rows[top].0, values),
                    }
                }
            }
            Err(fault) => {
                let error = first_fault(rows).unwrap_or(self.blame(fault, rows[0].0));
                self.puzzles.push_fault(error);
            }
        }
        self.rows.drain(..count);
        self.values.drain(..count * side);
        self.settled = 0;
    }

    /// Blames the rows that start at this line, and a title right above if they are one short.
    fn blame(&self, fault: LineFault, line: usize) -> LineError {
        match (fault, self.title) {
            (LineFault::RowCount { found, expected }, Some(title))
                if title + 1 == line && (found + 1).is_multiple_of(expected) =>
            {
                LineFault::RowCountBelowTitle {
                    found,
                    expected,
                    title,
                }
            }
            (fault, _) => fault,
        }
        .at(line)
    }
}
