//! The checker: the definition of a solution, written plainly and apart from the search.

use std::collections::{BTreeMap, BTreeSet};

use thiserror::Error;

use super::{Bounds, ColorId, ColumnId, ColumnKind, Problem, RowId};

/// Why a set of rows is not a solution. Columns are given by name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Violation {
    /// The problem has no such row.
    #[error("there is no row {0}")]
    UnknownRow(RowId),
    /// A row is listed twice.
    #[error("row {0} is listed twice")]
    RepeatedRow(RowId),
    /// A row covers no primary column.
    #[error("row {0} has no primary column, so it is never chosen")]
    NoPrimary(RowId),
    /// Two rows cover a column that they cannot share.
    #[error("rows {} and {} clash in column {column:?}", rows[0], rows[1])]
    Clash { column: String, rows: [RowId; 2] },
    /// More rows cover a column than its `max`.
    #[error("column {column:?} is covered more often than its max of {max}")]
    TooOften { column: String, max: u32 },
    /// No row covers a column that needs one.
    #[error("column {column:?} is not covered")]
    Uncovered { column: String },
    /// Some rows cover a column, but fewer than its `min`.
    #[error("column {column:?} is covered by only {count} of the {min} rows that it needs")]
    TooSeldom {
        column: String,
        count: u32,
        min: u32,
    },
}

/// The rows that cover one column.
pub(super) struct Coverage {
    count: u32,
    first_row: RowId,
    first_color: Option<ColorId>,
}

impl Problem {
    /// Verifies that these rows, in any order, are a solution. It shares no code with the search.
    pub fn check(&self, rows: &[RowId]) -> Result<(), Violation> {
        let covered = self.check_compatible(rows)?;
        for (column, min) in self.required_columns() {
            let count = covered.get(&column).map_or(0, |coverage| coverage.count);
            if count < min {
                let column = self.column_name(column).into_owned();
                return Err(match count {
                    0 => Violation::Uncovered { column },
                    _ => Violation::TooSeldom { column, count, min },
                });
            }
        }
        Ok(())
    }

    /// Verifies all but the lower bounds, which further rows could still meet.
    pub(super) fn check_compatible(
        &self,
        rows: &[RowId],
    ) -> Result<BTreeMap<ColumnId, Coverage>, Violation> {
        let mut listed = BTreeSet::new();
        let mut covered = BTreeMap::new();
        for &row in rows {
            if row.index() >= self.row_count() {
                return Err(Violation::UnknownRow(row));
            }
            if !listed.insert(row) {
                return Err(Violation::RepeatedRow(row));
            }
            if !self.row(row).has_primary() {
                return Err(Violation::NoPrimary(row));
            }
            for entry in self.row(row).entries() {
                let coverage = covered.entry(entry.column).or_insert(Coverage {
                    count: 0,
                    first_row: row,
                    first_color: entry.color,
                });
                coverage.count += 1;
                let max = match self.kind(entry.column) {
                    ColumnKind::Primary(Bounds { max, .. }) => max,
                    _ if entry.color.is_some() && entry.color == coverage.first_color => None,
                    ColumnKind::Secondary => Some(1),
                };
                if let Some(max) = max.filter(|&max| coverage.count > max) {
                    let column = self.column_name(entry.column).into_owned();
                    let rows = [coverage.first_row, row];
                    return Err(match max {
                        1 => Violation::Clash { column, rows },
                        _ => Violation::TooOften { column, max },
                    });
                }
            }
        }
        Ok(covered)
    }
}
