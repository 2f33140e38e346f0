//! Tells symbols from empty cells by how often each mark occurs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::dialect::{BLANKS, plain_number};
use crate::PuzzleError;
use crate::board::is_number;
use crate::sudoku::Symbols;

const ALPHANUMERIC: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) struct Tally {
    /// Marks are in upper case, and all the usual blanks count as `.`.
    counts: BTreeMap<String, usize>,
    cells: usize,
}

impl Tally {
    pub(super) fn new<'t>(cells: impl Iterator<Item = &'t str>) -> Self {
        let mut exact: BTreeMap<&str, usize> = BTreeMap::new();
        let mut by_byte = [("", 0); 256];
        for cell in cells {
            match *cell.as_bytes() {
                [byte] => by_byte[usize::from(byte)] = (cell, by_byte[usize::from(byte)].1 + 1),
                _ => *exact.entry(cell).or_default() += 1,
            }
        }
        exact.extend(by_byte.into_iter().filter(|&(_, count)| count > 0));
        let mut tally = Self {
            counts: BTreeMap::new(),
            cells: exact.values().sum(),
        };
        for (cell, count) in exact {
            let mark = if BLANKS.contains(&cell) {
                "."
            } else {
                plain_number(cell)
            };
            *tally.counts.entry(mark.to_uppercase()).or_default() += count;
        }
        tally
    }

    fn count(&self, mark: &str) -> usize {
        self.counts.get(mark).copied().unwrap_or(0)
    }

    /// A symbol fills at most one cell in `side`, so a much more frequent mark is an empty cell.
    /// In a file with no other blank, the rarer ones that people use are too.
    fn is_blank(&self, mark: &str, side: usize) -> bool {
        let is_frequent = self.count(mark) * side > 2 * self.cells && !is_number(mark);
        let is_customary = matches!(mark, "-" | "?") || (mark == "X" && side <= 16);
        matches!(mark, "." | "0")
            || is_frequent
            || (is_customary && self.count(".") + self.count("0") == 0)
    }

    /// The marks that mean an empty cell in this file, unless they are symbols.
    pub(super) fn blanks(&self, symbols: &Symbols) -> Vec<String> {
        let side = symbols.side();
        // Beside letters, a first 0 far down the file may be a symbol. It is reported, not guessed at.
        let zero = (side <= 9 || !symbols.are_characters()).then(|| "0".to_owned());
        self.counts
            .keys()
            .filter(|mark| self.is_blank(mark, side))
            .cloned()
            .chain(zero)
            .collect()
    }

    /// The other marks with their counts, most frequent first.
    pub(super) fn givens(&self, side: usize) -> Vec<(&str, usize)> {
        let marks = self
            .counts
            .iter()
            .map(|(mark, &count)| (mark.as_str(), count));
        let mut givens: Vec<_> = marks
            .filter(|(mark, _)| !self.is_blank(mark, side))
            .collect();
        givens.sort_by_key(|&(_, count)| Reverse(count));
        givens
    }

    /// The usual alphabet that explains the most givens, or else the marks themselves.
    pub(super) fn symbols(&self, side: usize, is_packed: bool) -> Result<Symbols, PuzzleError> {
        let givens = self.givens(side);
        let explained = |symbols: &Symbols| -> usize {
            givens
                .iter()
                .filter(|(mark, _)| symbols.value(mark).is_some())
                .map(|&(_, count)| count)
                .sum()
        };
        let best = |first: usize, runs: &[usize]| {
            let numbers = Symbols::new(first..first + side);
            let runs = runs
                .iter()
                .filter_map(|&start| ALPHANUMERIC.get(start..start + side));
            let rivals = (!is_packed)
                .then(|| numbers.clone())
                .into_iter()
                .chain(runs.map(|run| Symbols::new(run.chars())));
            rivals
                .min_by_key(|rival| Reverse(explained(rival)))
                .unwrap_or(numbers)
        };
        let (from_one, from_zero) = (best(1, &[1, 10]), best(0, &[0]));
        let total: usize = givens.iter().map(|&(_, count)| count).sum();

        // Zero is a symbol if it is as rare as one and the last symbol is absent, or if 36
        // characters need it. Small puzzles hardly ever count from zero, so there it is not assumed.
        let is_rare = (1..=self.cells / side).contains(&self.count("0"));
        let may_be_symbol = is_rare && explained(&from_zero) >= explained(&from_one);
        if may_be_symbol && side <= 9 && self.count(".") > 0 {
            return Err(PuzzleError::AmbiguousZero);
        }
        let is_needed = (is_packed && !from_one.are_characters())
            || explained(&from_zero) > explained(&from_one);
        let usual = if side > 9 && (may_be_symbol || is_needed) {
            from_zero
        } else {
            from_one
        };
        if 2 * explained(&usual) >= total {
            return Ok(usual);
        }
        let mut marks: Vec<&str> = givens.iter().map(|&(mark, _)| mark).collect();
        marks.sort_unstable();
        match marks.len() {
            found if found == side => Ok(Symbols::new(marks)),
            found => Err(PuzzleError::AmbiguousSymbols { side, found }),
        }
    }
}
