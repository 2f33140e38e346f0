//! An exact-cover solver.

mod format;
pub mod limits;
mod problem;

pub use format::{Format, ReadError, UnknownFormat, WriteError};
pub use problem::{
    Bounds, BuildError, Builder, ColorId, ColumnId, ColumnKind, Cost, Draft, Entry, Obstacle,
    ParseCostError, Problem, Row, RowBuilder, RowId, Summary, Violation,
};
