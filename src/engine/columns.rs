//! A matrix read column by column.

use super::Matrix;
use crate::RowId;

/// The rows of each column, ascending.
pub(crate) struct RowsByColumn {
    starts: Vec<u32>,
    rows: Vec<RowId>,
}

impl Matrix {
    pub fn rows_by_column(&self) -> RowsByColumn {
        let (mut starts, mut end) = (vec![0; self.column_count() + 1], 0);
        for cell in self.usable_rows().flat_map(|row| self.cells(row)) {
            starts[cell.column as usize] += 1;
        }
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut rows = vec![RowId::new(0); self.cell_count()];
        for row in self.usable_rows().rev() {
            for cell in self.cells(row) {
                let start = &mut starts[cell.column as usize];
                *start -= 1;
                rows[*start as usize] = row;
            }
        }
        RowsByColumn { starts, rows }
    }
}

impl RowsByColumn {
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.starts
            .windows(2)
            .map(|ends| (ends[1] - ends[0]) as usize)
    }

    #[inline]
    pub fn get(&self, column: u32) -> &[RowId] {
        let column = column as usize;
        &self.rows[self.starts[column] as usize..self.starts[column + 1] as usize]
    }
}
