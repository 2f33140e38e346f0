//! Reasons, found without search, why a puzzle has no solution.

use pavane::{ColumnKind, Draft, Problem};
use thiserror::Error;

use crate::error::counted;
use crate::{House, PuzzleError, Square};

/// Why a puzzle has no solution.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Obstacle {
    #[error("the queens on {0} and {1} attack each other")]
    QueensAttack(Square, Square),
    #[error("queens never fit a torus whose side is a multiple of 2 or 3 (Pólya's theorem)")]
    Polya,
    /// Cells are (row, column), from 1 at the top left.
    #[error("the given {symbol:?} stands twice in {house}, at r{}c{} and r{}c{}", .first.0, .first.1, .second.0, .second.1)]
    GivensClash {
        symbol: String,
        house: House,
        first: (usize, usize),
        second: (usize, usize),
    },
    #[error("no sequence of moves leads from {0} to {1}")]
    Unreachable(Square, Square),
    #[error("a tour cannot pass through {0}, which has only one move")]
    DeadEnd(Square),
    #[error(
        "every move changes color, but the board has {first} of one color and {1} of the other (color parity)", first = counted(.0, "square")
    )]
    UnevenColors(usize, usize),
    #[error("every move changes color, so the tour cannot start or end on {0} (color parity)")]
    WrongColor(Square),
    #[error("no tour can both start on {0} and end on {1}")]
    WrongEnds(Square, Square),
    #[error(
        "on a board with four lines, a knight's tour starts and ends on the outer two, and {0} is on an inner one"
    )]
    InnerEnd(Square),
    #[error("a {0}x{1} board has no closed knight's tour (Schwenk's theorem)")]
    Schwenk(usize, usize),
    #[error("a {0}x{1} board has no knight's tour at all")]
    NoOpenTour(usize, usize),
    #[error("the pieces cover {}, but the board has {board}", counted(.pieces, "cell"))]
    Area { pieces: u64, board: u64 },
    #[error("the pieces cover a multiple of {unit} cells, but must cover {cells}")]
    AreaUnit { unit: u64, cells: u64 },
    #[error("piece {0:?} fits nowhere on the board")]
    PieceFitsNowhere(String),
    #[error("no piece can cover {0}")]
    UncoveredCell(String),
    #[error(
        "the pieces cannot even out the {dark} of one chessboard color and the {1} of the other (color parity)", dark = counted(.0, "cell")
    )]
    Checkering(u64, u64),
}

/// The model of a puzzle that has an obstacle. It costs nothing to build or to search.
pub(crate) fn unsolvable_model() -> Result<Problem, PuzzleError> {
    let mut draft = Draft::new();
    draft.named_column("obstacle", ColumnKind::ONCE)?;
    Ok(draft.build())
}
