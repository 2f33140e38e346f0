//! Decides when to settle the question by a sweep.
//!
//! The descent needs about the square of a strip's length in passes, and misleads the search until
//! then. But a strip has a narrow frontier, and so few states to [chart](Chart).

use super::Track;
use super::chart::Chart;
use crate::count::order::{self, ORDER_WORK, Sweep};
use crate::engine::Stages;
use crate::run::Recipe;
use crate::tuning::threshold;
use crate::{RowId, SearchError};

/// It looks for an order once the other searches have done this many times the work of that.
const PATIENCE: f64 = threshold(25, 0) as f64;
/// Modelled cycles for each node that a sweep could meet. It seldom meets nearly as many.
const NODE_WORK: f64 = threshold(30, 0) as f64;

pub(super) enum Sweeper {
    Waiting,
    /// It has a sweep of what is left after these rows.
    Ready(Vec<RowId>, Sweep),
    Retired,
}

impl Sweeper {
    /// Makes the podium final, if that is cheap beside the work `spent`. Says whether it did.
    pub fn settles(
        &mut self,
        recipe: &Recipe,
        spent: u64,
        track: &Track,
    ) -> Result<bool, SearchError> {
        let (matrix, spent) = (&recipe.matrix, spent as f64);
        let order_work = ORDER_WORK * matrix.cell_count() as f64;
        if matches!(self, Self::Waiting) && recipe.rule.is_none() && PATIENCE * order_work <= spent
        {
            *self = recipe.scout().map_or(Self::Retired, |(scout, residual)| {
                Self::Ready(scout.taken().to_vec(), order::find(matrix, &residual))
            });
        }
        match self {
            Self::Ready(taken, sweep) if NODE_WORK * sweep.most_nodes <= spent => {
                let chart = Stages::new(matrix, &sweep.layout).map(|it| Chart::new(it, track));
                let Some(chart) = chart.transpose()?.flatten() else {
                    *self = Self::Retired;
                    return Ok(false);
                };
                chart.fill_podium(taken, track).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}
