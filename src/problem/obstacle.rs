//! Causes of "no solution" that are simple enough to tell the user.

use std::collections::BTreeSet;

use thiserror::Error;

use super::{ColumnId, Problem, RowId, Violation};

/// Entries counted between two looks at whether that is enough.
const ENTRIES_AT_ONCE: usize = 4096;

/// A simple reason why a problem has no solution. Columns are given by name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Obstacle {
    /// A column that must be covered is in no row.
    #[error("no row covers column {column:?}")]
    NoRow { column: String },
    /// A column is in fewer rows than its `min`.
    #[error("column {column:?} needs {min} rows but is in only {rows}")]
    TooFewRows { column: String, min: u32, rows: u32 },
    /// A column is in enough rows, but too many of them are forbidden.
    #[error("too many of the rows that cover column {column:?} are forbidden")]
    TooManyForbidden { column: String },
    /// A row is both forced and forbidden.
    #[error("row {0} is both forced and forbidden")]
    ForcedAndForbidden(RowId),
    /// The forced rows cannot be part of one solution.
    #[error("among the forced rows, {0}")]
    ForcedRows(Violation),
}

impl Problem {
    /// A simple reason why no solution has all the `forced` rows and none of the `forbidden`.
    /// `None` does not mean that there is a solution.
    pub fn obstacle(&self, forced: &[RowId], forbidden: &[RowId]) -> Option<Obstacle> {
        let forced = Vec::from_iter(BTreeSet::from_iter(forced.iter().copied()));
        let forbidden = BTreeSet::from_iter(forbidden);
        if let Some(&row) = forced.iter().find(|row| forbidden.contains(row)) {
            return Some(Obstacle::ForcedAndForbidden(row));
        }
        if let Err(violation) = self.check_compatible(&forced) {
            return Some(Obstacle::ForcedRows(violation));
        }

        // Every entry covers one column, so if there are more columns one of these is in no row.
        let suspects = || self.required_columns().take(self.entry_count() + 1);
        let mut allowed = vec![0_i32; suspects().last()?.0.index() + 1];
        let tally = |allowed: &mut [i32], columns: &[ColumnId], change| {
            for column in columns {
                if let Some(allowed) = allowed.get_mut(column.index()) {
                    *allowed += change;
                }
            }
        };
        for &&row in forbidden
            .iter()
            .filter(|row| row.index() < self.row_count())
        {
            tally(&mut allowed, self.row(row).columns(), -1);
        }
        // The first rows often clear every suspect.
        let mut suspects = suspects().peekable();
        for columns in self.entry_columns.chunks(ENTRIES_AT_ONCE) {
            tally(&mut allowed, columns, 1);
            let is_clear =
                |&(column, min): &(ColumnId, u32)| i64::from(allowed[column.index()]) >= min.into();
            while suspects.next_if(is_clear).is_some() {}
            suspects.peek()?;
        }
        let (id, min) = suspects.next()?;
        let column = self.column_name(id).into_owned();
        Some(
            match self
                .entry_columns
                .iter()
                .filter(|&&other| other == id)
                .count() as u32
            {
                0 => Obstacle::NoRow { column },
                rows if rows < min => Obstacle::TooFewRows { column, min, rows },
                _ => Obstacle::TooManyForbidden { column },
            },
        )
    }
}
