//! The records of the subproblems of one size, and the tactic that they point to.

use super::{Play, Scope, TACTICS, Tactic};
use crate::tuning::IS_TINY;

/// The best tactic gets this many times the work of each rival.
const PATIENCE: f32 = 120.0;
/// A subtree of so much work is always pruned, if that is so many times the work of pruning its
/// root. Large subtrees vary too much for trials to show what pruning saves.
const LARGE: u64 = 50_000;
const PRUNE_IS_NOISE: f32 = 12.0;
/// A flood or a sieve cannot be paused, so each has limits. A sieve whose solutions are kept, for a
/// visitor or a rule, has those of a flood.
const FLOOD: Limits = Limits {
    subtree: 200_000,
    overrun: 30,
    budget: 2_000_000,
};
const SIEVE: Limits = Limits {
    subtree: 120_000_000,
    overrun: 10,
    budget: 60_000_000,
};
/// A sieve can lose by far. Unless it wins a class nearby, first trials of it get one part in so
/// many of the work, and later ones less.
const EXPLORING: (u64, u64) = (20, 70);

struct Limits {
    /// The most work that a subtree may be expected to take.
    subtree: u64,
    /// A search gives up at this many times the expected work, or at the budget.
    overrun: u64,
    budget: u64,
}

#[derive(Clone, Copy, Default)]
struct Record {
    work: f32,
    trials: f32,
}

impl Record {
    fn mean(self) -> f32 {
        self.work / self.trials
    }
}

#[derive(Clone, Copy)]
pub(super) struct Class {
    records: [Record; TACTICS.len()],
    /// The work of pruning alone.
    pruning: Record,
    best: Tactic,
    /// The mean work of a subtree under the best tactic.
    expected: u64,
    budget: u32,
    prunes_for_sieve: bool,
    trials: u64,
    /// The nodes that follow the best tactic before the next look at the records.
    countdown: u32,
    /// When the records are next halved, so that early trials fade.
    next_fade: u64,
}

pub(super) const UNTRIED: Class = Class {
    records: [Record {
        work: 0.0,
        trials: 0.0,
    }; TACTICS.len()],
    pruning: Record {
        work: 0.0,
        trials: 0.0,
    },
    best: Tactic::Plain,
    expected: 0,
    budget: 0,
    prunes_for_sieve: false,
    trials: 0,
    countdown: 0,
    next_fade: 32,
};

impl Record {
    #[inline(always)]
    fn add(&mut self, work: u64) {
        self.work += work as i64 as f32;
        self.trials += 1.0;
    }
}

impl Class {
    /// The best tactic, unless a review is due.
    #[inline(always)]
    pub fn follow(&mut self) -> Option<Play> {
        self.countdown = self.countdown.checked_sub(1)?;
        Some(self.play())
    }

    /// Records a subtree. Returns the most that it can have lost by exploring a sieve.
    #[inline(always)]
    pub fn record(&mut self, tactic: Tactic, work: u64) -> u64 {
        self.records[tactic as usize].add(work);
        self.trials += 1;
        if tactic == Tactic::Sieve && !self.is_won_by_sieve() {
            work.min(SIEVE.overrun * self.expected)
        } else {
            0
        }
    }

    #[inline(always)]
    pub fn record_pruning(&mut self, work: u64) {
        self.pruning.add(work);
    }

    /// Whether a search that has done `work`, of which some was `exploring`, can afford a sieve.
    pub fn affords_sieve(&self, exploring: u64, work: u64) -> bool {
        let is_first = self.records[Tactic::Sieve as usize].trials == 0.0;
        let share = if is_first { EXPLORING.0 } else { EXPLORING.1 };
        (exploring + self.expected) * share < work && 4 * self.expected < SIEVE.budget
    }

    #[inline(always)]
    fn play(&self) -> Play {
        self.play_as(self.best, self.budget)
    }

    #[inline(always)]
    fn play_as(&self, tactic: Tactic, budget: u32) -> Play {
        let prunes = tactic == Tactic::Prune || tactic == Tactic::Sieve && self.prunes_for_sieve;
        Play {
            tactic,
            prunes,
            expected: self.expected,
            budget,
        }
    }

    /// Before any experiment, there is only the plain tactic.
    #[inline(always)]
    pub fn play_cold(&mut self) -> Play {
        self.expected = self.records[Tactic::Plain as usize].mean() as u64;
        self.play()
    }

    /// One lucky trial is not enough.
    pub fn is_won_by_sieve(&self) -> bool {
        self.best == Tactic::Sieve && self.records[Tactic::Sieve as usize].trials >= 2.0
    }

    /// Finds the best tactic so far. Returns it, or a rival that is due a trial.
    pub fn review(&mut self, scope: Scope, may_explore: bool) -> Play {
        self.fade();
        let limits = |tactic| {
            if tactic == Tactic::Sieve && !scope.keeps_solutions {
                SIEVE
            } else {
                FLOOD
            }
        };
        let (records, expected) = (self.records, self.expected);
        let record = |tactic: Tactic| records[tactic as usize];
        let mut allowed = TACTICS.into_iter().filter(|&tactic| match tactic {
            Tactic::Plain | Tactic::Prune => true,
            Tactic::Flood => scope.can_flood && expected < FLOOD.subtree,
            Tactic::Sieve => scope.sieve_plan.is_some() && expected < limits(tactic).subtree,
        });
        let tried = allowed
            .clone()
            .filter(|&tactic| record(tactic).trials > 0.0);
        let Some(best) = tried.min_by(|&a, &b| record(a).mean().total_cmp(&record(b).mean()))
        else {
            return self.play_as(Tactic::Prune, 0);
        };
        (self.best, self.expected) = (best, record(best).mean() as u64);
        let mean = self.expected;
        let budget = |tactic| (limits(tactic).overrun * mean).min(limits(tactic).budget) as u32;
        self.budget = budget(best);
        let is_pruning_cheap =
            !scope.has_rule && record(best).mean() > PRUNE_IS_NOISE * self.pruning.mean();
        self.prunes_for_sieve = is_pruning_cheap || best == Tactic::Prune;
        // A rival's share shrinks to 1/PATIENCE.
        let patience = (3.0 * (self.trials as f32).sqrt()).min(PATIENCE);
        let is_sieve_hopeful =
            IS_TINY || may_explore && scope.sieve_plan.is_some_and(|plan| plan < self.expected);
        let must_prune = matches!(best, Tactic::Plain | Tactic::Prune)
            && self.expected >= LARGE
            && is_pruning_cheap;
        let due = allowed.find(|&rival| {
            record(rival).work * patience < record(best).work
                && if rival == Tactic::Sieve {
                    is_sieve_hopeful
                } else {
                    !must_prune
                }
        });
        if must_prune {
            self.best = Tactic::Prune;
        } else if due.is_none() {
            self.countdown = (self.trials / 16).min(63) as u32;
        }
        due.map_or(self.play(), |tactic| self.play_as(tactic, budget(tactic)))
    }

    fn fade(&mut self) {
        if self.trials < self.next_fade {
            return;
        }
        self.next_fade = self.trials + (self.trials / 2).min(1 << 16);
        for record in self.records.iter_mut().chain([&mut self.pruning]) {
            record.work /= 2.0;
            record.trials /= 2.0;
        }
    }
}
