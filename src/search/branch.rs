//! The one unit of work: some decisions and a weight.

use serde::{Deserialize, Serialize};

use crate::engine::{Log, Subproblem};
use crate::{Count, RowId};

/// Checkpoints store this. Leaves sort first, so that a row both left and taken is a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Decision {
    Leave(RowId),
    Take(RowId),
}

impl Decision {
    #[inline(always)]
    pub fn row(&self) -> RowId {
        let (Self::Leave(row) | Self::Take(row)) = *self;
        row
    }

    /// Says whether the row was live, and so could be taken or left.
    #[inline(always)]
    pub(super) fn apply<E: Subproblem>(self, engine: &mut E, log: &mut Log) -> bool {
        match (self, engine.find(self.row())) {
            (Self::Take(_), Some(row)) => engine.take(row, log),
            (Self::Leave(_), Some(row)) => engine.leave(row, log),
            (_, None) => return false,
        }
        true
    }
}

/// The solutions that agree with some decisions. Checkpoints store this.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Branch {
    pub decisions: Vec<Decision>,
    /// In a branch that was interrupted, the takes whose rows are still to be left. Each stands for
    /// the decisions before it and then that leave, which is this share of the work from there on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forks: Vec<(usize, f64)>,
    /// What each of its solutions counts for.
    pub weight: Count,
    /// A guess at its part of the whole run's work, from 0 to 1.
    pub share: f64,
}

impl Branch {
    pub fn whole() -> Self {
        Self {
            decisions: Vec::new(),
            forks: Vec::new(),
            weight: Count::from(1),
            share: 1.0,
        }
    }

    /// Whether its forks are takes, in order, with shares that are shares.
    pub fn is_well_formed(&self) -> bool {
        let is_fork = |&(place, share): &(usize, f64)| {
            matches!(self.decisions.get(place), Some(Decision::Take(_)))
                && (0.0..=1.0).contains(&share)
        };
        self.forks.iter().all(is_fork) && self.forks.is_sorted_by(|left, right| left.0 < right.0)
    }

    /// The part of this branch that agrees with further decisions, and is `share` of its work.
    pub fn narrowed(&self, decisions: impl IntoIterator<Item = Decision>, share: f64) -> Self {
        debug_assert!(self.forks.is_empty());
        Self {
            decisions: self.decisions.iter().copied().chain(decisions).collect(),
            forks: Vec::new(),
            weight: self.weight.clone(),
            share: self.share * share,
        }
    }
}
