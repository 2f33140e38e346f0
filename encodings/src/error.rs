//! Why a puzzle, a line of a file or a solution is refused.

use pavane::{BuildError, RowId, Violation};
use thiserror::Error;

use crate::{BoxShape, Square};

/// A puzzle that cannot be set up. Users' text is quoted with its control characters escaped.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PuzzleError {
    #[error("{text:?} is not {expected}")]
    Syntax {
        text: String,
        expected: &'static str,
    },
    #[error("too many {what}: {size}, and the limit is {limit}")]
    TooLarge {
        what: &'static str,
        size: u64,
        limit: u64,
    },
    #[error("the board has no squares")]
    EmptyBoard,
    #[error("{0} is not a square of the board")]
    OffBoard(Square),
    #[error("{0} needs a flat board")]
    NeedsFlatBoard(&'static str),
    #[error("found no {0}")]
    NothingFound(&'static str),
    #[error("{set} has no piece {name:?}; its pieces are {known}")]
    UnknownPiece {
        set: &'static str,
        name: String,
        known: String,
    },
    #[error("{flag} is for a Sudoku of side {side}, but {other_flag} for side {other_side}")]
    SidesDiffer {
        flag: &'static str,
        side: usize,
        other_flag: &'static str,
        other_side: usize,
    },
    #[error("a Sudoku of side {0} has no boxes; give --regions, or --box 1x{0} for a Latin square")]
    NoBoxes(usize),
    #[error(
        "each line may be a whole Sudoku or one row of a larger one; say which with --box {whole} or --box {row}"
    )]
    AmbiguousSide { whole: BoxShape, row: BoxShape },
    #[error("0 may be a symbol or an empty cell; list the symbols with --symbols")]
    AmbiguousZero,
    #[error("cannot tell the {side} symbols from the {found} that occur; list them with --symbols")]
    AmbiguousSymbols { side: usize, found: usize },
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Matrix(#[from] BuildError),
}

impl PuzzleError {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax {
            text: text.to_owned(),
            expected,
        }
    }
}

/// A fault in a file, and where it is.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {fault}")]
pub struct LineError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub fault: LineFault,
}

/// What is wrong with a line.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LineFault {
    #[error("{0:?} in a drawing; write # for a square, . for none and | between layers")]
    StrayMark(char),
    #[error("{found} layers, but the drawing's first line has {expected}")]
    LayerCount { found: usize, expected: usize },
    #[error("the board's drawing has ended; write . for each square of an empty row")]
    AfterBoard,
    #[error("the drawing has no #")]
    EmptyDrawing,
    #[error("no drawing follows the name {0:?}")]
    NoDrawing(String),
    #[error("a second piece is named {0:?}; write a number of copies after the first name")]
    RepeatedName(String),
    #[error(
        "cannot tell the name from the number of copies in {0:?}; write NAME x2, NAME x1 or NAME any"
    )]
    UnclearCopies(String),
    #[error(
        "the drawing that starts here is unevenly spaced; write . for no square, and draw pieces one below another"
    )]
    UnevenSpacing,
    #[error("the rows seem to start with labels; remove them, or give --box if they are cells")]
    RowLabels,
    #[error("there is more than one puzzle here; give each a line of its own")]
    SecondPuzzle,
    #[error("{found} cells, but {expected} are expected")]
    CellCount { found: usize, expected: usize },
    #[error("{0} cells are neither a Sudoku nor a row of one")]
    NoSide(usize),
    #[error("the grid that starts here has {found} rows, but {expected} are expected")]
    RowCount { found: usize, expected: usize },
    #[error("{0:?} is neither a symbol of this Sudoku nor an empty cell; see --symbols")]
    UnknownSymbol(String),
    #[error("region {label:?} has {found} cells, but {expected} are expected")]
    RegionSize {
        label: String,
        found: usize,
        expected: usize,
    },
}

impl LineFault {
    pub(crate) fn at(self, line: usize) -> LineError {
        LineError { line, fault: self }
    }
}

/// Rows that are not a solution of the puzzle.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DecodeError {
    #[error(transparent)]
    Violation(#[from] Violation),
    #[error("row {0} is missing, though the puzzle gives it")]
    MissingGiven(RowId),
    #[error("a tour of this board has {expected} moves, not {found}")]
    MoveCount { found: usize, expected: usize },
    #[error("row {0} does not continue the tour")]
    BrokenTour(RowId),
}
