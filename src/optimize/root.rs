//! The relaxation of the whole problem, and the cores of promising rows that it picks.

use std::sync::Arc;

use super::lane::Lane;
use super::pilot::Pilot;
use super::{Podium, Price};
use crate::RowId;
use crate::linear::{Bound, Relaxation, STIFFNESS};
use crate::run::Recipe;

/// The doubt in the bound, in penalties, at which the descent has settled.
const TOLERANCE: f64 = 0.1;
/// With more rows for each column than this within a penalty, a finer bound is worth finding.
const CROWD: usize = 16;
/// Rounds between looks at how fast the bound climbs.
const LAP: usize = 8;

pub(super) struct Root<'a> {
    pub recipe: &'a Recipe,
    podium: &'a Arc<Podium>,
    /// The rows that every solution has, and their price.
    taken: Vec<RowId>,
    spent: Price,
    relaxation: Relaxation,
    stiffness: f64,
    latest: Bound,
    /// The best bound so far.
    bound: Bound,
    /// The best bound after each round at this stiffness.
    history: Vec<f64>,
    pub work: u64,
}

impl<'a> Root<'a> {
    pub fn new(recipe: &'a Recipe, podium: &'a Arc<Podium>) -> Self {
        let (taken, residual) = recipe.after_prefix();
        let mut relaxation = Relaxation::default();
        relaxation.load(&recipe.matrix, |row| podium.prices.roughly(row), &residual);
        relaxation.start_from(&relaxation.first_guess());
        let mut root = Self {
            recipe,
            podium,
            spent: podium.prices.total(&taken),
            taken,
            relaxation,
            stiffness: STIFFNESS,
            latest: Bound::default(),
            bound: Bound::default(),
            history: Vec::new(),
            work: 0,
        };
        root.evaluate();
        root
    }

    /// Makes one round of descent, and says whether more would gain little.
    pub fn improve(&mut self) -> bool {
        (self.relaxation).improve(&self.latest.reduced, self.stiffness, &mut self.work);
        self.evaluate();
        let penalty = self.relaxation.penalty;
        if self.relaxation.doubt(self.bound.value) < TOLERANCE * penalty {
            let near = self.bound.reduced.iter().filter(|&&price| price < penalty);
            let is_crowded = near.count() > CROWD * self.relaxation.constraints.len();
            if penalty < 1.0 || !is_crowded && self.stiffness <= STIFFNESS {
                return true;
            }
            self.stiffen(0.25);
        } else if self.is_climbing_steadily() {
            // The multipliers have far to go: a very dear row is needed, or there is no solution.
            self.stiffen(4.0);
        }
        false
    }

    fn evaluate(&mut self) {
        self.latest.evaluate(&self.relaxation, &mut self.work);
        if self.latest.value > self.bound.value || self.bound.reduced.is_empty() {
            self.bound.clone_from(&self.latest);
            self.podium.raise_floor(self.bound.floor(self.spent));
        }
        self.history.push(self.bound.value);
    }

    fn is_climbing_steadily(&self) -> bool {
        self.history
            .last_chunk::<{ 2 * LAP + 1 }>()
            .is_some_and(|bounds| {
                let (earlier, later) = (bounds[LAP] - bounds[0], bounds[2 * LAP] - bounds[LAP]);
                later > 0.8 * earlier && earlier > self.relaxation.penalty
            })
    }

    fn stiffen(&mut self, factor: f64) {
        self.stiffness *= factor;
        self.history.clear();
    }

    /// A typical difference in price between promising rows.
    pub fn unit(&self) -> Price {
        (self.relaxation.penalty as Price).max(1)
    }

    /// Whether the multipliers see next to no difference between the rows.
    pub fn is_flat(&self) -> bool {
        let reduced = &self.bound.reduced;
        10 * reduced.iter().filter(|price| price.abs() > 0.01).count() <= reduced.len()
    }

    /// The ceiling whose core has at least `width` rows for each column.
    pub fn ceiling_for(&self, width: usize) -> Price {
        let count = width.saturating_mul(self.relaxation.constraints.len().max(1));
        let mut reduced = self.bound.reduced.clone();
        if count >= reduced.len() {
            return Price::MAX;
        }
        let (_, &mut last, _) = reduced.select_nth_unstable_by(count, f64::total_cmp);
        self.bound.floor_with(last, self.spent).saturating_add(1)
    }

    /// A lane on just the rows that the relaxation takes some of. It proves nothing.
    pub fn hunch(&self) -> Lane {
        let rows = self.relaxation.shares().map(|(row, _)| row);
        Lane::new(self.core(rows.collect()), Price::MIN)
    }

    /// A lane on the rows that can be in a solution below `ceiling`. With an `aim`, it is guided
    /// to the solutions below that.
    pub fn lane(&self, ceiling: Price, aim: Option<Price>) -> Lane {
        let limit = ceiling.min(self.podium.cutoff());
        let rows: Vec<_> = (self.relaxation.variables.iter().zip(&self.bound.reduced))
            .filter(|&(_, &reduced)| self.bound.floor_with(reduced, self.spent) < limit)
            .map(|(variable, _)| variable.row)
            .collect();
        let (mut recipe, reach) = if rows.len() == self.bound.reduced.len() {
            (self.recipe.clone(), Price::MAX)
        } else {
            (self.core(rows), ceiling)
        };
        let Some(aim) = aim else {
            return Lane::new(recipe, reach);
        };
        let (matrix, podium, guess) = (
            recipe.matrix.clone(),
            self.podium.clone(),
            Arc::new(self.relaxation.guess()),
        );
        recipe.guide = Some(Arc::new(move || {
            Box::new(Pilot::new(
                matrix.clone(),
                podium.clone(),
                aim,
                guess.clone(),
            ))
        }));
        Lane::new(recipe, reach.min(aim))
    }

    fn core(&self, mut rows: Vec<RowId>) -> Recipe {
        rows.extend(&self.taken);
        rows.sort();
        Recipe {
            matrix: self.recipe.matrix.keeping(&rows).into(),
            ..self.recipe.clone()
        }
    }
}
