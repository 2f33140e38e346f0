//! An exact-cover solver.

mod count;
mod engine;
mod format;
pub mod limits;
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
