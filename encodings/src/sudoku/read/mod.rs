//! Reads Sudokus in the layouts that people keep them in.
//!
//! A file is a list of [`records`], usually its lines. The first ones vote on a [`Dialect`]: the
//! side and the symbols. Each record is then a whole puzzle, a row, a title or a fault, and this
//! module stacks the rows into grids.

mod cut;
mod dialect;
mod line;
mod records;
mod survey;
mod tally;

pub(super) use cut::words;
pub(super) use records::is_comment;

use super::Symbols;
use crate::{LineError, LineFault, PuzzleError};
use dialect::Dialect;
use line::Line;

/// The puzzles of a file, in order.
#[derive(Clone, Debug)]
pub(super) struct Puzzles {
    cells: usize,
    /// The cells of all well-formed puzzles; 0 is empty.
    values: Vec<u8>,
    /// Each puzzle's line and where its values start.
    entries: Vec<Result<(usize, usize), Box<LineError>>>,
}

impl Puzzles {
    pub(super) fn count(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn get(&self, index: usize) -> Result<(usize, &[u8]), LineError> {
        let (line, start) = self.entries[index].clone().map_err(|error| *error)?;
        Ok((line, &self.values[start..start + self.cells]))
    }

    fn push(&mut self, line: usize, values: &[u8]) {
        self.entries.push(Ok((line, self.values.len())));
        self.values.extend_from_slice(values);
    }

    fn push_fault(&mut self, error: LineError) {
        self.entries.push(Err(Box::new(error)));
    }
}

pub(super) fn read(
    text: &str,
    side: Option<usize>,
    symbols: Option<&Symbols>,
) -> Result<(Dialect, Puzzles), PuzzleError> {
    let dialect = survey::survey(records::records(text), side, symbols)?;
    let puzzles = Puzzles {
        cells: dialect.side * dialect.side,
        values: Vec::new(),
        entries: Vec::new(),
    };
    let mut stack = Stack {
        side: dialect.side,
        puzzles,
        rows: Vec::new(),
        values: Vec::new(),
        settled: 0,
    };
    let mut values = Vec::new();
    let (mut has_titles, mut after_blank) = (false, false);
    for (number, text) in records::records(text) {
        let at_top = stack.puzzles.entries.is_empty() && stack.rows.is_empty();
        let line = dialect.classify(text, &mut values);
        let is_blank = line == Line::Blank;
        match line {
            Line::Blank => stack.end_paragraph(),
            Line::Ruling => {}
            Line::Row => stack.push_row(number, None, &values),
            Line::Whole => {
                stack.end_grids();
                stack.puzzles.push(number, &values);
            }
            // Among one-line puzzles, stray words are more likely a damaged puzzle than a title.
            Line::Title(_)
                if at_top
                    || !dialect.one_line
                    || has_titles
                    || after_blank
                    || text.ends_with(':') =>
            {
                has_titles |= at_top && line::is_heading(text);
                stack.end_grids();
            }
            Line::Short(_) if at_top && line::is_count(text) => {}
            Line::Short(_)
                if !dialect.one_line && stack.rows.len().is_multiple_of(dialect.side) =>
            {
                stack.end_grids()
            }
            Line::Short(fault) | Line::Fault(fault) if !dialect.one_line => {
                stack.push_row(number, Some(fault), &[])
            }
            Line::Title(fault) | Line::Short(fault) | Line::Fault(fault) => {
                stack.end_grids();
                stack.puzzles.push_fault(fault.at(number));
            }
        }
        after_blank = is_blank;
    }
    stack.end_grids();
    match stack.puzzles.count() {
        0 => Err(PuzzleError::NothingFound("Sudoku")),
        _ => Ok((dialect, stack.puzzles)),
    }
}

/// Rows that wait to become grids. A blank line may separate bands as well as grids, so a
/// paragraph joins the rows before it if there is room.
struct Stack {
    side: usize,
    puzzles: Puzzles,
    /// Each row's line, and its fault if it has one.
    rows: Vec<(usize, Option<LineFault>)>,
    values: Vec<u8>,
    /// How many of the rows are from earlier paragraphs.
    settled: usize,
}

impl Stack {
    fn push_row(&mut self, line: usize, fault: Option<LineFault>, values: &[u8]) {
        if self.settled > 0 && self.rows.len() == self.side {
            self.emit(self.settled);
        }
        self.rows.push((line, fault));
        self.values.extend_from_slice(values);
        self.values.resize(self.rows.len() * self.side, 0);
    }

    fn end_paragraph(&mut self) {
        self.settled = self.rows.len();
        if self.settled >= self.side {
            self.end_grids();
        }
    }

    #[inline]
    fn end_grids(&mut self) {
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
