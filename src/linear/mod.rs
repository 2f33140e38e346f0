//! What follows from letting rows be taken in part: bounds on cost, and proofs of no solution.

mod bound;
mod refuter;
mod relaxation;

pub(crate) use bound::Bound;
pub(crate) use refuter::Refuter;
pub(crate) use relaxation::{CELL_WORK, Guess, ROUND_WORK, Relaxation};

/// A cost in whole steps. So a cheaper solution is cheaper by at least 1.
pub(crate) type Price = i128;

/// The usual penalty, in median reduced prices.
pub(crate) const STIFFNESS: f64 = 2.5;
