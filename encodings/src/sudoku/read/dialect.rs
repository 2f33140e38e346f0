//! How one file writes its cells.

use std::sync::LazyLock;

use super::margins::Margins;
use crate::Limit;
use crate::sudoku::{BoxShape, Symbols};

/// These mean an empty cell in any file, unless they are symbols.
pub(super) const BLANKS: [&str; 6] = ["", ".", "_", "*", "null", "None"];

/// Stands for a byte that is no cell. It is the only value with the top bit set.
const FOREIGN: u8 = 0x80;

#[derive(Debug)]
pub(in crate::sudoku) struct Dialect {
    pub(super) side: usize,
    pub(in crate::sudoku) symbols: Symbols,
    /// The boxes that bars in the file show.
    pub(in crate::sudoku) boxes: Option<BoxShape>,
    /// Most lines are whole puzzles, not rows.
    pub(super) one_line: bool,
    /// Empty cells are written out, so a line of bare delimiters is no row.
    pub(super) marks_blanks: bool,
    pub(super) margins: Margins,
    /// This file's other marks for an empty cell.
    blanks: Vec<String>,
    /// The value of each one-byte cell.
    table: [u8; 256],
}

impl Dialect {
    pub(super) fn new(symbols: Symbols, blanks: Vec<String>) -> Self {
        let mut dialect = Self {
            side: symbols.side(),
            symbols,
            boxes: None,
            one_line: false,
            marks_blanks: false,
            margins: Margins::default(),
            blanks,
            table: [FOREIGN; 256],
        };
        for byte in 0..0x80 {
            dialect.table[usize::from(byte)] = dialect
                .look_up(char::from(byte).encode_utf8(&mut [0; 4]))
                .unwrap_or(FOREIGN);
        }
        dialect
    }

    /// The value of a cell, which is 0 if it is empty.
    pub(super) fn value(&self, cell: &str) -> Option<u8> {
        match cell.as_bytes() {
            &[byte] => Some(self.table[usize::from(byte)]).filter(|&value| value != FOREIGN),
            _ => self.look_up(plain_number(cell)),
        }
    }

    fn look_up(&self, cell: &str) -> Option<u8> {
        let mut blanks = BLANKS
            .into_iter()
            .chain(self.blanks.iter().map(String::as_str));
        self.symbols.value(cell).or_else(|| {
            blanks
                .any(|blank| blank.eq_ignore_ascii_case(cell))
                .then_some(0)
        })
    }

    /// How many of the bytes would be an empty cell.
    pub(super) fn blank_count(&self, bytes: &[u8]) -> usize {
        bytes
            .iter()
            .filter(|&&byte| self.table[usize::from(byte)] == 0)
            .count()
    }

    /// Reads cells of one byte each without a branch, and says whether all were cells and one was empty.
    #[inline]
    pub(super) fn read_unsolved(&self, bytes: &[u8], values: &mut Vec<u8>) -> bool {
        values.clear();
        values.extend(bytes.iter().map(|&byte| self.table[usize::from(byte)]));
        values.iter().fold(0, |all, value| all | value) < FOREIGN && values.contains(&0)
    }
}

/// `07`, `7.`, `7.0` and `7.0e+00` as `7`, and anything else as it is.
pub(super) fn plain_number(cell: &str) -> &str {
    static NUMBERS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..=Limit::Symbols.most()).map(|n| n.to_string()).collect());
    let is_spelt_out = matches!(
        cell.as_bytes(),
        [b'0', b'0'..=b'9']
            | [b'0'..=b'9', b'.']
            | [b'1'..=b'9', b'0'..=b'9', b'.']
            | [b'0'..=b'9', .., b'.', b'0']
            | [b'0'..=b'9', .., b'+', b'0', b'0' | b'1']
    );
    let number = is_spelt_out.then(|| cell.parse::<f64>().ok()).flatten();
    let whole = number.filter(|number| number.fract() == 0.0);
    whole
        .and_then(|number| NUMBERS.get(number as usize))
        .map_or(cell, String::as_str)
}
