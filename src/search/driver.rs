//! The search loop, written once for both engines.

use super::coach::{Coach, Play};
use super::guide::{Advice, Guide};
use super::referee::Referee;
use super::tally::Tally;
use super::trail::Trail;
use super::variety::Variety;
use super::{Decision, Pause};
use crate::RowId;
use crate::engine::{Choice, Lineage, Log, Residual, Row, Scan, Sieve, Subproblem, Swarm};

/// How far the node in hand has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Fresh,
    Planned(Play),
    /// It was searched at once, with this many rows taken, and its solutions are being visited.
    Draining(usize),
    /// It is finished with.
    Done,
}

/// Why [`Driver::run`] returned.
pub(super) enum Exit {
    Pause(Pause),
    /// The node in hand is one that the caller asked to be offered.
    Offer,
    /// The coach has a rival waiting for a subtree that is done.
    Rehearse,
}

pub(super) struct Driver {
    pub log: Log,
    pub trail: Trail,
    pub stage: Stage,
    pub coach: Coach,
    pub tally: Tally,
    pub referee: Option<Referee>,
    pub guide: Option<Box<dyn Guide>>,
    pub variety: Option<Variety>,
    /// Whether to pause at each solution. If not, they are only counted.
    pub visiting: bool,
    pub residual: Residual,
    pub sieve: Sieve,
    pub swarm: Swarm,
    pub lineage: Lineage,
}

impl Driver {
    pub fn new(sieve: Sieve, swarm: Swarm) -> Self {
        Self {
            log: Log::default(),
            trail: Trail::default(),
            stage: Stage::Fresh,
            coach: Coach::default(),
            tally: Tally::default(),
            referee: None,
            guide: None,
            variety: None,
            visiting: false,
            residual: Residual::default(),
            sieve,
            swarm,
            lineage: Lineage::default(),
        }
    }

    /// Searches until the forks above `floor` are used up, or the work reaches `until`.
    /// It offers the caller any node about to branch for which `wanted` holds.
    #[inline(always)]
    pub fn run<E: Subproblem>(
        &mut self,
        engine: &mut E,
        floor: usize,
        until: u64,
        wanted: impl Fn(&E, &Log) -> bool,
    ) -> Exit {
        loop {
            if let Stage::Draining(taken) = self.stage {
                self.log.taken.truncate(taken);
                if self.lineage.pop_solution(&mut self.log.taken) {
                    self.tally.add(1);
                    return Exit::Pause(Pause::Solution);
                }
                self.stage = Stage::Done;
            }
            if self.stage == Stage::Done
                && let Some(exit) = self.backtrack(engine, floor)
            {
                return exit;
            }
            if self.log.work >= until || self.tally.is_enough() {
                return Exit::Pause(Pause::Budget);
            }
            match self.examine(engine) {
                Scan::Forced => {}
                Scan::Dead => self.stage = Stage::Done,
                Scan::Solved => {
                    self.stage = Stage::Done;
                    self.tally.add(1);
                    if self.visiting {
                        return Exit::Pause(Pause::Solution);
                    }
                }
                _ if wanted(engine, &self.log) => return Exit::Offer,
                _ if self.guide.is_some() && self.follow_guide(engine) => {}
                _ if self.stage == Stage::Fresh && self.recall(engine) => self.stage = Stage::Done,
                Scan::Optional(row) => self.fork_on_row(engine, row, 2),
                Scan::Open(choice) => self.branch(engine, choice),
            }
        }
    }

    /// One round of inference, by the rule and then by the engine.
    #[inline(always)]
    pub fn examine<E: Subproblem>(&mut self, engine: &mut E) -> Scan {
        let Some(referee) = &mut self.referee else {
            return engine.scan(&mut self.log);
        };
        if !referee.review(engine, &mut self.log) {
            return Scan::Dead;
        }
        match engine.scan(&mut self.log) {
            Scan::Solved if !referee.rule.accepts() => Scan::Dead,
            scan => scan,
        }
    }

    /// Enforces what any rule says of the rows so far, and says whether it allows them.
    #[inline(always)]
    pub fn review<E: Subproblem>(&mut self, engine: &mut E) -> bool {
        let referee = self.referee.as_mut();
        referee.is_none_or(|referee| referee.review(engine, &mut self.log))
    }

    /// Says whether a decision holds, given the rows of `base`, ascending, which are taken.
    #[inline(always)]
    pub fn enforce<E: Subproblem>(
        &mut self,
        engine: &mut E,
        decision: Decision,
        base: &[RowId],
    ) -> bool {
        decision.apply(engine, &mut self.log)
            || self.is_taken(decision.row(), base) == matches!(decision, Decision::Take(_))
    }

    fn is_taken(&self, row: RowId, base: &[RowId]) -> bool {
        base.binary_search(&row).is_ok()
            || self
                .referee
                .as_ref()
                .is_some_and(|referee| referee.is_taken(row, &self.log))
    }

    /// Applies the decisions of `path`, and forks at the places that `forks` lists.
    #[inline(always)]
    pub fn retrace<E: Subproblem>(
        &mut self,
        engine: &mut E,
        path: &[Decision],
        forks: &[(usize, f64)],
        base: &[RowId],
    ) {
        let mut forks = forks.iter().peekable();
        for (place, &decision) in path.iter().enumerate() {
            let fork = forks.next_if(|fork| fork.0 == place);
            // What the rule says of the rows so far must be part of the state that a fork saves.
            let is_allowed = fork.is_none() || self.review(engine);
            if let Some(&(_, share)) =
                fork.filter(|_| is_allowed && !self.is_taken(decision.row(), base))
            {
                // If the row is gone, only its leave remains, and that is the node in hand.
                let Some(row) = engine.find(decision.row()) else {
                    return;
                };
                self.fork_on_row(engine, row, 2);
                self.trail.weigh(share);
            } else if is_allowed && self.enforce(engine, decision, base) {
                self.trail.note(decision);
            } else {
                self.stage = Stage::Done;
                return;
            }
        }
    }

    /// Moves to the next alternative above `floor`, or says why not.
    #[inline(always)]
    fn backtrack<E: Subproblem>(&mut self, engine: &mut E, floor: usize) -> Option<Exit> {
        let kept = self.trail.unwind(floor);
        let depth = self.trail.depth();
        self.coach.finish(depth, self.log.useful_work());
        self.tally.finish(depth);
        if E::HAS_TACTICS && self.coach.has_rival(depth) {
            return Some(Exit::Rehearse);
        }
        let Some(kept) = kept else {
            return Some(Exit::Pause(Pause::Exhausted));
        };
        if let Some(referee) = &mut self.referee {
            referee.rewind(&self.log.taken, kept);
        }
        self.trail.advance(engine, &mut self.log);
        self.enter_node();
        None
    }

    #[inline(always)]
    fn enter_node(&mut self) {
        self.stage = Stage::Fresh;
        self.log.nodes += 1;
        self.log.work += 40;
    }

    /// Says whether the cache knew the node's count.
    #[inline(always)]
    fn recall<E: Subproblem>(&mut self, engine: &mut E) -> bool {
        let Some(key) = self.tally.begin_key().filter(|_| E::HAS_TACTICS) else {
            return false;
        };
        engine.write_key(key);
        if let Some(referee) = &mut self.referee {
            referee.rule.write_key(key);
        }
        self.tally.recall(self.trail.depth(), &mut self.log)
    }

    #[inline(always)]
    fn branch<E: Subproblem>(&mut self, engine: &mut E, mut choice: Choice) {
        if self.tally.is_caching() {
            choice = engine.earliest(choice);
            // An optional row that was left for the end would be in every key until then.
            if let Some(row) = engine.straggler(choice.column) {
                return self.fork_on_row(engine, row, 2);
            }
        } else if E::HAS_TACTICS
            && !self
                .variety
                .as_ref()
                .is_some_and(|variety| variety.is_hasty)
        {
            let Some(play) = self.use_tactics(engine, choice) else {
                return;
            };
            if self.coach.prefers_trouble(play) {
                choice = engine.most_troubled(choice, &mut self.log);
            }
        }
        if let Some(variety) = &mut self.variety {
            let row = variety.pick(engine, choice);
            self.fork_on_row(engine, row, choice.degree);
        } else {
            engine.focus(choice.column, &mut self.log);
            let row = engine.first_row(choice.column);
            self.trail.fork(
                engine,
                Some(choice.column),
                row,
                choice.degree,
                &mut self.log,
            );
            self.enter_node();
        }
    }

    #[inline(always)]
    fn fork_on_row<E: Subproblem>(&mut self, engine: &mut E, row: Row, degree: u32) {
        self.trail.fork(engine, None, row, degree, &mut self.log);
        self.enter_node();
    }

    /// Says whether the guide dealt with the node.
    #[inline(never)]
    fn follow_guide<E: Subproblem>(&mut self, engine: &mut E) -> bool {
        let Some(guide) = &mut self.guide else {
            return false;
        };
        engine.residual(&mut self.residual);
        match guide.advise(self.trail.depth(), &self.residual, &mut self.log) {
            Advice::Abandon => self.stage = Stage::Done,
            Advice::Leave(rows) => {
                for row in rows {
                    Decision::Leave(row).apply(engine, &mut self.log);
                }
            }
            Advice::Fork(row) => match engine.find(row) {
                Some(row) => self.fork_on_row(engine, row, 2),
                None => return false,
            },
            Advice::Nothing => return false,
        }
        true
    }
}
