//! The ways to deal with a node.

use crate::tuning::threshold;

/// Below this much work, a subtree cannot repay a second look at the columns.
const SMALL_SUBTREE: u64 = threshold(2000, 200);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tactic {
    /// Branch at once.
    #[default]
    Plain,
    /// Reach domain consistency, then branch.
    Prune,
    /// Search the whole subtree in batches.
    Flood,
    /// The same in a fixed order of columns, which takes a plan and has far cheaper nodes.
    Sieve,
    /// Search the whole subtree with hundreds of nodes to each pass over the cells.
    Swarm,
}

impl Tactic {
    /// Whether it lays the subproblem out in its own way, and so gains nothing from a repack.
    #[inline(always)]
    pub fn has_own_tables(self) -> bool {
        matches!(self, Self::Sieve | Self::Swarm)
    }
}

pub(super) const TACTICS: [Tactic; 5] = [
    Tactic::Plain,
    Tactic::Prune,
    Tactic::Flood,
    Tactic::Sieve,
    Tactic::Swarm,
];

/// What to do at one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Play {
    pub tactic: Tactic,
    /// Whether to prune first, as a large sieve or swarm does too.
    pub prunes: bool,
    /// The work to expect below it, or 0 if nothing of its size has been finished.
    pub expected: u64,
    /// The work at which to give up on searching the whole subtree at once.
    pub budget: u32,
    /// Whether to branch on the column with the fewest rows, and not on the most troubled one.
    pub(super) prefers_fewest: bool,
    pub(super) is_rival: bool,
    pub(super) class: u16,
}

impl Play {
    #[inline(always)]
    pub(super) fn weighs_columns(self) -> bool {
        !(1..SMALL_SUBTREE).contains(&self.expected)
    }
}
