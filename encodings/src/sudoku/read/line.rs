//! Says what one line is, once the file's dialect is known.

use super::cut::{characters, fields, is_ruling, is_separator, words};
use super::dialect::Dialect;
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
                return Line::Whole;
            }
            text = text.split_once(is_separator).map_or("", |(_, rest)| rest);
        }
        self.classify_slowly(line, values)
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
            None if cells.len() == self.side * self.side => return Line::Whole,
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
        let strays = cells.iter().filter(|cell| self.value(cell).is_none());
        let is_damaged_row = cells.len() == self.side
            && strays.count() == 1
            && cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
        if self.is_wordy(line) && !is_damaged_row {
            Line::Title(fault)
        } else if cells.len() < self.side / 2 || is_count(line) && !is_near(cells.len(), self.side)
        {
            Line::Short(fault)
        } else {
            Line::Fault(fault)
        }
    }

    /// Whether a line that is neither a row nor a puzzle reads like words, not like damaged cells.
    fn is_wordy(&self, line: &str) -> bool {
        let marks = || words(line).flat_map(characters);
        let is_letter = |mark: &&str| mark.starts_with(char::is_alphabetic);
        let known = marks().filter(|mark| self.value(mark).is_some()).count();
        let foreign_letters = marks()
            .filter(is_letter)
            .filter(|letter| self.value(letter).is_none())
            .count();
        let mut start = line.trim_start().chars();
        let is_capitalized = start.next().is_some_and(char::is_uppercase)
            && start.next().is_some_and(char::is_lowercase);
        let has_words =
            foreign_letters >= 2 || is_capitalized || marks().all(|mark| is_letter(&mark));
        has_words && (known < self.side * self.side * 3 / 4 || foreign_letters > known)
    }

    /// The cut that gives a row or a puzzle, or else the one that best explains the fault.
    fn cells<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let (side, area) = (self.side, self.side * self.side);
        let fits = |count| count == side || count == area;
        if self.symbols.are_characters()
            && let Some(word) = self.puzzle_word(line)
        {
            return characters(word).collect();
        }
        let spaced = self.before_note(words(line), |word| self.value(word).is_some(), |_| 1);
        if let Some(mut fields) = fields(line) {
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

fn is_near(count: usize, expected: usize) -> bool {
    count.abs_diff(expected) <= expected / 4
}

/// Whether a line may be the number of puzzles that follow.
pub(super) fn is_count(line: &str) -> bool {
    let line = line.trim();
    is_number(line) && line.len() < 9 && !line.starts_with('0')
}

/// Whether a title heads puzzles, and is not the header of a table.
pub(super) fn is_heading(line: &str) -> bool {
    !line.contains([',', ';', '\t'])
}
