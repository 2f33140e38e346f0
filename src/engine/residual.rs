//! What is left of a matrix in some state, in a form that belongs to no engine.

use super::Matrix;
use crate::RowId;

/// What a primary column still asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quota {
    pub column: u32,
    /// Rows that it must still get.
    pub need: u32,
    /// Rows that it may still get.
    pub room: u32,
}

/// A subproblem. A column without a quota needs nothing, and limits nothing either unless it is
/// [exclusive](Matrix::is_exclusive).
#[derive(Clone, Debug, Default)]
pub(crate) struct Residual {
    pub rows: Vec<RowId>,
    pub quotas: Vec<Quota>,
}

impl Residual {
    pub fn whole(matrix: &Matrix) -> Self {
        let quotas = matrix.quotas().iter().copied();
        Self {
            rows: matrix.usable_rows().collect(),
            quotas: quotas
                .filter(|quota| quota.need > 0 || quota.room != 1)
                .collect(),
        }
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.quotas.clear();
    }

    pub fn cell_count(&self, matrix: &Matrix) -> usize {
        self.rows.iter().map(|&row| matrix.cells(row).len()).sum()
    }
}
