//! The one unit of work: some decisions and a weight.

use serde::{Deserialize, Serialize};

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
}

/// The solutions that agree with some decisions. Checkpoints store this.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Branch {
    pub decisions: Vec<Decision>,
    /// What each of its solutions counts for.
    pub weight: Count,
    /// A guess at its part of the whole run's work, from 0 to 1.
    pub share: f64,
}

impl Branch {
    pub fn whole() -> Self {
        Self {
            decisions: Vec::new(),
            weight: Count::from(1),
            share: 1.0,
        }
    }

    /// The part of this branch that agrees with further decisions, and is `share` of its work.
    pub fn narrowed(&self, decisions: impl IntoIterator<Item = Decision>, share: f64) -> Self {
        Self {
            decisions: self.decisions.iter().copied().chain(decisions).collect(),
            weight: self.weight.clone(),
            share: self.share * share,
        }
    }
}
