//! One depth-first search, which can pause, resume and give work away.

mod aside;
mod both;
mod branch;
mod coach;
mod driver;
pub(crate) mod guide;
mod node;
mod referee;
mod rehearsal;
pub(crate) mod rule;
mod store;
mod tactics;
mod tally;
mod trail;
mod variety;

use std::sync::Arc;

pub(crate) use both::Both;
pub(crate) use branch::{Branch, Decision};
pub(crate) use coach::Lessons;
use driver::{Driver, Exit, Stage};
use guide::Guide;
pub(crate) use node::{Care, Node};
use referee::Referee;
use rule::AnyRule;
pub use store::Engine;
use store::{Store, with_engine};
pub(crate) use variety::Variety;

use crate::count::Cache;
use crate::engine::{Conveyor, Matrix, Residual, Sieve, Subproblem, Swarm};
use crate::{Count, RowId, Stats};

/// Why a search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// It is visiting, and [`Search::taken`] is a solution.
    Solution,
    /// It has done the work that it was allowed, or found enough.
    Budget,
    /// Its branch is finished.
    Exhausted,
}

pub(crate) struct Search {
    driver: Driver,
    store: Store,
    /// The rows taken in the state that branches start from, ascending.
    base: Vec<RowId>,
    /// The depth at which `links` handed the node in hand to `bits`.
    floor: usize,
}

impl Search {
    pub fn new(matrix: Arc<Matrix>, engine: Engine) -> Self {
        let (store, base) = Store::new(matrix.clone(), engine);
        Self {
            driver: Driver::new(
                Sieve::new(matrix.clone(), store.level),
                Swarm::new(matrix, store.level),
            ),
            store,
            base,
            floor: 0,
        }
    }

    /// Whether it can be used again for the whole matrix on this engine.
    pub fn is_reusable(&self, engine: Engine) -> bool {
        self.store.engine == engine && !self.store.is_pinned
    }

    /// Forgets all that it has learnt and been given, so that what follows is repeatable.
    pub fn reset(&mut self, rule: Option<&dyn AnyRule>) {
        let driver = &mut self.driver;
        driver.referee =
            rule.map(|rule| Referee::new(rule.boxed_clone(), self.store.matrix.row_count()));
        (driver.guide, driver.variety, driver.visiting) = (None, None, false);
        (driver.tally.enough, driver.tally.cache, driver.tally.hits) = (None, None, 0);
        (driver.log.work, driver.log.rehearsed, driver.log.nodes) = (0, 0, 0);
        driver.coach.forget();
        driver.sieve.forget();
        self.store.forget();
    }

    /// A conveyor for a subproblem of its matrix, on the instructions that it may use.
    pub fn conveyor(&self, layout: &Residual) -> Option<Conveyor> {
        Conveyor::new(self.store.matrix.clone(), self.store.level, layout)
    }

    /// Whether to pause at each solution.
    pub fn set_visiting(&mut self, visiting: bool) {
        self.driver.visiting = visiting;
    }

    pub fn is_visiting(&self) -> bool {
        self.driver.visiting
    }

    /// Pauses for solutions as `other` does.
    pub fn collect_like(&mut self, other: &Self) {
        (self.driver.visiting, self.driver.tally.enough) =
            (other.driver.visiting, other.driver.tally.enough);
    }

    /// Pauses whenever the branch has this many solutions.
    pub fn set_enough(&mut self, enough: Option<u64>) {
        self.driver.tally.enough = enough;
    }

    /// What it learns of tactics, for other searches of the same problem to [share](Self::share).
    pub fn lessons(&mut self) -> Lessons {
        self.driver.coach.lessons.get_or_insert_default().clone()
    }

    pub fn share(&mut self, lessons: Lessons) {
        self.driver.coach.lessons = Some(lessons);
    }

    pub fn set_guide(&mut self, guide: Box<dyn Guide>) {
        self.driver.guide = Some(guide);
    }

    /// Picks rows by chance from now on, or with `None`, in order again.
    pub fn set_variety(&mut self, variety: Option<Variety>) {
        self.driver.variety = variety;
    }

    /// Starts on the solutions that agree with `decisions`.
    pub fn begin(&mut self, decisions: impl IntoIterator<Item = Decision>) {
        // Only a pinned state has in it what the rule said of its rows.
        let kept = if self.store.is_pinned {
            self.base.len()
        } else {
            0
        };
        self.abandon(kept);
        self.driver.log.taken.extend(&self.base[kept..]);
        self.store.rewind();
        self.decide(decisions);
    }

    /// Drops the forks, the solutions and all but `kept` of the taken rows.
    fn abandon(&mut self, kept: usize) {
        let driver = &mut self.driver;
        if let Some(referee) = &mut driver.referee {
            referee.rewind(&driver.log.taken, kept);
        }
        driver.log.taken.truncate(kept);
        driver.log.work += 50;
        driver.trail.clear();
        driver.tally.clear();
        driver.coach.abandon();
        driver.stage = Stage::Fresh;
        self.floor = 0;
        self.store.take_back();
    }

    /// Narrows a branch that has not been run yet.
    pub fn decide(&mut self, decisions: impl IntoIterator<Item = Decision>) {
        let (driver, base) = (&mut self.driver, &self.base);
        with_engine!(self.store, engine => for decision in decisions {
            if !driver.enforce(engine, decision, base) {
                driver.stage = Stage::Done;
                break;
            }
        });
    }

    /// Goes back down the path of an interrupted search. See [`Branch::forks`].
    pub fn retrace(&mut self, path: &[Decision], forks: &[(usize, f64)]) {
        let (driver, base) = (&mut self.driver, &self.base);
        if driver.stage != Stage::Done {
            with_engine!(self.store, engine => driver.retrace(engine, path, forks, base));
        }
    }

    /// Takes the forced rows of a branch that has not been run yet, and says how it would fork.
    pub fn node(&mut self, care: Care) -> Node {
        with_engine!(self.store, engine => self.driver.node(engine, care))
    }

    /// The alternatives of `node`, which is in hand and starts `branch`, with shares by size.
    pub fn children(&mut self, node: &Node, branch: &Branch) -> Vec<Branch> {
        let sizes = with_engine!(self.store, engine => node.sizes(engine, &mut self.driver.log));
        let total: f64 = sizes.iter().sum();
        let sizes = sizes.iter().enumerate();
        sizes
            .map(|(number, size)| branch.narrowed(node.alternative(number), size / total))
            .collect()
    }

    /// What is left at a node that forks.
    pub fn residual(&mut self) -> Residual {
        let mut residual = Residual::default();
        with_engine!(self.store, engine => engine.residual(&mut residual));
        residual
    }

    /// Takes the forced rows of a branch that has not been run yet. If it forks, says what is left.
    pub fn settle(&mut self) -> Option<Residual> {
        (self.node(Care::Quick).degree() > 0).then(|| self.residual())
    }

    /// Makes a node that forks the start of every later branch. `layout` is its residual.
    /// If that fits in bits, it is then swept in that order, with `cache`.
    pub fn pin(&mut self, layout: &Residual, cache: Arc<Cache>) {
        self.base.clone_from(&self.driver.log.taken);
        self.base.sort_unstable();
        let in_bits = self.store.pin(layout, &mut self.driver.log);
        self.driver.tally.cache = in_bits.then_some(cache);
    }

    pub fn is_caching(&self) -> bool {
        self.driver.tally.is_caching()
    }

    /// Searches on for about `budget` work.
    pub fn run(&mut self, budget: u64) -> Pause {
        let (driver, store) = (&mut self.driver, &mut self.store);
        let until = driver.log.work.saturating_add(budget);
        loop {
            match store.run(driver, self.floor, until) {
                Exit::Offer => {
                    if store.hand_off(&mut driver.residual, &mut driver.log) {
                        self.floor = driver.trail.depth();
                    }
                }
                Exit::Rehearse => rehearsal::rehearse(driver, store),
                Exit::Pause(Pause::Exhausted) if store.take_back() => self.floor = 0,
                Exit::Pause(pause) => return pause,
            }
        }
    }

    /// The rows of the node in hand, in the order they were taken.
    pub fn taken(&self) -> &[RowId] {
        &self.driver.log.taken
    }

    /// The solutions of this branch so far.
    pub fn found(&self) -> Count {
        self.driver.tally.total()
    }

    /// Whether it has learnt something, and nobody can be relying on its solutions so far.
    pub fn may_start_again(&self) -> bool {
        let is_watched = self.driver.visiting || self.driver.tally.enough.is_some();
        self.driver.coach.has_backtracked() && (!is_watched || self.found() == 0)
    }

    pub fn work(&self) -> u64 {
        self.driver.log.work
    }

    pub fn nodes(&self) -> u64 {
        self.driver.log.nodes
    }

    pub fn cache_hits(&self) -> u64 {
        self.driver.tally.hits
    }

    /// A guess at how much of the branch is still to do, from 0 to 1.
    pub fn share_left(&self) -> f64 {
        self.driver.trail.share_left()
    }

    /// What is left of `start`, which it began on, at a pause for [`Pause::Budget`].
    pub fn rest(&self, start: &Branch) -> Branch {
        debug_assert_ne!(self.driver.stage, Stage::Done);
        self.driver.trail.rest(start)
    }

    /// Gives up the first waiting part of `start`, which it began on, if that has such a share.
    pub fn split(&mut self, start: &Branch, least_share: f64) -> Option<Branch> {
        let (depth, branch) = self.driver.trail.split(start, least_share)?;
        self.driver.tally.spoil(depth);
        self.driver.coach.spoil(depth);
        Some(branch)
    }

    pub fn add_stats(&self, stats: &mut Stats) {
        let [_, pruned, flooded, sieved, swarmed] = self.driver.coach.uses;
        stats.nodes += self.nodes();
        stats.pruned += pruned;
        stats.flooded += flooded;
        stats.sieved += sieved;
        stats.swarmed += swarmed;
        stats.cache_hits += self.cache_hits();
        self.store.add_stats(stats);
    }
}
