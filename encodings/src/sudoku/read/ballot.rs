//! A record as it looks before the file's dialect is known.

use std::collections::BTreeMap;

use super::cut::{characters, fields, joined_rows, words};
use super::dialect::{BLANKS, plain_number};
use crate::Limit;
use crate::sudoku::BoxShape;

pub(super) const WIDEST_ROW: usize = Limit::Symbols.most();

/// A record, cut in the way that suits it best.
pub(super) struct Ballot<'t> {
    pub(super) line: usize,
    pub(super) text: &'t str,
    pub(super) cells: Vec<&'t str>,
    /// The cells are characters with nothing between them.
    pub(super) is_packed: bool,
}

impl<'t> Ballot<'t> {
    pub(super) fn cut(line: usize, text: &'t str, side: Option<usize>) -> Self {
        let is_whole =
            |cells: usize| side.map_or(whole_side(cells).is_some(), |side| cells == side * side);
        let whole = words(text).filter(|word| is_whole(word.chars().count()));
        let packed = match whole.max_by_key(|word| (word.len(), word.contains(['.', '0']))) {
            Some(word) => Some(characters(word).collect()),
            None => joined_rows(text).filter(|cells| cells.iter().any(|&cell| is_blank(cell))),
        };
        let (cells, is_packed) = match packed {
            Some(cells) => (cells, true),
            None => match separate_cells(text) {
                Some(cells) => (cells, false),
                None => (words(text).flat_map(characters).collect(), true),
            },
        };
        Self {
            line,
            text,
            cells,
            is_packed,
        }
    }

    pub(super) fn is_header(&self) -> bool {
        self.cells
            .iter()
            .filter(|cell| plain_number(cell).chars().count() > 4)
            .count()
            > 1
    }

    /// Whether tabs set the cells apart.
    pub(super) fn is_tabbed(&self) -> bool {
        !self.is_packed && self.text.split('\t').count() == self.cells.len()
    }

    /// Whether there is nothing between the delimiters.
    pub(super) fn is_bare(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }

    /// Whether an empty cell is written out.
    pub(super) fn marks_blanks(&self) -> bool {
        (self.cells.iter()).any(|cell| matches!(plain_number(cell), "0" | "."))
    }

    /// Whether this is a title in a spreadsheet: a word, or a short label that stands alone.
    pub(super) fn is_title(&self) -> bool {
        let letters = |cell: &str| cell.matches(char::is_alphabetic).count();
        let marks = self.cells.iter().filter(|cell| !is_blank(cell));
        match Vec::from_iter(marks)[..] {
            [label] => letters(label) > 0 && label.chars().count() > 1,
            ref marks => marks.iter().any(|mark| letters(mark) > 3),
        }
    }

    /// Whether this is a title that a spreadsheet has filled up with empty fields.
    pub(super) fn is_padded_title(&self) -> bool {
        let is_padded = [",,", ";;", "\t\t"]
            .iter()
            .any(|end| self.text.ends_with(end));
        is_padded && (self.is_title() || self.is_prose())
    }

    pub(super) fn is_prose(&self) -> bool {
        let letters = self
            .cells
            .iter()
            .filter(|cell| cell.starts_with(char::is_alphabetic))
            .count();
        let empty = self
            .cells
            .iter()
            .filter(|cell| BLANKS.contains(cell))
            .count();
        letters * 3 > self.cells.len() && empty < 2
    }
}

/// Whether a mark is an empty cell in most files.
pub(super) fn is_blank(cell: &str) -> bool {
    cell == "0" || BLANKS.contains(&cell)
}

/// Whether this many cells are a row or a puzzle.
pub(super) fn is_width(cells: usize, side: Option<usize>) -> bool {
    match side {
        Some(side) => cells == side || cells == side * side,
        None => BoxShape::usual(cells).is_some() || whole_side(cells).is_some(),
    }
}

/// The side of a puzzle with this many cells.
pub(super) fn whole_side(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && BoxShape::usual(side).is_some()).then_some(side)
}

/// The cells, if delimiters or spaces stand between them.
fn separate_cells(text: &str) -> Option<Vec<&str>> {
    let is_value = |word: &str| {
        plain_number(word)
            .parse()
            .is_ok_and(|value: usize| value <= WIDEST_ROW)
    };
    let is_cell =
        |word: &&str| word.chars().count() == 1 || BLANKS.contains(word) || is_value(word);
    let spaced: Vec<&str> = words(text).take_while(is_cell).collect();
    fields(text).or((spaced.len() >= 4).then_some(spaced))
}

/// The most common number of cells. A wide line counts for more, and a line of words for little.
pub(super) fn elect<'b>(ballots: impl Iterator<Item = &'b Ballot<'b>>) -> Option<usize> {
    let mut votes = BTreeMap::new();
    for ballot in ballots {
        let width = ballot.cells.len();
        *votes.entry(width).or_insert(0) += if ballot.is_prose() {
            1
        } else {
            width.min(WIDEST_ROW)
        };
    }
    votes
        .into_iter()
        .max_by_key(|&(width, votes)| (votes, width == 81))
        .map(|(width, _)| width)
}
