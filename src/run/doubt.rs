//! Gives a [`Refuter`] a share of the work of a job that has found no solution.

use super::Recipe;
use crate::linear::Refuter;
use crate::tuning::threshold;

/// The refuter begins once its share covers so much work a cell.
const LEAST_WORK_PER_CELL: u64 = threshold(200, 0);

#[derive(Default)]
pub(super) enum Doubt {
    #[default]
    Untested,
    Testing(Box<Refuter>),
    /// No branch of the recipe has a solution.
    Proved,
    Dismissed,
}

impl Doubt {
    pub fn is_dismissed(&self) -> bool {
        matches!(self, Self::Dismissed)
    }

    /// Tests `recipe` until that has taken `work` in all. Says whether it has no solution.
    pub fn test(&mut self, recipe: &Recipe, work: u64) -> bool {
        if matches!(self, Self::Untested)
            && work >= LEAST_WORK_PER_CELL * recipe.matrix.cell_count() as u64
        {
            let refuter = Refuter::new(&recipe.matrix, &recipe.after_prefix().1);
            *self = Self::Testing(Box::new(refuter));
        }
        while let Self::Testing(refuter) = self
            && refuter.work() < work
        {
            if refuter.refutes() {
                *self = Self::Proved;
            } else if !refuter.has_hope() {
                *self = Self::Dismissed;
            }
        }
        matches!(self, Self::Proved)
    }
}
