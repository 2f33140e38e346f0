//! Costs as whole multiples of their greatest common divisor.

use num_integer::Integer;

use super::Price;
use crate::{Cost, Problem, RowId, SearchError};

/// No sum of distinct rows' prices overflows.
pub(crate) struct Prices {
    of_row: Vec<Price>,
    /// The divisor, in the units of a [`Cost`].
    step: i128,
    /// No solution costs more.
    pub most: Price,
}

impl Prices {
    pub fn new(problem: &Problem) -> Result<Self, SearchError> {
        if !problem.has_costs() {
            return Err(SearchError::NoCosts);
        }
        let units = || problem.rows().map(|row| row.cost().units());
        let step = units().fold(0, |step: i128, units| step.gcd(&units)).max(1);
        let of_row: Vec<_> = units().map(|units| units / step).collect();
        of_row
            .iter()
            .try_fold(2, |sum: Price, price| sum.checked_add(price.checked_abs()?))
            .ok_or(SearchError::CostOutOfRange)?;
        let most = of_row.iter().filter(|&&price| price > 0).sum();
        Ok(Self { of_row, step, most })
    }

    /// Every row costs 1.
    pub fn uniform(problem: &Problem) -> Self {
        Self {
            of_row: vec![1; problem.row_count()],
            step: Cost::from(1).units(),
            most: problem.row_count() as Price,
        }
    }

    pub fn of(&self, row: RowId) -> Price {
        self.of_row[row.index()]
    }

    /// The nearest float.
    pub fn roughly(&self, row: RowId) -> f64 {
        // The processor converts 64 bits by itself, which is many times faster.
        let price = self.of(row);
        i64::try_from(price).map_or_else(|_| price as f64, |price| price as f64)
    }

    pub fn total(&self, rows: &[RowId]) -> Price {
        rows.iter().map(|&row| self.of(row)).sum()
    }

    pub fn cost(&self, price: Price) -> Option<Cost> {
        price.checked_mul(self.step).map(Cost::from_units)
    }
}
