//! Carries out the tactic that the coach picks for a node.

use super::coach::{Play, Scope, Tactic};
use super::driver::{Driver, Stage};
use crate::engine::{Batch, Choice, Engine};

impl Driver {
    /// Returns the work to expect, once nothing is left but to branch.
    #[inline(always)]
    pub fn use_tactics<E: Engine>(&mut self, engine: &mut E, choice: Choice) -> Option<u64> {
        let play = match self.stage {
            Stage::Planned(play) => play,
            _ => self.coach.begin(
                self.trail.depth(),
                engine.bulk(),
                self.log.work,
                #[inline(always)]
                || {
                    let is_unguided = self.guide.is_none();
                    Scope {
                        can_flood: is_unguided && self.referee.is_none() && engine.can_flood(),
                        sieve_plan: is_unguided.then_some(self.sieve.plan_work(engine.size())),
                        keeps_solutions: self.visiting || self.referee.is_some(),
                        has_rule: self.referee.is_some(),
                    }
                },
            ),
        };
        self.stage = Stage::Planned(play);
        let is_changed = play.prunes && self.prune(engine)
            || play.tactic == Tactic::Sieve && self.search_at_once(engine, play, choice)
            || engine.repack(play.expected, &mut self.log)
            || play.tactic == Tactic::Flood && self.search_at_once(engine, play, choice);
        (!is_changed).then_some(play.expected)
    }

    #[inline(always)]
    fn prune<E: Engine>(&mut self, engine: &mut E) -> bool {
        let is_changed = engine.prune(&mut self.log);
        if !is_changed {
            self.coach.pruned(self.log.work);
        }
        is_changed
    }

    /// Floods or sieves the whole subtree. Says whether that could be done.
    #[inline(always)]
    fn search_at_once<E: Engine>(&mut self, engine: &mut E, play: Play, choice: Choice) -> bool {
        self.lineage.clear();
        let mut batch = Batch {
            until: self.log.work + u64::from(play.budget),
            log: &mut self.log,
            lineage: (self.visiting || self.referee.is_some()).then_some(&mut self.lineage),
        };
        let mut solutions = if play.tactic == Tactic::Flood {
            engine.flood(choice, &mut batch)
        } else {
            engine.residual(&mut self.residual);
            self.sieve.run(&self.residual, &mut batch)
        };
        if let Some((referee, solutions)) = self.referee.as_mut().zip(solutions.as_mut()) {
            *solutions = referee.screen(&mut self.lineage, &mut self.log);
        }
        self.stage = match solutions {
            None => Stage::Planned(Play {
                tactic: Tactic::Plain,
                ..play
            }),
            Some(_) if self.visiting => Stage::Draining(self.log.taken.len()),
            Some(solutions) => {
                self.tally.add(solutions);
                Stage::Done
            }
        };
        solutions.is_some()
    }
}
