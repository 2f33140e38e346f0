//! Why a puzzle, a line of a file or a solution is refused.

use std::fmt::Display;

use pavane::{BuildError, RowId, Violation};
use thiserror::Error;

use crate::{BoxShape, Limit, Obstacle, Pieces, SideOption, Square};

/// A puzzle that cannot be set up. Users' text is quoted with its control characters escaped.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PuzzleError {
    #[error("{text:?} is not {expected}")]
    Syntax { text: String, expected: Notation },
    /// There is no `size` if it is too large to compute.
    #[error("too many {limit}: {}the limit is {}", .size.map(|size| format!("{size}, and ")).unwrap_or_default(), .limit.most())]
    TooLarge { limit: Limit, size: Option<usize> },
    #[error("the board has no squares")]
    EmptyBoard,
    #[error("{0} is not a square of the board")]
    OffBoard(Square),
    #[error("a tour needs a flat board")]
    TourInBox,
    #[error("one-sided pieces need a flat board")]
    OneSidedInBox,
    #[error("found no drawing of # and .")]
    NoBoard,
    #[error("found no drawing of a piece")]
    NoPieces,
    #[error("found no Sudoku")]
    NoSudoku,
    #[error("found no regions")]
    NoRegions,
    #[error("found no mark for an empty cell; write . or 0, since spaces only set cells apart")]
    SpacesAsBlanks,
    #[error("{0:?} is not one of {sets}", sets = Vec::from_iter(Pieces::set_names()).join(", "))]
    UnknownSet(String),
    #[error("{set} has no piece {name:?}; its pieces are {}", .known.join(", "))]
    UnknownPiece {
        set: String,
        name: String,
        known: Vec<String>,
    },
    /// Two options, each with the side that it implies.
    #[error("the {} are for a Sudoku of side {}, but the {} for side {}", .first.0, .first.1, .second.0, .second.1)]
    SidesDiffer {
        first: (SideOption, usize),
        second: (SideOption, usize),
    },
    #[error("a Sudoku of side {0} has no boxes")]
    NoBoxes(usize),
    #[error("each line may be a whole Sudoku or one row of a larger one")]
    AmbiguousSide { whole: BoxShape, row: BoxShape },
    #[error(
        "this may be a Sudoku of side {outer} with empty edges, or one of side {inner} with empty rows and columns around it"
    )]
    AmbiguousMargins { inner: usize, outer: usize },
    #[error("0 may be a symbol or an empty cell")]
    AmbiguousZero,
    #[error("cannot tell the {side} symbols from the {} in the file", counted(.found, "mark"))]
    AmbiguousSymbols { side: usize, found: usize },
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Matrix(#[from] BuildError),
}

impl PuzzleError {
    pub(crate) fn syntax(text: &str, expected: Notation) -> Self {
        Self::Syntax {
            text: text.to_owned(),
            expected,
        }
    }
}

/// What a text was to be parsed as.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Notation {
    #[error("a square such as a1")]
    Square,
    #[error("a size such as 6x10 or 3x4x5")]
    Board,
    #[error("a leap such as 1,3")]
    Leaper,
    #[error("a number of copies or `any`")]
    Copies,
    #[error("a box size such as 2x3")]
    BoxShape,
    #[error("a list of different symbols, such as 123456789")]
    Symbols,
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
    #[error("{}, but the drawing's first line has {expected}", counted(.found, "layer"))]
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
        "{0:?} may be a comment, or a name with its copies; start a comment with //, and a name without #"
    )]
    CommentOrCopies(String),
    #[error(
        "{0:?} may be a title, or a name with its copies; start a title with //, or write NAME x2 right above the drawing"
    )]
    TitleOrCopies(String),
    #[error(
        "the drawing that starts here is unevenly spaced; write . for no square, and draw pieces one below another"
    )]
    UnevenSpacing,
    #[error("the rows seem to start with labels; remove them")]
    RowLabels,
    #[error(
        "cannot tell the empty rows or columns around the grid from its own; remove them, or write 0 in its empty cells"
    )]
    UnclearMargins,
    #[error("there is more than one puzzle here; give each a line of its own")]
    SecondPuzzle,
    #[error("{}, but {}", counted(.found, "cell"), expecting(*.expected))]
    CellCount { found: usize, expected: usize },
    #[error("neither a Sudoku nor a row of one has {cells}", cells = counted(.0, "cell"))]
    NoSide(usize),
    #[error("the grid that starts here has {}, but {}", counted(.found, "row"), expecting(*.expected))]
    RowCount { found: usize, expected: usize },
    #[error("{}; line {title} was skipped as a title or comment", Self::RowCount { found: *.found, expected: *.expected })]
    RowCountBelowTitle {
        found: usize,
        expected: usize,
        title: usize,
    },
    #[error("{0:?} is neither a symbol of this Sudoku nor an empty cell")]
    UnknownSymbol(String),
    #[error("region {label:?} has {}, but {}", counted(.found, "cell"), expecting(*.expected))]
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
    #[error("a tour of this board has {}, not {found}", counted(.expected, "move"))]
    MoveCount { found: usize, expected: usize },
    #[error("row {0} does not continue the tour")]
    BrokenTour(RowId),
    #[error("the puzzle has no solution: {0}")]
    Unsolvable(Obstacle),
}

/// `1 cell` or `2 cells`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    match number.to_string().as_str() {
        "1" => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

fn expecting(number: usize) -> String {
    let verb = if number == 1 { "is" } else { "are" };
    format!("{number} {verb} expected")
}
