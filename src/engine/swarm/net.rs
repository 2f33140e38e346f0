//! A subproblem as lists that say which planes to combine.
//!
//! A *member* of a column is a row that gives it no color, or a shade, which stands for all the
//! rows that give it one color. A solution has at most one member of each column.

use super::lists::Lists;
use crate::engine::{Matrix, Residual};

#[derive(Default)]
pub(super) struct Net {
    /// The rows of each column that needs one.
    pub quotas: Lists,
    /// The members of each other column that has several. Shades are numbered after the rows.
    pub others: Lists,
    /// The rows of each shade.
    pub shades: Lists,
    /// The quotas of each row.
    pub quotas_of: Lists,
    /// The quotas, other columns and shades of each row, numbered in that order.
    pub bars_of: Lists,
    /// The column of each shade, in that numbering.
    pub shade_columns: Vec<u32>,
    /// The column, shade and row of every cell.
    cells: Vec<(u32, u32, u32)>,
    has_quota: Vec<bool>,
}

impl Net {
    pub fn build(&mut self, matrix: &Matrix, residual: &Residual) {
        self.cells.clear();
        for (place, &row) in (0..).zip(&residual.rows) {
            let cells = matrix.cells(row).iter();
            self.cells
                .extend(cells.map(|cell| (cell.column, cell.shade, place)));
        }
        self.cells.sort_unstable();
        self.has_quota.resize(matrix.column_count(), false);
        for quota in &residual.quotas {
            self.has_quota[quota.column as usize] = true;
        }

        let rows = residual.rows.len();
        for lists in [&mut self.quotas, &mut self.others, &mut self.shades] {
            lists.clear();
        }
        self.shade_columns.clear();
        let mut columns = Vec::from_iter(self.cells.chunk_by(|left, right| left.0 == right.0));
        // Loops of one length in a row are easy to predict.
        columns.sort_by_key(|cells| cells.len());
        for cells in columns {
            let members = cells.chunk_by(|left, right| left.1 == right.1 && left.1 != 0);
            if std::mem::take(&mut self.has_quota[cells[0].0 as usize]) {
                self.quotas.push(cells.iter().map(|cell| cell.2));
            } else if members.clone().nth(1).is_some() {
                let column = (residual.quotas.len() + self.others.len()) as u32;
                self.others.push(members.map(|member| match member {
                    [(.., row)] => *row,
                    _ => {
                        self.shades.push(member.iter().map(|cell| cell.2));
                        self.shade_columns.push(column);
                        (rows + self.shades.len() - 1) as u32
                    }
                }));
            }
        }
        debug_assert_eq!(self.quotas.len(), residual.quotas.len());
        self.quotas_of.invert(&[&self.quotas], rows);
        self.bars_of
            .invert(&[&self.quotas, &self.others, &self.shades], rows);
    }

    /// Modelled cycles for one round.
    pub fn round_work(&self) -> u64 {
        let cells = self.quotas.item_count() + self.bars_of.item_count();
        let columns = 16 * self.quotas.len() + 8 * self.others.len() + 12 * self.shades.len();
        (500 + 4 * cells + 22 * self.rows() + columns) as u64
    }

    pub fn rows(&self) -> usize {
        self.quotas_of.len()
    }
}
