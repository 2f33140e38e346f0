//! Learns which tactic is cheapest for subproblems of each size, by trying them.
//!
//! What is compared is the work of the whole subtree, so a tactic is charged for what it costs
//! and credited with what it saves. Small sizes are met most often and settle first.

use super::compass::Compass;

use crate::tuning::{IS_TINY, threshold};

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
    /// Whether to prune first. A sieve does wherever that is not known to lose.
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
}

/// Size classes for each doubling: finer ones predict better and learn more slowly.
const STEPS: u32 = 8;
/// Work before any experiment, so that a tiny search pays for none.
const WARM_UP: u64 = threshold(600_000, 0);
/// Nor is there one on a dive that has hardly had to backtrack.
const WARM_UP_TRIALS: u64 = threshold(16, 0);
/// The best tactic gets this many times the work of each rival.
const PATIENCE: f32 = 40.0;
/// A subtree is always pruned if it is this many times the work of pruning its root.
const PRUNE_IS_NOISE: f32 = 50.0;
/// The largest subtree to flood or to sieve, and the most work to give it, since that cannot be
/// paused. A sieve whose solutions are kept for a visitor or a rule has the limits of a flood.
const FLOOD: Limits = Limits {
    subtree: 200_000,
    budget: 2_000_000,
};
const SIEVE: Limits = Limits {
    subtree: 120_000_000,
    budget: 60_000_000,
};
/// A sieve can lose by far. Unless it wins a class nearby, first trials of it get one part in so
/// many of the work, and later ones less.
const EXPLORING: (u64, u64) = (20, 70);
const NEARBY: usize = 3 * STEPS as usize / 2;

struct Limits {
    subtree: u64,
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
struct Class {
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

const UNTRIED: Class = Class {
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
        let play = if class.countdown > 0 {
            class.countdown -= 1;
            class.play()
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
        // A class that has had no sieve goes first.
        let share = if class.records[Tactic::Sieve as usize].trials == 0.0 {
            EXPLORING.0
        } else {
            EXPLORING.1
        };
        let is_affordable =
            (self.exploring + class.expected) * share < work && 4 * class.expected < SIEVE.budget;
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
            self.classes[trial.class as usize]
                .pruning
                .add(work - trial.work_before);
        }
    }

    /// Every subtree from `depth` down is done.
    #[inline(always)]
    pub fn finish(&mut self, depth: usize, work: u64) {
        while let Some(trial) = self.trials.pop_if(|trial| trial.depth as usize >= depth) {
            let class = &mut self.classes[trial.class as usize];
            class.records[trial.tactic as usize].add(work - trial.work_before);
            class.trials += 1;
            if trial.tactic == Tactic::Sieve && !class.is_won_by_sieve() {
                self.exploring += (work - trial.work_before).min(8 * class.expected);
            }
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

impl Record {
    #[inline(always)]
    fn add(&mut self, work: u64) {
        self.work += work as i64 as f32;
        self.trials += 1.0;
    }
}

impl Class {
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
    fn play_cold(&mut self) -> Play {
        self.expected = self.records[Tactic::Plain as usize].mean() as u64;
        self.play()
    }

    /// One lucky trial is not enough.
    fn is_won_by_sieve(&self) -> bool {
        self.best == Tactic::Sieve && self.records[Tactic::Sieve as usize].trials >= 2.0
    }

    /// Finds the best tactic so far. Returns it, or a rival that is due a trial.
    fn review(&mut self, scope: Scope, may_explore: bool) -> Play {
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
        let (is_sieve_trusted, mean) = (self.is_won_by_sieve(), self.expected);
        let budget = |tactic| {
            let times = if tactic == Tactic::Sieve && !is_sieve_trusted {
                8
            } else {
                30
            };
            (times * mean).min(limits(tactic).budget) as u32
        };
        self.budget = budget(best);
        self.prunes_for_sieve = record(best).mean() > PRUNE_IS_NOISE / 5.0 * self.pruning.mean()
            || best == Tactic::Prune;
        // Rivals get an equal start, and then a share that shrinks to 1/PATIENCE.
        let patience = (self.trials as f32).sqrt().min(PATIENCE);
        let is_sieve_hopeful =
            IS_TINY || may_explore && scope.sieve_plan.is_some_and(|plan| plan < self.expected);
        let must_prune = matches!(best, Tactic::Plain | Tactic::Prune)
            && self.expected >= FLOOD.subtree
            && record(best).mean() > PRUNE_IS_NOISE * self.pruning.mean();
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
