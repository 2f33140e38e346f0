//! Two plays on one subtree. The champion searches it, and then the rival, only to be measured.

use super::book::{Lessons, Page};
use super::play::{Play, Tactic};
use crate::engine::{Log, Mark};
use crate::tuning::threshold;

/// Rivals get at most one part in so many of the work, and slowly less once it is past a point.
const THRIFT: f32 = threshold(8, 2) as f32;
const SETTLING_WORK: f32 = 2.5e7;
/// A rival cannot be paused, so it gets no subtree that was more work than this.
const LONGEST: u64 = 40_000_000;
/// A rival is judged as on a subtree so many times its idle work, where it will mostly be used.
const IDLE_SHARE: u64 = 12;
/// One choice of column changes a subtree by less than chance does. So a rival makes its choice
/// all the way down to subtrees that are this many times smaller.
const COLUMN_SPAN: u64 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Duel {
    pub(super) depth: usize,
    champion: Play,
    pub rival: Play,
    /// The node, and how many rows were taken there.
    pub mark: Mark,
    pub taken: usize,
    /// The useful work when the play in hand began.
    started: u64,
    /// The champion's work, once it has finished.
    to_beat: u64,
    /// The rival's work that would be no more on a larger subtree.
    pub(super) idle: u64,
    pub(super) is_forfeit: bool,
}

impl Duel {
    pub fn new(depth: usize, (champion, rival): (Play, Play), mark: Mark, log: &Log) -> Self {
        Self {
            depth,
            champion,
            rival,
            mark,
            taken: log.taken.len(),
            started: log.useful_work(),
            to_beat: 0,
            idle: 0,
            is_forfeit: false,
        }
    }

    /// Whether there is room for a duel on a subtree that is `expected` to take so much.
    /// An urgent one need not make up for those before it.
    pub(super) fn is_affordable(expected: u64, is_urgent: bool, log: &Log) -> bool {
        // A square root is the same on every machine, and other powers need not be.
        let thrift = THRIFT * (1.0 + log.work as f32 / SETTLING_WORK).sqrt().sqrt();
        let spent = if is_urgent { expected } else { log.rehearsed };
        2 * expected < LONGEST && (spent + expected) as f32 * thrift < log.work as f32
    }

    /// Gives the rival its turn, unless the subtree has proved too large to repeat.
    pub(super) fn second_half(mut self, log: &Log) -> Option<Self> {
        self.to_beat = log.useful_work() - std::mem::replace(&mut self.started, log.useful_work());
        // By half as much again, the rival has lost.
        self.rival.budget = (self.to_beat + self.to_beat / 2) as u32;
        // On a subtree that is smaller than usual, a swarm would show only how it starts and ends.
        let is_telling =
            self.rival.tactic != Tactic::Swarm || 3 * self.to_beat >= 2 * self.rival.expected;
        (is_telling && self.to_beat < LONGEST.min(log.work / THRIFT as u64)).then_some(self)
    }

    /// The play whose choice of column holds, at a node of the rival's search with its `own`.
    #[inline(always)]
    pub(super) fn chooser(&self, own: Play) -> Play {
        let is_of_columns = self.rival.tactic == self.champion.tactic;
        if is_of_columns && own.expected * COLUMN_SPAN >= self.rival.expected {
            self.rival
        } else {
            own
        }
    }

    /// Enters the result. Whatever the rival did is from then on no useful work.
    pub(super) fn conclude(self, is_finished: bool, lessons: &Lessons, log: &mut Log) {
        let Self {
            champion, rival, ..
        } = self;
        let work = if is_finished && !self.is_forfeit {
            log.useful_work() - self.started - self.idle.saturating_sub(self.to_beat / IDLE_SHARE)
        } else {
            rival.budget.into()
        };
        log.rehearsed = log.work - self.started;
        let saving = Page::in_subtrees(self.to_beat as f32 - work as f32, rival.expected);
        let mut book = lessons.lock();
        let page = book.open(rival.class.into());
        if rival.tactic != champion.tactic {
            page.add(champion.tactic, rival.tactic, saving);
        } else {
            page.trouble.add(if rival.prefers_fewest {
                -saving
            } else {
                saving
            });
        }
    }
}
