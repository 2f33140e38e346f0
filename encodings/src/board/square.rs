//! Squares, named as in chess.

use std::fmt;
use std::str::FromStr;

use super::is_number;
use crate::{Notation, PuzzleError};

/// A square such as `a1`, which is the bottom left one. Files go on `z`, `aa`, `ab`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column, from 0 at the left.
    pub file: u32,
    /// The row, from 0 at the bottom.
    pub rank: u32,
}

impl Square {
    pub(crate) fn file_name(self) -> String {
        let letter = char::from(b'a' + (self.file % 26) as u8);
        let mut name = match (self.file / 26).checked_sub(1) {
            Some(file) => Self { file, ..self }.file_name(),
            None => String::new(),
        };
        name.push(letter);
        name
    }

    fn parse(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        let file = letters.bytes().try_fold(0_u32, |file, letter| {
            file.checked_mul(26)?
                .checked_add(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
        })?;
        let rank: u32 = digits.parse().ok().filter(|_| is_number(digits))?;
        Some(Self {
            file: file.checked_sub(1)?,
            rank: rank.checked_sub(1)?,
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_name(), u64::from(self.rank) + 1)
    }
}

impl FromStr for Square {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Self::parse(text.trim()).ok_or_else(|| PuzzleError::syntax(text, Notation::Square))
    }
}
