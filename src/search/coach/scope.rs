//! Where each tactic may be used, and for how long.

use super::play::Tactic;

/// What limits the tactics at a node.
pub(crate) struct Scope {
    /// A guide follows the search, so it must see each node, and only once.
    pub is_guided: bool,
    /// A flood and a swarm cannot follow a rule.
    pub has_rule: bool,
    pub can_flood: bool,
    /// The work of planning a sieve.
    pub sieve_plan: u64,
    /// The work of even a small swarm.
    pub least_swarm: u64,
    /// Whether a visitor or a rule needs the rows of each solution.
    pub keeps_solutions: bool,
}

/// A search of a whole subtree at once cannot be paused, and holds all the solutions that are kept.
pub(super) struct Limits {
    /// The most work that a subtree may be expected to take.
    pub subtree: u64,
    /// A search gives up at this many times the expected work, or at the budget.
    pub overrun: u64,
    pub budget: u64,
}

impl Scope {
    pub(super) fn limits(&self, tactic: Tactic) -> Limits {
        let (subtree, overrun, budget) = match (tactic, self.keeps_solutions) {
            // Its tree can blow up.
            (Tactic::Sieve, false) => (30_000_000, 5, 60_000_000),
            (Tactic::Swarm, false) => (30_000_000, 30, 60_000_000),
            (Tactic::Swarm, true) => (5_000_000, 30, 20_000_000),
            _ => (300_000, 30, 3_000_000),
        };
        Limits {
            subtree,
            overrun,
            budget,
        }
    }
}
