//! What a set of multipliers proves. Exactness rests on this file, and not on their quality.
//!
//! A row's reduced price is its price less the multipliers of its columns. A solution costs the
//! reduced prices of its rows, plus each multiplier times the cover of its column. So it costs at
//! least all the negative reduced prices, plus each multiplier times the least favourable cover.
//!
//! A sum of `n` floats is off by less than `n * EPSILON / 2` of their magnitudes. Every sum here
//! is lowered by over twice that, which also covers the rounding of its terms.

use super::Price;
use super::relaxation::{CELL_WORK, Relaxation};

#[derive(Clone, Default)]
pub(crate) struct Bound {
    /// No solution of the subproblem costs less.
    pub value: f64,
    /// For each variable, no more than its true reduced price.
    pub reduced: Vec<f64>,
}

impl Bound {
    pub fn evaluate(&mut self, relaxation: &Relaxation, work: &mut u64) {
        let multipliers = &relaxation.multipliers;
        let largest = multipliers
            .iter()
            .fold(0.0, |largest, y| y.abs().max(largest));
        self.reduced.clear();
        self.reduced
            .extend(relaxation.variables.iter().map(|variable| {
                let cells = relaxation.cells(variable);
                let paid: f64 = cells.iter().map(|&place| multipliers[place as usize]).sum();
                let magnitude = variable.price.abs() + cells.len() as f64 * largest;
                variable.price - paid - margin(cells.len(), magnitude)
            }));
        let covers = (relaxation.constraints.iter().zip(multipliers)).map(|(constraint, &y)| {
            y * if y < 0.0 {
                constraint.room
            } else {
                constraint.need
            }
        });
        let gains = self
            .reduced
            .iter()
            .copied()
            .filter(|&reduced| reduced < 0.0);
        let (mut sum, mut magnitude, mut count) = (0.0, 0.0, 0);
        for term in covers.chain(gains) {
            (sum, magnitude, count) = (sum + term, magnitude + term.abs(), count + 1);
        }
        // If the descent has overflowed, this is NaN, and `max` turns that into no bound.
        self.value = (sum - margin(count, magnitude)).max(f64::NEG_INFINITY);
        *work += CELL_WORK * (relaxation.cell_count() + 2 * self.reduced.len()) as u64;
    }

    /// The least price of a solution, if the rows taken before the subproblem cost `spent`.
    pub fn floor(&self, spent: Price) -> Price {
        self.floor_with(0.0, spent)
    }

    /// The same for the solutions that have a row of this `reduced` price.
    pub fn floor_with(&self, reduced: f64, spent: Price) -> Price {
        let value = (self.value + reduced.max(0.0))
            .next_down()
            .max(f64::NEG_INFINITY);
        (value.ceil() as Price).saturating_add(spent)
    }
}

fn margin(terms: usize, magnitude: f64) -> f64 {
    (terms + 4) as f64 * f64::EPSILON * magnitude
}
