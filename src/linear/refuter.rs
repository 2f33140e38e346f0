//! Proves that there is no solution where the reason is arithmetic, such as more shifts than the
//! staff may work. A search would try every way to fall short.
//!
//! Every row is free, so any solution costs 0, and a bound above that rules them all out.

use super::{Bound, Guess, Relaxation, STIFFNESS};
use crate::engine::{Matrix, Residual};

/// The most rounds of descent.
const ROUNDS: u32 = 300;
/// A bound must pass this, which is far from where floats underflow.
const LEAST_PROOF: f64 = 1e-9;
/// With no more shortfall than this in all, there is likely a solution in parts of rows.
const CLOSE: f64 = 0.01;

pub(crate) struct Refuter {
    relaxation: Relaxation,
    bound: Bound,
    rounds_left: u32,
    work: u64,
}

impl Refuter {
    pub fn new(matrix: &Matrix, residual: &Residual) -> Self {
        let (mut relaxation, mut bound, mut work) = (Relaxation::default(), Bound::default(), 0);
        relaxation.load(matrix, |_| 0.0, residual);
        relaxation.start_from(&Guess::default());
        bound.evaluate(&relaxation, &mut work);
        Self {
            relaxation,
            bound,
            rounds_left: ROUNDS,
            work,
        }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn has_hope(&self) -> bool {
        self.rounds_left > 0
    }

    /// Makes one round of descent, and says whether it has a proof.
    pub fn refutes(&mut self) -> bool {
        (self.relaxation).improve(&self.bound.reduced, STIFFNESS, &mut self.work);
        self.bound.evaluate(&self.relaxation, &mut self.work);
        self.rounds_left -= 1;
        if self.relaxation.shortfall() < CLOSE {
            self.rounds_left = 0;
        }
        self.bound.value > LEAST_PROOF
    }
}
