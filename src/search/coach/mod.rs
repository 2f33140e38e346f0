//! Learns which play is cheapest for subproblems of each size.
//!
//! Subtrees differ far more than plays do, so plays are compared only on the same subtree, in a
//! [`Duel`]. Small sizes are met most often and settle first, and larger ones start from what
//! their neighbours found.

mod book;
mod class;
mod duel;
mod play;
mod scope;

use crate::engine::Log;
use crate::tuning::threshold;
pub(crate) use book::Lessons;
use book::Page;
use class::Class;
pub(super) use duel::Duel;
use play::TACTICS;
pub(super) use play::{Play, Tactic};
pub(super) use scope::Scope;

/// Size classes for each doubling: finer ones predict better and learn more slowly.
const STEPS: u32 = 8;
/// Work before any experiment, so that a tiny search pays for none.
const WARM_UP: u64 = threshold(600_000, 0);
/// Nor is there one on a dive that has hardly had to backtrack.
const WARM_UP_SUBTREES: u64 = threshold(16, 0);

/// A subtree in progress.
struct Subtree {
    depth: u32,
    class: u16,
    work_before: u64,
}

#[derive(Default)]
pub(super) struct Coach {
    classes: Vec<Class>,
    /// Absent until there is a use for it.
    pub lessons: Option<Lessons>,
    subtrees: Vec<Subtree>,
    /// The duels whose champions are at work, and the one whose rival is.
    duels: Vec<Duel>,
    rehearsal: Option<Duel>,
    /// How many subtrees have been finished.
    finished: u64,
    /// How many nodes got each tactic.
    pub uses: [u64; TACTICS.len()],
}

impl Coach {
    pub fn forget(&mut self) {
        self.classes.clear();
        (self.lessons, self.finished, self.uses) = Default::default();
    }

    #[inline(always)]
    pub fn has_backtracked(&self) -> bool {
        self.finished > WARM_UP_SUBTREES
    }

    /// Drops the subtrees in progress, which will not be searched whole.
    pub fn abandon(&mut self) {
        self.subtrees.clear();
        self.duels.clear();
    }

    /// Part of the subtree at `depth` has gone elsewhere, so it and those around it will be short.
    pub fn spoil(&mut self, depth: usize) {
        self.subtrees
            .retain(|subtree| subtree.depth as usize > depth);
        self.duels.retain(|duel| duel.depth > depth);
    }

    /// Picks the play for a node of this bulk, and perhaps a rival to [duel](Self::await_duel) it.
    #[inline(always)]
    pub fn begin(
        &mut self,
        depth: usize,
        bulk: u32,
        log: &Log,
        scope: impl FnOnce() -> Scope,
    ) -> (Play, Option<Play>) {
        // The exponent and the first bits of a float are a quick logarithm.
        let number = (((bulk as f32).to_bits() - 1f32.to_bits()) >> (23 - STEPS.ilog2())) as usize;
        if self.classes.len() <= number {
            self.classes
                .extend((self.classes.len()..=number).map(Class::new));
        }
        let (play, rival) = match self.classes[number].follow() {
            Some(play) => (play, None),
            None if log.work > WARM_UP && self.has_backtracked() => {
                self.review(number, log, &scope())
            }
            None => (self.classes[number].champion(), None),
        };
        self.classes[number].begin(play);
        self.uses[play.tactic as usize] += 1;
        self.subtrees.push(Subtree {
            depth: depth as u32,
            class: play.class,
            work_before: log.useful_work(),
        });
        (play, rival)
    }

    #[inline(never)]
    fn review(&mut self, number: usize, log: &Log, scope: &Scope) -> (Play, Option<Play>) {
        let class = &mut self.classes[number];
        // A review is not worth waiting for another thread.
        let Some(mut book) = self.lessons.get_or_insert_default().try_lock() else {
            return (class.champion(), None);
        };
        book.open(number);
        class.review(scope, &book);
        let play = class.champion();
        let may_duel = !scope.is_guided
            && self.rehearsal.is_none()
            && Duel::is_affordable(play.expected, class.is_urgent(scope, &book), log);
        (
            play,
            may_duel.then(|| class.challenger(scope, &book)).flatten(),
        )
    }

    /// Whether to branch on the most troubled column, rather than the one with fewest rows.
    #[inline(always)]
    pub fn prefers_trouble(&self, play: Play) -> bool {
        play.weighs_columns()
            && !self
                .rehearsal
                .as_ref()
                .map_or(play, |duel| duel.chooser(play))
                .prefers_fewest
    }

    /// Whether the most troubled column has done better in the largest subtrees.
    pub fn leans_to_trouble(&self) -> bool {
        let book = self.lessons.as_ref().map(Lessons::lock);
        !book.is_some_and(|book| {
            book.largest_class()
                .is_some_and(|class| book.prefers_fewest(class))
        })
    }

    #[inline(always)]
    pub fn add_pruning(&mut self, play: Play, work: u64) {
        self.classes[usize::from(play.class)].add_pruning(work);
    }

    /// Some of the work of a play would be no more on a larger subtree.
    #[inline(always)]
    pub fn add_idle(&mut self, play: Play, work: u64) {
        if let Some(duel) = self.rehearsal.as_mut().filter(|_| play.is_rival) {
            duel.idle = work;
        }
    }

    /// A search of a whole subtree gave up after so much work. Returns the play to go on with,
    /// unless it was a rival's, whose search ends there.
    #[cold]
    pub fn give_up(&mut self, play: Play, work: u64) -> Option<Play> {
        if let Some(duel) = self.rehearsal.as_mut().filter(|_| play.is_rival) {
            duel.is_forfeit = true;
            return None;
        }
        let waste = work as f32 * self.classes[usize::from(play.class)].setback();
        let mut book = self.lessons.get_or_insert_default().lock();
        book.open(play.class.into()).add(
            play.tactic,
            Tactic::Prune,
            Page::in_subtrees(waste, play.expected),
        );
        Some(Play {
            tactic: Tactic::Plain,
            ..play
        })
    }

    /// Every subtree from `depth` down is done.
    #[inline(always)]
    pub fn finish(&mut self, depth: usize, work: u64) {
        while let Some(subtree) = self
            .subtrees
            .pop_if(|subtree| subtree.depth as usize >= depth)
        {
            self.classes[usize::from(subtree.class)].finish(work - subtree.work_before);
            self.finished += 1;
        }
    }

    pub fn await_duel(&mut self, duel: Duel) {
        self.duels.push(duel);
    }

    /// Whether a rival is waiting for one of the subtrees from `depth` down, which are done.
    #[inline(always)]
    pub fn has_rival(&self, depth: usize) -> bool {
        self.duels.last().is_some_and(|duel| duel.depth >= depth) && self.rehearsal.is_none()
    }

    /// The duel of that rival, if it is still worth holding.
    pub fn begin_rehearsal(&mut self, log: &Log) -> Option<Duel> {
        let duel = self.duels.pop()?.second_half(log)?;
        self.classes[usize::from(duel.rival.class)].begin(duel.rival);
        Some(*self.rehearsal.insert(duel))
    }

    /// The rival, which began at depth `floor`, has finished or has run out of budget.
    pub fn end_rehearsal(&mut self, floor: usize, is_finished: bool, log: &mut Log) {
        self.subtrees
            .retain(|subtree| (subtree.depth as usize) < floor);
        if let Some(duel) = self.rehearsal.take() {
            duel.conclude(is_finished, self.lessons.get_or_insert_default(), log);
        }
    }
}
