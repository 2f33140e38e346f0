//! How full a column is.

use super::slack::CLOSED;
use crate::engine::Quota;

/// A column's bounds, and how many taken rows are in it.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub min: u32,
    max: u32,
    pub uses: u32,
}

impl Usage {
    pub fn new(quota: Option<&Quota>) -> Self {
        let (min, max) = quota.map_or((0, 1), |quota| (quota.need, quota.room));
        Self { min, max, uses: 0 }
    }

    #[inline]
    pub fn room(self) -> u32 {
        self.max.saturating_sub(self.uses)
    }

    /// What the latest use added to the column's slack.
    #[inline]
    pub fn relief(self) -> i32 {
        i32::from(self.uses <= self.min) + i32::from(self.uses == self.min) * CLOSED
    }
}
