//! A look into part of the node in hand, without a return to the start.

use super::driver::Stage;
use super::store::with_engine;
use super::{Decision, Search};
use crate::engine::Subproblem;

impl Search {
    /// Narrows a branch that has not been run yet, lets `explore` run it, and then undoes both.
    pub fn aside<T>(
        &mut self,
        decisions: impl IntoIterator<Item = Decision>,
        explore: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let driver = &mut self.driver;
        debug_assert_eq!(driver.trail.depth(), 0);
        let mark = with_engine!(self.store, engine => {
            // What the rule says of the rows so far must be part of the saved state.
            if driver.stage != Stage::Done && !driver.review(engine) {
                driver.stage = Stage::Done;
            }
            engine.save()
        });
        let (stage, taken) = (driver.stage, driver.log.taken.len());
        self.decide(decisions);
        let outcome = explore(self);
        self.abandon(taken);
        self.driver.stage = stage;
        with_engine!(self.store, engine => engine.restore(mark));
        outcome
    }
}
