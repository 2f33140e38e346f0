//! Learns which tactic is cheapest for subproblems of each size, by trying them.
//!
//! What is compared is the work of the whole subtree, so a tactic is charged for what it costs
//! and credited with what it saves. Small sizes are met most often and settle first.

mod class;
mod compass;

use crate::tuning::threshold;
use class::{Class, UNTRIED};
use compass::Compass;

/// How to deal with a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    /// Branch at once.
    Plain,
    /// Reach domain consistency, then branch.
    Prune,
    /// Search the whole subtree in batches.
    Flood,
    /// The same in a fixed order of columns, which takes a plan and has far cheaper nodes.
    Sieve,
}

const TACTICS: [Tactic; 4] = [Tactic::Plain, Tactic::Prune, Tactic::Flood, Tactic::Sieve];

/// What to do at one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Play {
    pub tactic: Tactic,
    /// Whether to prune first, as a large sieve does too.
    pub prunes: bool,
    /// The work to expect below it.
    pub expected: u64,
    /// The work at which to give up on a flood or a sieve.
    pub budget: u32,
}

/// What limits the tactics at a node.
pub(super) struct Scope {
    pub can_flood: bool,
    /// The work of planning a sieve, if there can be one.
    pub sieve_plan: Option<u64>,
    pub keeps_solutions: bool,
    /// Pruning is blind to a rule, so under one it must prove itself in trials.
    pub has_rule: bool,
}

/// Size classes for each doubling: finer ones predict better and learn more slowly.
const STEPS: u32 = 8;
/// Work before any experiment, so that a tiny search pays for none.
const WARM_UP: u64 = threshold(600_000, 0);
/// Nor is there one on a dive that has hardly had to backtrack.
const WARM_UP_TRIALS: u64 = threshold(16, 0);
/// A win by the sieve up to so many classes below is a reason to try it.
const NEARBY: usize = 3 * STEPS as usize / 2;

/// A subtree in progress.
struct Trial {
    depth: u32,
    class: u16,
    tactic: Tactic,
    work_before: u64,
}

/// A subtree in progress whose column the compass chose.
struct Bearing {
    depth: usize,
    troubled: bool,
    expected: u64,
    work_before: u64,
}

#[derive(Default)]
pub(super) struct Coach {
    classes: Vec<Class>,
    trials: Vec<Trial>,
    compass: Compass,
    bearings: Vec<Bearing>,
    /// How many subtrees have been finished.
    finished: u64,
    /// The work of sieves in classes where they have not won.
    exploring: u64,
    /// How many nodes got each tactic.
    pub uses: [u64; TACTICS.len()],
}

impl Coach {
    pub fn forget(&mut self) {
        self.classes.clear();
        self.compass = Compass::default();
        self.uses = Default::default();
        (self.finished, self.exploring) = (0, 0);
    }

    /// Drops the trials in progress, whose subtrees will not be searched whole.
    pub fn abandon(&mut self) {
        self.trials.clear();
        self.bearings.clear();
    }

    /// Part of the subtree at `depth` has gone elsewhere, so it and those around it will be short.
    pub fn spoil(&mut self, depth: usize) {
        self.trials.retain(|trial| trial.depth as usize > depth);
        self.bearings.retain(|bearing| bearing.depth > depth);
    }

    /// Picks the tactic for a node of this bulk.
    #[inline(always)]
    pub fn begin(
        &mut self,
        depth: usize,
        bulk: u32,
        work: u64,
        scope: impl FnOnce() -> Scope,
    ) -> Play {
        // The exponent and the first bits of a float are a quick logarithm.
        let number = (((bulk as f32).to_bits() - 1f32.to_bits()) >> (23 - STEPS.ilog2())) as usize;
        if self.classes.len() <= number {
            self.classes.resize(number + 1, UNTRIED);
        }
        let class = &mut self.classes[number];
        let play = if let Some(play) = class.follow() {
            play
        } else if work > WARM_UP && self.finished > WARM_UP_TRIALS {
            self.review(number, work, scope())
        } else {
            class.play_cold()
        };
        self.uses[play.tactic as usize] += 1;
        self.trials.push(Trial {
            depth: depth as u32,
            class: number as u16,
            tactic: play.tactic,
            work_before: work,
        });
        play
    }

    #[inline(never)]
    fn review(&mut self, number: usize, work: u64, scope: Scope) -> Play {
        let below = &self.classes[number.saturating_sub(NEARBY)..number];
        let is_sieve_near = below.iter().any(Class::is_won_by_sieve);
        let class = &mut self.classes[number];
        let is_affordable = class.affords_sieve(self.exploring, work);
        class.review(scope, is_sieve_near || is_affordable)
    }

    /// Whether to branch on the most troubled column, where it is not the one with fewest rows.
    #[inline(always)]
    pub fn prefers_trouble(&mut self, depth: usize, expected: u64, work: u64) -> bool {
        if expected == 0 {
            return true;
        }
        let troubled = self.compass.points_to_trouble(expected, work);
        self.bearings.push(Bearing {
            depth,
            troubled,
            expected,
            work_before: work,
        });
        troubled
    }

    /// Whether the most troubled column has done better in the largest subtrees.
    pub fn leans_to_trouble(&self) -> bool {
        self.compass.leans_to_trouble()
    }

    /// The node in hand has been pruned as far as it goes.
    #[inline(always)]
    pub fn pruned(&mut self, work: u64) {
        if let Some(trial) = self.trials.last() {
            self.classes[trial.class as usize].record_pruning(work - trial.work_before);
        }
    }

    /// Every subtree from `depth` down is done.
    #[inline(always)]
    pub fn finish(&mut self, depth: usize, work: u64) {
        while let Some(trial) = self.trials.pop_if(|trial| trial.depth as usize >= depth) {
            let class = &mut self.classes[trial.class as usize];
            self.exploring += class.record(trial.tactic, work - trial.work_before);
            self.finished += 1;
        }
        while let Some(bearing) = self.bearings.pop_if(|bearing| bearing.depth >= depth) {
            self.compass.record(
                bearing.troubled,
                bearing.expected,
                work - bearing.work_before,
            );
        }
    }
}
