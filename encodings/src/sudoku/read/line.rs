//! Says what one line is, once the file's dialect is known.

use super::cut::{characters, fields, is_ruling, is_separator, joined_rows, words};
use super::dialect::Dialect;
use super::title::{is_count, is_date};
use crate::LineFault;
use crate::board::is_number;

/// How many words are tried as the puzzle before a line is taken apart.
const LEADING_WORDS: usize = 6;

/// A line that is no puzzle carries the fault to report if its place rules a title out.
#[derive(PartialEq)]
pub(super) enum Line {
    Blank,
    Ruling,
    Row,
    Whole,
    /// Words rather than cells.
    Title(LineFault),
    /// So few cells that it may be a puzzle's number.
    Short(LineFault),
    Fault(LineFault),
}

impl Dialect {
    /// Leaves the cells of a row or a whole puzzle in `values`.
    #[inline]
    pub(super) fn classify(&self, line: &str, values: &mut Vec<u8>) -> Line {
        // Nearly every line of a large file is a puzzle, at most behind an id or two.
        let mut text = line;
        for _ in 0..LEADING_WORDS {
            let Some((puzzle, rest)) = text.split_at_checked(self.side * self.side) else {
                break;
            };
            if rest.chars().next().is_none_or(is_separator)
                && self.read_unsolved(puzzle.as_bytes(), values)
            {
                return self.whole(rest, values);
            }
            text = text.split_once(is_separator).map_or("", |(_, rest)| rest);
        }
        self.classify_slowly(line, values)
    }

    #[inline]
    fn whole(&self, beside: &str, givens: &[u8]) -> Line {
        match beside.len() > givens.len() && self.has_other_puzzle(beside, givens) {
            true => Line::Fault(LineFault::SecondPuzzle),
            false => Line::Whole,
        }
    }

    /// Whether a word is an unsolved puzzle, and not these givens with more filled in.
    fn has_other_puzzle(&self, text: &str, givens: &[u8]) -> bool {
        let is_other = |word: &str| {
            let cells = || characters(word).map(|cell| self.value(cell));
            word.chars().count() == givens.len()
                && cells().all(|value| value.is_some())
                && cells()
                    .zip(givens)
                    .any(|(value, &given)| given != 0 && value != Some(given))
        };
        // The usual neighbour is the solution, which has no empty cell.
        let is_unsolved = |text: &str| self.blank_count(text.as_bytes()) > self.side / 2;
        is_unsolved(text) && words(text).any(|word| is_unsolved(word) && is_other(word))
    }

    fn classify_slowly(&self, line: &str, values: &mut Vec<u8>) -> Line {
        let cells = self.cells(line);
        values.clear();
        values.extend(cells.iter().map_while(|cell| self.value(cell)));
        let is_bare = words(line).next().is_none();
        let fault = match cells.get(values.len()) {
            _ if is_bare && self.marks_blanks => {
                return if is_ruling(line) {
                    Line::Ruling
                } else {
                    Line::Blank
                };
            }
            None if cells.len() == self.side * self.side => return self.whole(line, values),
            // Where dashes are empty cells, only its length tells a row from a ruling.
            None if cells.len() == self.side => return Line::Row,
            _ if is_ruling(line) => return Line::Ruling,
            _ if is_bare && (self.one_line || cells.is_empty()) => return Line::Blank,
            Some(&cell) => LineFault::UnknownSymbol(cell.chars().take(20).collect()),
            None => {
                let expected = if self.one_line || cells.len() > 3 * self.side {
                    self.side * self.side
                } else {
                    self.side
                };
                LineFault::CellCount {
                    found: cells.len(),
                    expected,
                }
            }
        };
        let dots = cells.iter().filter(|&&cell| cell == ".").count();
        if is_date(line) || self.is_wordy(line, &cells) && !self.is_damaged(line, &cells, dots) {
            Line::Title(fault)
        } else if cells.len() < self.side / 2 && dots < 2
            || is_count(line) && !is_near(cells.len(), self.side)
        {
            Line::Short(fault)
        } else {
            Line::Fault(fault)
        }
    }

    /// The cut that gives a row or a puzzle, or else the one that best explains the fault.
    fn cells<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let (side, area) = (self.side, self.side * self.side);
        let fits = |count| count == side || count == area;
        if let Some(cells) = joined_rows(line).filter(|cells| {
            cells.len() == area && cells.iter().all(|cell| self.value(cell).is_some())
        }) {
            return cells;
        }
        if self.symbols.are_characters()
            && let Some(word) = self.puzzle_word(line)
        {
            return characters(word).collect();
        }
        let spaced = self.before_note(words(line), |word| self.value(word).is_some(), |_| 1);
        if let Some(mut fields) = fields(line) {
            // What stands in the margin is a title or a fault.
            if fields
                .iter()
                .take(self.margins.left)
                .any(|field| !field.is_empty())
            {
                return fields;
            }
            fields.drain(..self.margins.left.min(fields.len()));
            while !fits(fields.len()) && fields.len() > side && fields.last() == Some(&"") {
                fields.pop();
            }
            // Tabs may be mere spacing.
            if fits(fields.len()) || line.contains([',', ';']) {
                return fields;
            }
        }
        if fits(spaced.len()) || !self.symbols.are_characters() {
            return spaced;
        }
        let is_cells = |word: &str| characters(word).all(|cell| self.value(cell).is_some());
        let packed = self.before_note(words(line), is_cells, |word| word.chars().count());
        packed.into_iter().flat_map(characters).collect()
    }

    /// The word that is, or nearly is, a puzzle. Others beside it are ids, ratings or the solution.
    fn puzzle_word<'t>(&self, line: &'t str) -> Option<&'t str> {
        let area = self.side * self.side;
        let candidates = words(line).filter(|word| is_near(word.chars().count(), area));
        candidates.min_by_key(|word| {
            let known = characters(word).filter_map(|cell| self.value(cell));
            (
                !is_near(known.clone().count(), area),
                known.min() != Some(0),
                word.chars().count() != area,
            )
        })
    }

    /// The words, less a note that follows a complete row or puzzle.
    fn before_note<'t>(
        &self,
        words: impl Iterator<Item = &'t str>,
        is_cells: impl Fn(&str) -> bool,
        size: impl Fn(&str) -> usize,
    ) -> Vec<&'t str> {
        let mut count = 0;
        let mut keeps = |word: &&str| {
            let is_complete = count == self.side || count == self.side * self.side;
            count += size(word);
            !is_complete || is_cells(word) || is_number(word)
        };
        words.take_while(&mut keeps).collect()
    }
}

pub(super) fn is_near(count: usize, expected: usize) -> bool {
    count.abs_diff(expected) <= expected / 4
}
