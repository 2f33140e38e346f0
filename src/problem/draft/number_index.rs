//! Finds a column whose name is a small number, with no hashing.

use crate::ColumnId;
use crate::problem::ABSENT;

#[derive(Clone, Debug, Default)]
pub(super) struct NumberIndex {
    columns: Vec<u32>,
    /// Only numbers below this are taken, since one number costs memory for all below it.
    limit: usize,
}

impl NumberIndex {
    /// An index that will take at most so many bytes.
    pub fn within(bytes: usize) -> Self {
        Self {
            columns: Vec::new(),
            limit: bytes / size_of::<u32>(),
        }
    }

    #[inline]
    pub fn find(&self, number: u64) -> Option<ColumnId> {
        let &column = self.columns.get(usize::try_from(number).ok()?)?;
        (column != ABSENT).then_some(ColumnId::new(column))
    }

    /// Whether the number was taken.
    #[inline]
    pub fn insert(&mut self, number: u32, column: ColumnId) -> bool {
        let index = number as usize;
        if index >= self.limit {
            return false;
        }
        if index >= self.columns.len() {
            self.columns.resize(index + 1, ABSENT);
        }
        self.columns[index] = column.get();
        true
    }
}
