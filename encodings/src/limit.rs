//! The largest puzzles that are accepted.

use std::fmt;

use crate::PuzzleError;

/// Something that a puzzle can have too many of. Each is checked before memory is set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The side of a queens board.
    Queens,
    /// The side of a Sudoku.
    Symbols,
    /// The places of a board to tour or to pack, holes included.
    Squares,
    /// The kinds of piece in a packing.
    Pieces,
    /// The cells of all kinds of piece together, not counting copies.
    PieceCells,
    /// The entries of a packing's matrix, or of a tour's plain matrix.
    Entries,
    /// The rows of a tour's plain matrix, which are numbered without building it.
    TourRows,
}

impl Limit {
    /// The greatest number that is accepted.
    pub const fn most(self) -> usize {
        match self {
            Self::Queens => 3_000,
            Self::Symbols => 36,
            Self::Squares => 1_000_000,
            Self::Pieces => 4_000,
            Self::PieceCells => 100_000,
            Self::Entries => 100_000_000,
            Self::TourRows => u32::MAX as usize,
        }
    }

    /// A size that has saturated is refused without a figure.
    pub(crate) fn check(self, size: usize) -> Result<(), PuzzleError> {
        if size <= self.most() {
            return Ok(());
        }
        let size = (size < usize::MAX).then_some(size);
        Err(PuzzleError::TooLarge { limit: self, size })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Queens => "queens",
            Self::Symbols => "symbols",
            Self::Squares => "squares",
            Self::Pieces => "pieces",
            Self::PieceCells => "cells in the pieces",
            Self::Entries => "matrix entries",
            Self::TourRows => "rows in the tour's plain matrix",
        })
    }
}
