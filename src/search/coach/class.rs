//! What is usual for the subproblems of one size, and the play that is their champion.

use super::book::{Book, Score};
use super::play::{Play, TACTICS, Tactic};
use super::scope::{Limits, Scope};
use crate::tuning::{IS_TINY, threshold};

/// The usual subtrees that a rival must have saved, to take over.
const CLEAR_LEAD: f32 = 0.07;
/// That lead is doubled for subtrees of this much work, since few are left to undo a mistake in.
const HIGH_STAKES: f32 = 4e6;
/// The subtrees between duels with one rival: at first, and at most.
const PATIENCE: (f32, f32) = (5.0, 1000.0);
/// A rival is hardly tried with fewer duels than this, counting hearsay. It need not be, if it lost
/// this share of a subtree in each.
const HARDLY_TRIED: f32 = 0.4;
const HEAVY_LOSS: f32 = 0.3;
/// A swarm takes over only subtrees of so many times its least work.
const SWARM_ROOM: u64 = threshold(4, 0);
/// Pruning costs little more than itself, and may save nearly all. So a subtree is pruned whatever
/// the duels say if it is so many times that cost: before any duel, and after many.
const PRUNE_IS_CHEAP: (f32, f32) = (4.0, 20.0);
/// While the cost is unknown, it is taken to be this.
const PRUNE_WORK: f32 = 12_000.0;

#[derive(Clone, Copy, Default)]
struct Record {
    work: f32,
    times: f32,
}

impl Record {
    fn mean(self) -> f32 {
        self.work / self.times
    }

    fn shrink_to(&mut self, times: f32) {
        if self.times > times {
            (self.work, self.times) = (self.mean() * times, times);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Class {
    subtrees: Record,
    pruning: Record,
    champion: Play,
    /// The nodes that follow the champion before the next review.
    countdown: u32,
    /// The subtrees finished: in all, by the last duel with each rival, and by the last setback.
    finished: u64,
    last_duels: [u64; TACTICS.len()],
    last_setback: u64,
    /// A sieve can lose by far, so once crowned it is challenged at the first chance.
    is_on_trial: bool,
}

impl Class {
    pub fn new(number: usize) -> Self {
        let mut class = Self::default();
        class.champion.class = number as u16;
        class
    }

    /// The champion, unless a review is due.
    #[inline(always)]
    pub fn follow(&mut self) -> Option<Play> {
        self.countdown = self.countdown.checked_sub(1)?;
        Some(self.champion)
    }

    /// The champion, with what it is now expected to take.
    #[inline(always)]
    pub fn champion(&mut self) -> Play {
        self.champion.expected = self.subtrees.mean() as u64;
        self.champion
    }

    #[inline(always)]
    pub fn begin(&mut self, play: Play) {
        self.pruning.times += f32::from(play.prunes);
    }

    #[inline(always)]
    pub fn add_pruning(&mut self, work: u64) {
        self.pruning.work += work as i64 as f32;
    }

    #[inline(always)]
    pub fn finish(&mut self, work: u64) {
        self.subtrees.work += work as i64 as f32;
        self.subtrees.times += 1.0;
        self.finished += 1;
    }

    /// The champion has given up on a subtree. Returns the share of subtrees that it does so on.
    pub fn setback(&mut self) -> f32 {
        self.countdown = 0;
        let since = self.finished - std::mem::replace(&mut self.last_setback, self.finished);
        1.0 / (1 + since) as f32
    }

    /// Crowns any rival that is ahead in the book.
    pub fn review(&mut self, scope: &Scope, book: &Book) {
        let memory = (self.finished as f32 / 2.0).clamp(16.0, 30_000.0);
        self.subtrees.shrink_to(memory);
        self.pruning.shrink_to(memory);
        self.countdown = (self.finished / 16).min(255) as u32;

        let Play {
            mut tactic,
            expected,
            ..
        } = self.champion();
        if !self.allows(tactic, scope, book) {
            tactic = Tactic::Prune;
        }
        let clear_lead = CLEAR_LEAD * (1.0 + expected as f32 / HIGH_STAKES);
        let leads = TACTICS.map(|rival| (book.score(self.number(), tactic, rival).saving, rival));
        let leaders = leads.into_iter().filter(|&(lead, rival)| {
            lead > clear_lead
                && self.allows(rival, scope, book)
                && (rival != Tactic::Swarm || expected >= SWARM_ROOM * scope.least_swarm)
        });
        if let Some((_, leader)) = leaders.max_by(|left, right| left.0.total_cmp(&right.0)) {
            (tactic, self.last_setback) = (leader, self.finished);
            self.subtrees.shrink_to(memory / 4.0);
            self.is_on_trial = leader == Tactic::Sieve;
        }
        self.champion = self.play(tactic, scope);
        self.champion.prefers_fewest = book.prefers_fewest(self.number());
    }

    /// A rival that is due a duel. One with the champion's own tactic differs in its columns.
    pub fn challenger(&mut self, scope: &Scope, book: &Book) -> Option<Play> {
        let champion = self.champion;
        let patience = |rival| match rival {
            _ if rival != champion.tactic => {
                Some(self.patience(book.score(self.number(), champion.tactic, rival)))
            }
            Tactic::Plain | Tactic::Prune if champion.weighs_columns() => {
                let trouble = book.trouble(self.number());
                Some(
                    self.patience(if champion.prefers_fewest {
                        trouble
                    } else {
                        trouble.reversed()
                    }) / 2,
                )
            }
            _ => None,
        };
        let waited = |rival: Tactic| self.finished - self.last_duels[rival as usize];
        let due = TACTICS.into_iter().filter(|&rival| {
            patience(rival).is_some_and(|patience| waited(rival) >= patience)
                && self.allows(rival, scope, book)
        });
        let rival = match champion.tactic {
            Tactic::Sieve if self.is_on_trial => Tactic::Prune,
            _ if let Some(rival) = self.untried_rival(scope, book) => rival,
            _ => due.rev().max_by_key(|&rival| waited(rival))?,
        };
        self.is_on_trial = false;
        self.last_duels[rival as usize] = self.finished;
        Some(Play {
            prefers_fewest: champion.prefers_fewest ^ (rival == champion.tactic),
            is_rival: true,
            ..self.play(rival, scope)
        })
    }

    /// Whether a duel is due that must not wait for the budget.
    pub fn is_urgent(&self, scope: &Scope, book: &Book) -> bool {
        self.is_on_trial || self.untried_rival(scope, book).is_some()
    }

    /// A swarm can win by far, but only on subtrees so large that duels on small ones would keep
    /// it waiting. If it wins, a sieve may yet beat it by as far.
    fn untried_rival(&self, scope: &Scope, book: &Book) -> Option<Tactic> {
        let rival = match self.champion.tactic {
            Tactic::Swarm => Tactic::Sieve,
            _ => Tactic::Swarm,
        };
        self.allows(rival, scope, book)
            .then_some(rival)
            .filter(|&rival| {
                let score = book.score(self.number(), self.champion.tactic, rival);
                score.duels < HARDLY_TRIED && score.saving >= -HEAVY_LOSS * score.duels
            })
    }

    fn number(&self) -> usize {
        self.champion.class.into()
    }

    fn allows(&self, tactic: Tactic, scope: &Scope, book: &Book) -> bool {
        let expected = self.champion.expected;
        let is_within =
            |least| !scope.is_guided && (least..scope.limits(tactic).subtree).contains(&expected);
        match tactic {
            Tactic::Plain => {
                let duels = book.score(self.number(), Tactic::Prune, tactic).duels;
                expected > 0
                    && !self.dwarfs_pruning((PRUNE_IS_CHEAP.0 + 3.0 * duels).min(PRUNE_IS_CHEAP.1))
            }
            Tactic::Prune => true,
            Tactic::Flood => !scope.has_rule && scope.can_flood && is_within(1),
            Tactic::Sieve => is_within(if IS_TINY { 1 } else { scope.sieve_plan }),
            Tactic::Swarm => {
                !scope.has_rule && is_within(if IS_TINY { 1 } else { scope.least_swarm })
            }
        }
    }

    /// A rival waits longer for each duel that it has had, and much longer if it lost by far.
    fn patience(&self, score: Score) -> u64 {
        let loss = (-score.saving / score.duels).max(0.0);
        let patience = PATIENCE.0 * (1.0 + score.duels * (0.3 + 12.0 * loss * loss));
        patience.max((self.finished as f32).sqrt()).min(PATIENCE.1) as u64
    }

    /// Whether a subtree is so many times the work of pruning its root.
    fn dwarfs_pruning(&self, times: f32) -> bool {
        let pruning = if self.pruning.times > 0.0 {
            self.pruning.mean()
        } else {
            PRUNE_WORK
        };
        self.subtrees.mean() > times * pruning
    }

    fn play(&self, tactic: Tactic, scope: &Scope) -> Play {
        let Limits {
            overrun, budget, ..
        } = scope.limits(tactic);
        Play {
            tactic,
            prunes: tactic == Tactic::Prune
                || tactic.has_own_tables() && self.dwarfs_pruning(PRUNE_IS_CHEAP.1),
            budget: (overrun * self.champion.expected).min(budget) as u32,
            ..self.champion
        }
    }
}
