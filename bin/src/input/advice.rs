//! The flags that settle what the puzzles' readers cannot, and do not know by name.

use pavane_encodings::{LineFault, PuzzleError};

/// The error's message, and what to type about it.
pub fn with_advice(error: impl Into<PuzzleError>) -> String {
    let error = error.into();
    let advice = match &error {
        PuzzleError::NoBoxes(side) => {
            &format!("; give --regions, or --box 1x{side} for a Latin square")
        }
        PuzzleError::AmbiguousSide { whole, row } => {
            &format!("; say which with --box {whole} or --box {row}")
        }
        PuzzleError::AmbiguousMargins { .. } => {
            "; say which with --box, or write 0 in its empty cells"
        }
        PuzzleError::AmbiguousZero | PuzzleError::AmbiguousSymbols { .. } => {
            "; list the symbols with --symbols"
        }
        PuzzleError::Line(line) => match line.fault {
            LineFault::RowLabels => ", or give --box if they are cells",
            LineFault::UnknownSymbol(_) => "; see --symbols",
            _ => "",
        },
        _ => "",
    };
    format!("{error}{advice}")
}
