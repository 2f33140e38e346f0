//! Stacks rows into grids.

use super::Puzzles;
use crate::LineFault;

/// Rows that wait to become grids. A blank line may separate bands as well as grids, so a
/// paragraph joins the rows before it if there is room.
#[derive(Debug)]
pub(super) struct Stack {
    side: usize,
    pub(super) puzzles: Puzzles,
    /// Each row's line, and its fault if it has one.
    rows: Vec<(usize, Option<LineFault>)>,
    values: Vec<u8>,
    /// How many of the rows are from earlier paragraphs.
    settled: usize,
}

impl Stack {
    pub(super) fn new(side: usize) -> Self {
        Self {
            side,
            puzzles: Puzzles::default(),
            rows: Vec::new(),
            values: Vec::new(),
            settled: 0,
        }
    }

    pub(super) fn is_between_grids(&self) -> bool {
        self.rows.len().is_multiple_of(self.side)
    }

    pub(super) fn push_row(&mut self, line: usize, fault: Option<LineFault>, values: &[u8]) {
        if self.settled > 0 && self.rows.len() == self.side {
            self.emit(self.settled);
        }
        self.rows.push((line, fault));
        self.values.extend_from_slice(values);
        self.values.resize(self.rows.len() * self.side, 0);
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
        let side = self.side;
        let height = if count.is_multiple_of(side) {
            side
        } else {
            count
        };
        for (rows, values) in self.rows[..count]
            .chunks(height)
            .zip(self.values.chunks(height * side))
        {
            let line = rows[0].0;
            match rows
                .iter()
                .find_map(|(line, fault)| Some(fault.clone()?.at(*line)))
            {
                Some(error) => self.puzzles.push_fault(error),
                None if height == side => self.puzzles.push(line, values),
                None => self.puzzles.push_fault(
                    LineFault::RowCount {
                        found: height,
                        expected: side,
                    }
                    .at(line),
                ),
            }
        }
        self.rows.drain(..count);
        self.values.drain(..count * side);
        self.settled = 0;
    }
}
