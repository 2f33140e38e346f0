//! The search for the cheapest solutions.

mod podium;
mod prices;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use podium::Podium;
pub(crate) use prices::{Price, Prices};

use crate::run::{Crew, Job, Recipe, Watch};
use crate::search::Branch;
use crate::{RowId, SearchError, Stats};

pub(crate) struct Optimizer<'a> {
    pub recipe: Recipe,
    pub podium: &'a Arc<Podium>,
    pub watch: &'a Watch<'a>,
    pub threads: usize,
    pub stats: &'a mut Stats,
}

impl Optimizer<'_> {
    /// Fills the podium, and proves that nothing else belongs on it.
    pub fn run(&mut self) -> Result<(), SearchError> {
        let mut job = Job::new(self.recipe.clone(), [Branch::whole()]);
        job.search.set_visiting(true);
        let crew = Crew {
            threads: self.threads,
            watch: self.watch,
            limit: None,
            saver: None,
        };
        let podium = self.podium;
        crew.visit(&mut job, self.stats, &|| {
            |rows: &[RowId]| {
                if podium.prices.total(rows) < podium.cutoff() {
                    podium.offer(rows);
                }
                ControlFlow::Continue(())
            }
        })?;
        job.add_stats(self.stats);
        podium.standings().raise_floor(Price::MAX);
        Ok(())
    }
}
