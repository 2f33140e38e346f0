//! Reads Sudokus in the layouts that people keep them in.
//!
//! A file is a list of [`records`], usually its lines. The first ones vote on a [`Dialect`]: the
//! side and the symbols. Each record is then a whole puzzle, a row, a title or a fault.

mod ballot;
mod cut;
mod dialect;
mod line;
mod margins;
mod pitfalls;
mod puzzles;
mod records;
mod stack;
mod survey;
mod tally;
mod title;

use std::mem;

pub(super) use cut::{characters, words};
pub(super) use puzzles::Puzzles;
pub(super) use records::is_comment;

use super::SudokuOptions;
use crate::{PuzzleError, lines};
use dialect::Dialect;
use line::Line;
use records::Layout;
use stack::{Row, Stack};

/// Whether the first lines of a file settle how the rest is read, line by line.
pub(super) fn is_settled(start: &str) -> bool {
    let start = &*lines::as_typed(start);
    Layout::of(start) == Layout::Lines && survey::has_full_sample(Layout::Lines.records(start))
}

#[derive(Debug)]
pub(super) struct Reader {
    pub(super) dialect: Dialect,
    layout: Layout,
    stack: Stack,
    /// The cells of the record at hand.
    values: Vec<u8>,
    pub(super) lines_read: usize,
    /// No puzzle has begun yet.
    at_top: bool,
    has_titles: bool,
    after_blank: bool,
}

impl Reader {
    /// Learns from the start of a file, which is still to be read.
    pub(super) fn new(start: &str, options: &SudokuOptions) -> Result<Self, PuzzleError> {
        let start = &*lines::as_typed(start);
        let layout = Layout::of(start);
        let (side, symbols) = (options.side()?, options.symbols.as_ref());
        let dialect = survey::survey(layout, start, side, symbols)?;
        Ok(Self {
            stack: Stack::new(dialect.side, dialect.margins),
            dialect,
            layout,
            values: Vec::new(),
            lines_read: 0,
            at_top: true,
            has_titles: false,
            after_blank: false,
        })
    }

    /// The puzzles that these next lines complete.
    pub(super) fn read(&mut self, text: &str, is_last: bool) -> Puzzles {
        let text = &*lines::as_typed(text);
        if self.layout == Layout::Lines {
            for (_, line) in lines::numbered(text) {
                self.lines_read += 1;
                // Where `#` is an empty cell, it starts no comment.
                if !is_comment(line) || line.starts_with('#') && self.dialect.value("#").is_some() {
                    self.add(self.lines_read, line);
                } else {
                    self.stack.skip(self.lines_read);
                }
            }
        } else {
            debug_assert!(is_last, "other layouts are read whole");
            for (number, record) in self.layout.records(text) {
                self.add(number, record);
            }
        }
        if is_last {
            self.stack.end_grids();
        }
        mem::take(&mut self.stack.puzzles)
    }

    fn add(&mut self, number: usize, text: &str) {
        let (stack, one_line) = (&mut self.stack, self.dialect.one_line);
        let line = self.dialect.classify(text, &mut self.values);
        let after_blank = mem::replace(&mut self.after_blank, line == Line::Blank);
        match line {
            Line::Blank => return stack.end_paragraph(),
            Line::Ruling => return,
            // Among one-line puzzles, stray words are more likely a damaged puzzle than a title.
            Line::Title(_)
                if self.at_top
                    || !one_line
                    || self.has_titles
                    || after_blank
                    || text.ends_with(':') =>
            {
                self.has_titles |= self.at_top && title::is_heading(text);
                stack.end_grids();
                return stack.skip(number);
            }
            Line::Short(_) if self.at_top && title::is_count(text) => return,
            Line::Short(_) if !one_line && stack.is_between_grids() => return stack.end_grids(),
            Line::Row if words(text).next().is_none() => stack.push_row(number, Row::Bare, &[]),
            Line::Row => stack.push_row(number, Row::Cells, &self.values),
            Line::Short(fault) | Line::Fault(fault) if !one_line => {
                stack.push_row(number, Row::Fault(fault), &[])
            }
            Line::Whole => {
                stack.end_grids();
                stack.puzzles.push(number, &self.values);
            }
            Line::Title(fault) | Line::Short(fault) | Line::Fault(fault) => {
                stack.end_grids();
                stack.puzzles.push_fault(fault.at(number));
            }
        }
        self.at_top = false;
    }
}
