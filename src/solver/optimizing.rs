//! The question of which solutions are cheapest.

use std::sync::Arc;

use super::{SearchError, Solution, Solver, Stats};
use crate::optimize::{Podium, Prices, Track, optimize};
use crate::run::{ProgressFn, Recipe, Watch};
use crate::{Cost, Progress};

/// The cheapest solutions that a search found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Best {
    /// The solutions and their costs, cheapest first.
    pub solutions: Vec<(Solution, Cost)>,
    /// A cost that no solution is below, if one is known. After a proof it is the least cost.
    pub bound: Option<Cost>,
    /// Why the search was cut short. `None` means that no other solution is cheaper than the last.
    pub stopped: Option<SearchError>,
}

impl Solver<'_> {
    /// Makes [`Self::best`] give every row the cost 1.
    pub fn fewest_rows(&mut self, fewest_rows: bool) -> &mut Self {
        self.settings.fewest_rows = fewest_rows;
        self
    }

    /// The cheapest solution, or as many of the cheapest as the [limit](Self::limit).
    ///
    /// A timeout or cancellation is no error here: see [`Best::stopped`]. Under
    /// [`Self::distinct`], each class is represented by its cheapest member. On one thread, ties
    /// fall the same way on every run.
    ///
    /// ```
    /// use pavane::{Cost, Problem};
    ///
    /// let problem: Problem = serde_json::from_str(
    ///     r#"{"rows": [
    ///         {"columns": ["a", "b"], "cost": 5},
    ///         {"columns": ["a"], "cost": 1},
    ///         {"columns": ["b"], "cost": 3}
    ///     ]}"#,
    /// )?;
    /// let best = problem.solver().best()?;
    /// assert_eq!(best.solutions[0].1, Cost::from(4));
    /// assert!(best.stopped.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&mut self) -> Result<Best, SearchError> {
        let group = self.check_settings()?;
        let settings = &self.settings;
        if settings.part.is_some() {
            return Err(SearchError::NotForParts);
        }
        let prices = if settings.fewest_rows {
            Prices::uniform(self.problem)
        } else {
            Prices::new(self.problem)?
        };
        let podium = Arc::new(Podium::new(prices, settings.limit.unwrap_or(1), group));
        let on_progress = settings.on_progress.clone();
        let on_progress = on_progress.map(|report| with_standings(report, podium.clone()));
        let watch = Watch::start(settings.timeout, settings.cancel.clone(), on_progress);

        let mut recipe = Recipe::new(self.problem.prepared.matrix(self.problem), settings.engine);
        recipe.rule.clone_from(&settings.rule);
        recipe.prefix.clone_from(&settings.decisions);
        self.stats = Stats::default();
        let track = Track {
            podium: &podium,
            watch: &watch,
            threads: settings.threads(),
            seed: settings.seed,
        };
        let stopped = optimize(&recipe, &track, &mut self.stats).err();

        let mut standings = podium.standings();
        let cost = |price| podium.prices.cost(price);
        let bound = standings.bound().and_then(cost);
        let solutions = std::mem::take(&mut standings.winners)
            .into_iter()
            .map(|(price, solution)| Some((solution, cost(price)?)))
            .collect::<Option<_>>()
            .ok_or(SearchError::CostOutOfRange)?;
        Ok(Best {
            solutions,
            bound,
            stopped,
        })
    }
}

/// The share of any one tree says nothing of the whole, so the gap takes its place.
fn with_standings<'p>(report: Arc<ProgressFn<'p>>, podium: Arc<Podium>) -> Arc<ProgressFn<'p>> {
    Arc::new(move |progress| {
        let standings = podium.standings();
        let cost = |price| podium.prices.cost(price);
        let progress = Progress {
            solutions: (standings.winners.len() as u64).into(),
            elapsed: progress.elapsed,
            best: standings.best().and_then(cost),
            bound: standings.bound().and_then(cost),
            ..Progress::default()
        };
        drop(standings);
        report(&progress);
    })
}
