//! A node of the search tree, for those who walk the tree themselves.

use super::{Branch, Decision};
use crate::RowId;

/// A node once its forced rows are taken.
pub(crate) enum Node {
    Dead,
    Solved,
    /// Its solutions are parted by the first of `rows` that they have.
    Fork {
        rows: Vec<RowId>,
        kind: Forking,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forking {
    /// A solution has exactly one of the rows.
    Exclusive,
    /// It has at least one.
    Shared,
    /// It may have none, which is the last alternative.
    Optional,
}

impl Node {
    /// The number of alternatives.
    pub fn degree(&self) -> usize {
        match self {
            Self::Fork { rows, kind } => rows.len() + usize::from(*kind == Forking::Optional),
            Self::Dead | Self::Solved => 0,
        }
    }

    /// Whether all its alternatives together take little memory.
    pub fn is_compact(&self) -> bool {
        matches!(self, Self::Fork { rows, kind } if *kind == Forking::Exclusive || rows.len() <= 256)
    }

    /// The alternatives, if this is the node at the start of `branch`.
    pub fn children(&self, branch: &Branch) -> impl Iterator<Item = Branch> {
        let share = 1.0 / self.degree() as f64;
        (0..self.degree()).map(move |number| branch.narrowed(self.alternative(number), share))
    }

    /// The decisions that lead to one alternative.
    pub fn alternative(&self, number: usize) -> impl Iterator<Item = Decision> {
        let (left, taken) = match self {
            Self::Fork {
                rows,
                kind: Forking::Exclusive,
            } => (&[][..], rows.get(number)),
            Self::Fork { rows, .. } => (&rows[..number], rows.get(number)),
            Self::Dead | Self::Solved => (&[][..], None),
        };
        left.iter()
            .copied()
            .map(Decision::Leave)
            .chain(taken.copied().map(Decision::Take))
    }
}
