//! A fast exact-cover solver, with colors, bounds and costs.
//!
//! A [`Problem`] is a matrix, and a solution is a set of its rows. A *primary* column must be in
//! exactly one of them, or in a number within its [`Bounds`]. A *secondary* column may be in at
//! most one, or in several that give it the same color.
//!
//! ```
//! use pavane::Problem;
//!
//! // The ways to cover a strip of four squares with single squares and dominoes.
//! let mut builder = Problem::builder();
//! builder.primary(0..4);
//! for square in 0..4 {
//!     builder.row([square]);
//! }
//! for square in 0..3 {
//!     builder.row([square, square + 1]);
//! }
//! let problem = builder.build()?;
//!
//! for solution in problem.solutions() {
//!     println!("{solution:?}");
//! }
//! assert_eq!(problem.solver().count()?.count, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Make a problem with a [`Builder`] over your own labels, with a [`Draft`] over numbers, or from
//! text in a [`Format`]. Ask it questions through a [`Solver`], and add a [`Rule`] for what a matrix
//! cannot say.

mod count;
mod engine;
mod format;
// Shared with the puzzles and the command line, and no promise to anyone else.
#[doc(hidden)]
pub mod harmless;
pub mod limits;
mod linear;
mod optimize;
mod problem;
mod run;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod tuning;

pub use count::probe::{Approximation, Estimate};
pub use count::{Count, ParseCountError};
pub use format::{Format, ReadError, UnknownFormat, WriteError};
pub use problem::{
    Bounds, BuildError, Builder, ColorId, ColumnId, ColumnKind, Cost, Draft, Entry, Obstacle,
    ParseCostError, Problem, Row, RowBuilder, RowId, Summary, Violation,
};
pub use run::checkpoint::CheckpointError;
pub use run::part::{MergeError, ParsePartError, Part, PartResult};
pub use run::{CancelToken, Progress};
pub use search::Engine;
pub use search::rule::{Effects, Rule, Shortcuts};
pub use solver::{Best, SearchError, Solution, Solver, Stats, Total};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
