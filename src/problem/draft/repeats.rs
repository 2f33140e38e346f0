//! Finds a column that a row has twice, with no memory that grows with the problem.

use crate::ColumnId;

/// Up to this length, comparing all pairs is quicker than sorting a copy.
const LONGEST_FOR_PAIRS: usize = 64;
/// Up to this length, the filter costs less than a wrong guess at whether the row ascends.
const LONGEST_FOR_FILTER: usize = 10;

/// Nearly every row ascends, or is short enough to pass a filter of two words.
#[inline]
pub(super) fn repeated(columns: &[ColumnId]) -> Option<ColumnId> {
    if columns.len() > LONGEST_FOR_FILTER && columns.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let (mut low, mut mixed, mut suspects) = (0_u64, 0_u64, 0);
    for column in columns {
        let (a, b) = (
            column.get() % 64,
            column.get().wrapping_mul(0x9e37_79b9) >> 26,
        );
        suspects |= low >> a & mixed >> b;
        low |= 1 << a;
        mixed |= 1 << b;
    }
    if suspects & 1 == 0 {
        None
    } else {
        search(columns)
    }
}

fn search(columns: &[ColumnId]) -> Option<ColumnId> {
    if columns.len() <= LONGEST_FOR_PAIRS {
        let is_repeat = |&at: &usize| columns[..at].contains(&columns[at]);
        return (1..columns.len()).find(is_repeat).map(|at| columns[at]);
    }
    let mut sorted = columns.to_vec();
    sorted.sort_unstable();
    let pair = sorted.windows(2).find(|pair| pair[0] == pair[1])?;
    Some(pair[0])
}
