//! What a search returns.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::{CheckpointError, Count, RowId};

/// The rows of a solution, ascending.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Solution(Vec<RowId>);

impl Solution {
    pub(crate) fn new(rows: &[RowId]) -> Self {
        let mut rows = rows.to_vec();
        rows.sort_unstable();
        Self(rows)
    }
}

impl Deref for Solution {
    type Target = [RowId];

    fn deref(&self) -> &[RowId] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = &'a RowId;
    type IntoIter = std::slice::Iter<'a, RowId>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl From<Solution> for Vec<RowId> {
    fn from(solution: Solution) -> Self {
        solution.0
    }
}

/// How many solutions were counted or visited.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Total {
    /// The number of solutions.
    pub count: Count,
    /// False if the limit was reached or a visitor broke off, so that there may be more.
    pub complete: bool,
}

impl Total {
    /// The total that a search for at most `limit` solutions reports when it has found `count`.
    #[inline]
    pub(crate) fn within(count: Count, complete: bool, limit: Option<u64>) -> Self {
        match limit.map(Count::from).filter(|limit| count >= *limit) {
            Some(count) => Self {
                count,
                complete: false,
            },
            None => Self { count, complete },
        }
    }
}

/// Why a search has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The time limit passed.
    #[error("the search timed out")]
    TimedOut,
    /// The [`CancelToken`](crate::CancelToken) was cancelled.
    #[error("the search was cancelled")]
    Cancelled,
    /// A forced or forbidden row is not in the problem.
    #[error("there is no row {0}")]
    UnknownRow(RowId),
    /// The symmetries given to [`Solver::distinct`](crate::Solver::distinct) cannot be right.
    #[error("the symmetries are not a group of permutations of the rows that keeps the solutions")]
    NotAGroup,
    /// A [`Part`](crate::Part) was set for a question that is about the whole problem.
    #[error("only `count_part`, the visitors and the iterator can search one part")]
    NotForParts,
    /// The cheapest solutions were asked for, but no row has a cost.
    #[error("no row has a cost")]
    NoCosts,
    /// A total is too large for a [`Cost`](crate::Cost).
    #[error("the costs add up to more than can be held exactly; scale them down or round them")]
    CostOutOfRange,
    /// The checkpoint could not be read or saved.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}
