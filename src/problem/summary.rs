//! A problem's size and features at a glance.

use std::fmt;

use serde::Serialize;

use super::{ColumnKind, Problem};

/// What a [`Problem`] holds. It displays as one fact a line, without the features that are unused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of rows.
    pub rows: usize,
    /// How many rows have no primary column, and so are never chosen.
    pub rows_without_primary: usize,
    /// The number of primary columns.
    pub primary: usize,
    /// How many primary columns have bounds other than exactly once.
    pub bounded: usize,
    /// The number of secondary columns.
    pub secondary: usize,
    /// The sum of the lengths of the rows.
    pub entries: usize,
    /// The number of colors.
    pub colors: usize,
    /// Whether any row was given a cost.
    pub costs: bool,
}

impl Problem {
    /// Describes the problem.
    pub fn summary(&self) -> Summary {
        Summary {
            rows: self.row_count(),
            rows_without_primary: self.rows().filter(|row| !row.has_primary()).count(),
            primary: self.count_columns(ColumnKind::is_primary),
            bounded: self.count_columns(|kind| kind.is_primary() && kind != ColumnKind::ONCE),
            secondary: self.count_columns(|kind| !kind.is_primary()),
            entries: self.entry_count(),
            colors: self.color_count(),
            costs: self.has_costs(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rows: {}", self.rows)?;
        if self.rows_without_primary > 0 {
            write!(f, " ({} with no primary column)", self.rows_without_primary)?;
        }
        write!(f, "\nprimary columns: {}", self.primary)?;
        if self.bounded > 0 {
            write!(f, " ({} with bounds)", self.bounded)?;
        }
        write!(f, "\nsecondary columns: {}", self.secondary)?;
        write!(f, "\nentries: {}", self.entries)?;
        if self.colors > 0 {
            write!(f, "\ncolors: {}", self.colors)?;
        }
        if self.costs {
            write!(f, "\ncosts: yes")?;
        }
        Ok(())
    }
}
