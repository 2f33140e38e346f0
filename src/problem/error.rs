//! The ways in which a matrix can be malformed.

use thiserror::Error;

use super::{ColorId, RowId};
use crate::limits::{COLUMNS, ENTRIES, ROWS};

/// Why a row or column was refused. `L` identifies a column: its name, or the caller's own label.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum BuildError<L = String> {
    /// Two columns have the same name or label.
    #[error("column {column:?} is declared twice")]
    DuplicateColumn { column: L },
    /// No number of rows lies within a column's bounds.
    #[error("column {column:?} has min {min}, which is above its max of {max}")]
    EmptyBounds { column: L, min: u32, max: u32 },
    /// A row covers a column that was not declared.
    #[error("row {row} has the unknown column {column:?}")]
    UnknownColumn { row: RowId, column: L },
    /// A row covers a column twice.
    #[error("row {row} has column {column:?} twice")]
    RepeatedColumn { row: RowId, column: L },
    /// A row gives a color to a primary column.
    #[error(
        "row {row} gives a color to the primary column {column:?}; only secondary columns take one"
    )]
    ColorOnPrimary { row: RowId, column: L },
    /// A row uses a color that [`Draft::color`](crate::Draft::color) did not return.
    #[error("row {row} has the unknown color {color}")]
    UnknownColor { row: RowId, color: ColorId },
    /// There are more than [`COLUMNS`] columns.
    #[error("a problem may have at most {COLUMNS} columns")]
    TooManyColumns,
    /// There are more than [`ROWS`] rows.
    #[error("a problem may have at most {ROWS} rows")]
    TooManyRows,
    /// There are more than [`ENTRIES`] entries.
    #[error("a problem may have at most {ENTRIES} entries")]
    TooManyEntries,
}

impl<L> BuildError<L> {
    /// The same error with its column identified in another way.
    pub(super) fn relabel<M>(self, label: impl FnOnce(L) -> M) -> BuildError<M> {
        use BuildError::*;
        match self {
            DuplicateColumn { column } => DuplicateColumn {
                column: label(column),
            },
            EmptyBounds { column, min, max } => EmptyBounds {
                column: label(column),
                min,
                max,
            },
            UnknownColumn { row, column } => UnknownColumn {
                row,
                column: label(column),
            },
            RepeatedColumn { row, column } => RepeatedColumn {
                row,
                column: label(column),
            },
            ColorOnPrimary { row, column } => ColorOnPrimary {
                row,
                column: label(column),
            },
            UnknownColor { row, color } => UnknownColor { row, color },
            TooManyColumns => TooManyColumns,
            TooManyRows => TooManyRows,
            TooManyEntries => TooManyEntries,
        }
    }
}
