//! Sets of pieces, built in or drawn.

use std::str::FromStr;

use super::file;
use super::shape::Shape;
use crate::{Notation, PuzzleError};

const SETS: [(&str, &str); 7] = [
    ("monominoes", "M\n#"),
    ("dominoes", "D\n##"),
    ("trominoes", "I\n###\nL\n#.\n##"),
    ("tetrominoes", include_str!("sets/tetrominoes.txt")),
    ("pentominoes", include_str!("sets/pentominoes.txt")),
    ("hexominoes", include_str!("sets/hexominoes.txt")),
    ("soma", include_str!("sets/soma.txt")),
];

/// How often a piece is placed. Parses from a number or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Copies {
    /// This many times. The default is once.
    Exactly(u32),
    /// Any number of times, or not at all.
    Any,
}

impl Default for Copies {
    fn default() -> Self {
        Self::Exactly(1)
    }
}

impl FromStr for Copies {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        match text.parse() {
            Ok(count) => Ok(Self::Exactly(count)),
            Err(_) if text.eq_ignore_ascii_case("any") => Ok(Self::Any),
            Err(_) => Err(PuzzleError::syntax(text, Notation::Copies)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) name: String,
    pub(super) shape: Shape,
    /// The piece's own number of copies, which overrides the puzzle's.
    pub(super) copies: Option<Copies>,
}

/// Named polyominoes or polycubes.
#[derive(Clone, Debug)]
pub struct Pieces(pub(super) Vec<Piece>);

impl Pieces {
    /// The names of the built-in sets.
    pub fn set_names() -> impl Iterator<Item = &'static str> {
        SETS.iter().map(|&(name, _)| name)
    }

    /// A built-in set such as `pentominoes`, or part of one: `pentominoes:Y`, `pentominoes:L,Y`.
    pub fn built_in(spec: &str) -> Result<Self, PuzzleError> {
        let (name, chosen) = spec.split_once(':').unwrap_or((spec, ""));
        let &(set, text) = SETS
            .iter()
            .find(|(set, _)| set.eq_ignore_ascii_case(name))
            .ok_or_else(|| PuzzleError::UnknownSet(name.to_owned()))?;
        Self::read(text)?.select(set, chosen)
    }

    /// Built-in pieces have names of one letter, so commas between them are optional.
    fn select(mut self, set: &str, chosen: &str) -> Result<Self, PuzzleError> {
        let chosen: Vec<String> = chosen
            .chars()
            .filter(|c| !matches!(c, ',' | ' '))
            .map(|c| c.to_ascii_uppercase().into())
            .collect();
        let known: Vec<String> = self.0.iter().map(|piece| piece.name.clone()).collect();
        if let Some(name) = chosen.iter().find(|name| !known.contains(name)) {
            return Err(PuzzleError::UnknownPiece {
                set: set.to_owned(),
                name: name.clone(),
                known,
            });
        }
        if !chosen.is_empty() {
            self.0.retain_mut(|piece| {
                let count = chosen.iter().filter(|&name| *name == piece.name).count();
                piece.copies = (count > 1).then_some(Copies::Exactly(count as u32));
                count > 0
            });
        }
        Ok(self)
    }

    /// Reads drawings of `#` and `.`, each below a line with its name and, if it likes, its number
    /// of copies (`L x3`, `3 x L`, `L any`). A drawing without a name gets a letter.
    pub fn read(text: &str) -> Result<Self, PuzzleError> {
        file::read(text).map(Self)
    }
}
