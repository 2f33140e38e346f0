//! An exact-cover solver.

pub mod limits;
mod problem;

pub use problem::{
    Bounds, BuildError, Builder, ColorId, ColumnId, ColumnKind, Cost, Draft, Entry, Obstacle,
    ParseCostError, Problem, Row, RowBuilder, RowId, Summary, Violation,
};
