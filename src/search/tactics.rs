//! Carries out the tactic that the coach picks for a node.

use super::coach::{Duel, Play, Scope, Tactic};
use super::driver::{Driver, Stage};
use crate::engine::{Batch, Choice, Subproblem};

impl Driver {
    /// Returns the play, once nothing is left but to branch.
    #[inline(always)]
    pub fn use_tactics<E: Subproblem>(&mut self, engine: &mut E, choice: Choice) -> Option<Play> {
        let play = match self.stage {
            Stage::Planned(play) => play,
            _ => self.plan(engine)?,
        };
        let is_changed = play.prunes && self.prune(engine, play)
            || play.tactic.has_own_tables() && self.search_at_once(engine, play, choice)
            || engine.repack(play.expected, &mut self.log)
            || play.tactic == Tactic::Flood && self.search_at_once(engine, play, choice);
        (!is_changed).then_some(play)
    }

    /// Returns the play for a fresh node. In a duel it returns none, so that the champion scans
    /// the node again, as the rival will have to.
    #[inline(always)]
    fn plan<E: Subproblem>(&mut self, engine: &mut E) -> Option<Play> {
        let (depth, keeps_solutions) = (self.trail.depth(), self.keeps_solutions());
        let (play, rival) = self.coach.begin(
            depth,
            engine.bulk(),
            &self.log,
            #[inline(always)]
            || {
                let size = engine.size();
                Scope {
                    is_guided: self.guide.is_some(),
                    has_rule: self.referee.is_some(),
                    can_flood: engine.can_flood(),
                    sieve_plan: self.sieve.plan_work(size),
                    least_swarm: self.swarm.least_work(size.0),
                    keeps_solutions,
                }
            },
        );
        self.stage = Stage::Planned(play);
        let Some(rival) = rival else {
            return Some(play);
        };
        self.coach
            .await_duel(Duel::new(depth, (play, rival), engine.save(), &self.log));
        None
    }

    #[inline(always)]
    fn keeps_solutions(&self) -> bool {
        self.visiting || self.referee.is_some()
    }

    #[inline(always)]
    fn prune<E: Subproblem>(&mut self, engine: &mut E, play: Play) -> bool {
        let before = self.log.work;
        let is_changed = engine.prune(&mut self.log);
        self.coach.add_pruning(play, self.log.work - before);
        is_changed
    }

    /// Floods, sieves or swarms the whole subtree. Says whether that dealt with it.
    #[inline(always)]
    fn search_at_once<E: Subproblem>(
        &mut self,
        engine: &mut E,
        play: Play,
        choice: Choice,
    ) -> bool {
        self.lineage.clear();
        let before = self.log.useful_work();
        let lineage = self.keeps_solutions().then_some(&mut self.lineage);
        let mut batch = Batch::new(&mut self.log, play.budget.into(), lineage);
        if play.tactic.has_own_tables() {
            engine.residual(&mut self.residual);
        }
        let mut solutions = match play.tactic {
            Tactic::Sieve => self.sieve.run(&self.residual, &mut batch),
            Tactic::Swarm => self.swarm.run(&self.residual, &mut batch),
            _ => engine.flood(choice, &mut batch),
        };
        self.coach.add_idle(play, batch.idle);
        if let Some((referee, solutions)) = self.referee.as_mut().zip(solutions.as_mut()) {
            *solutions = referee.screen(&mut self.lineage, &mut self.log);
        }
        self.stage = match solutions {
            None => {
                let rest = self.coach.give_up(play, self.log.useful_work() - before);
                rest.map_or(Stage::Done, Stage::Planned)
            }
            Some(_) if self.visiting => Stage::Draining(self.log.taken.len()),
            Some(solutions) => {
                self.tally.add(solutions);
                Stage::Done
            }
        };
        !matches!(self.stage, Stage::Planned(_))
    }
}
