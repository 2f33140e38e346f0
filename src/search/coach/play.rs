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
}

pub(super) const TACTICS: [Tactic; 4] =
    [Tactic::Plain, Tactic::Prune, Tactic::Flood, Tactic::Sieve];

/// What to do at one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Play {
    pub tactic: Tactic,
    /// Whether to prune first, as a large sieve does too.
    pub prunes: bool,
    /// The work to expect below it, or 0 if nothing of its size has been finished.
    pub expected: u64,
    /// The work at which to give up on a flood or a sieve.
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

/// What limits the tactics at a node.
pub(crate) struct Scope {
    /// A guide follows the search, so it must see each node, and only once.
    pub is_guided: bool,
    pub can_flood: bool,
    /// The work of planning a sieve.
    pub sieve_plan: u64,
    /// Whether a visitor or a rule needs the rows of each solution.
    pub keeps_solutions: bool,
}
