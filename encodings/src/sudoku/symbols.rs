//! What a Sudoku's values look like.

use std::str::FromStr;

use unicode_width::UnicodeWidthStr;

use super::read::{characters, words};
use pavane::harmless;

use crate::{Limit, Notation, PuzzleError};

/// The symbols for the values 1, 2, and so on. Parses from `ABCD` or `10,20,30,40`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    names: Vec<String>,
    /// The widest name, in terminal columns.
    width: usize,
    /// The names, if each is one byte.
    bytes: Option<Vec<u8>>,
}

impl Symbols {
    pub(super) fn new(names: impl IntoIterator<Item = impl ToString>) -> Self {
        let names: Vec<String> = names
            .into_iter()
            .map(|name| harmless::text(&name.to_string()).into_owned())
            .collect();
        let bytes = names
            .iter()
            .all(|name| name.len() == 1)
            .then(|| names.concat().into_bytes());
        Self {
            bytes,
            width: names.iter().map(|name| name.width()).max().unwrap_or(0),
            names,
        }
    }

    pub(super) fn side(&self) -> usize {
        self.names.len()
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn bytes(&self) -> Option<&[u8]> {
        self.bytes.as_deref()
    }

    /// Whether cells can be written without anything between them.
    pub(super) fn are_characters(&self) -> bool {
        self.names.iter().all(|name| name.chars().count() == 1)
    }

    /// The symbol of a value from 1.
    pub(super) fn name(&self, value: u32) -> &str {
        &self.names[value as usize - 1]
    }

    /// The value of a symbol, in either case unless the case tells two symbols apart.
    pub(super) fn value(&self, symbol: &str) -> Option<u8> {
        let exact = self.names.iter().position(|name| name == symbol);
        let is_alike = |name: &String| {
            name.chars()
                .flat_map(char::to_lowercase)
                .eq(symbol.chars().flat_map(char::to_lowercase))
        };
        exact
            .or_else(|| self.names.iter().position(is_alike))
            .map(|index| index as u8 + 1)
    }
}

impl FromStr for Symbols {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let mut names: Vec<&str> = words(text).collect();
        if let [word] = names[..] {
            names = characters(word).collect();
        }
        Limit::Symbols.check(names.len())?;
        if names.is_empty() || (1..names.len()).any(|index| names[..index].contains(&names[index]))
        {
            return Err(PuzzleError::syntax(text, Notation::Symbols));
        }
        Ok(Self::new(names))
    }
}
