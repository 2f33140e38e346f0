//! The largest puzzles that are accepted. Each is checked before memory is set aside.

use crate::PuzzleError;

/// The places of a board or a drawing, holes included.
pub const PLACES: u64 = 10_000_000;
/// The side of a queens board.
pub const QUEENS: u64 = 3_000;
/// The side of a Sudoku.
pub const SUDOKU_SIDE: u64 = 36;
/// The places of a board to tour or to pack.
pub const SQUARES: u64 = 1_000_000;
/// The kinds of piece in a packing.
pub const PIECES: u64 = 4_000;
/// The cells of all kinds of piece together, not counting copies.
pub const PIECE_CELLS: u64 = 100_000;
/// The entries of a packing's matrix, or of a tour's plain matrix.
pub const ENTRIES: u64 = 100_000_000;

pub(crate) fn check(what: &'static str, size: usize, limit: u64) -> Result<(), PuzzleError> {
    match size as u64 {
        size if size > limit => Err(PuzzleError::TooLarge { what, size, limit }),
        _ => Ok(()),
    }
}
