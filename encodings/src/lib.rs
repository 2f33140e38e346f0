//! Queens, Sudoku, knight's tours and packing puzzles as exact-cover problems.
//!
//! Each puzzle is an [`Encoding`]: it makes a matrix, turns a solution into a [`Grid`], and
//! draws that grid. None has a search of its own.
//!
//! ```
//! use pavane_encodings::{Encoding, Ink, Queens, QueensOptions};
//!
//! let mut options = QueensOptions::default();
//! options.placed.push("a1".parse()?);
//! let queens = Queens::new(8, &options)?;
//! assert_eq!(queens.solver().count()?.count, 4);
//!
//! let solution = queens.solver().first()?.expect("eight queens fit");
//! let mut text = Vec::new();
//! queens.write_text(&queens.grid(&solution), Ink::Plain, &mut text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../../docs/puzzles.md")]
mod manual {}

mod board;
mod draw;
mod encoding;
mod error;
mod forced;
mod knight;
mod limit;
mod lines;
mod obstacle;
mod pack;
mod queens;
mod sudoku;

pub use board::{Board, Square};
pub use draw::{Ink, Picture, write_svg};
pub use encoding::{Encoding, Grid};
pub use error::{DecodeError, LineError, LineFault, Notation, PuzzleError};
pub use knight::{Knight, KnightOptions, Leaper};
pub use limit::Limit;
pub use obstacle::Obstacle;
pub use pack::{Copies, Pack, PackOptions, Pieces};
pub use queens::{Queens, QueensOptions};
pub use sudoku::{
    BoxShape, House, Regions, SideOption, Sudoku, SudokuFile, SudokuOptions, SudokuReader, Symbols,
};
