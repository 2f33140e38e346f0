//! Tells the lines that may be skipped from puzzles that are damaged.

use std::collections::BTreeSet;

use super::cut::{characters, words};
use super::dialect::Dialect;
use super::line::is_near;
use crate::board::is_number;

/// No word of a title is this long with only two kinds of letter.
const LONG_WORD: usize = 12;

impl Dialect {
    /// Whether a line that is neither a row nor a puzzle reads like words, not like damaged cells.
    pub(super) fn is_wordy(&self, line: &str, cells: &[&str]) -> bool {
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
        let is_name = |cell: &&str| is_letter(cell) && cell.len() > 1 && self.value(cell).is_none();
        cells.len() > 1 && cells.iter().all(is_name)
            || has_words && (known < self.side * self.side * 3 / 4 || foreign_letters > known)
    }

    /// Whether a line has the shape of cells, whatever letters are among them.
    pub(super) fn is_damaged(&self, line: &str, cells: &[&str], dots: usize) -> bool {
        let is_row = cells.len() == self.side;
        let is_dotted =
            3 * dots >= cells.len() && (is_row || is_near(cells.len(), self.side * self.side));
        let has_one_stray = is_row
            && self.kinds_of_stray(cells.iter().copied()) == 1
            && cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
        let is_run_of_cells = |word: &str| {
            word.len() >= LONG_WORD.max(self.side * self.side / 4)
                && self.kinds_of_stray(characters(word)) <= 2
                && characters(word).any(|cell| self.value(cell) > Some(0))
                && word.contains(char::is_alphabetic)
        };
        is_dotted || has_one_stray || self.one_line && words(line).any(is_run_of_cells)
    }

    fn kinds_of_stray<'t>(&self, cells: impl Iterator<Item = &'t str>) -> usize {
        let strays = cells.filter(|cell| self.value(cell).is_none());
        BTreeSet::from_iter(strays).len()
    }
}

/// Such as `2024-01-31` or `31.1.2024`.
pub(super) fn is_date(line: &str) -> bool {
    let parts: Vec<&str> = line.trim().splitn(4, ['-', '.', '/']).collect();
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_day = |part: &str| part.len() <= 2;
    matches!(parts[..], [a, b, c] if is_day(b) && (is_year(a) && is_day(c) || is_day(a) && is_year(c)))
        && parts.into_iter().all(is_number)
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
