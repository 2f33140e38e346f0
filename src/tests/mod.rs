//! Every path of the search against brute force.
//!
//! These are unit tests because [`threshold`](crate::tuning::threshold) then lets a problem of a dozen rows
//! be pruned, repacked, handed off, split between threads and counted by each shortcut.

pub(crate) mod batches;
mod cases;
mod cheapest;
mod counting;
mod matrices;
mod searching;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use quickcheck::{Gen, QuickCheck, Testable};

use crate::{Engine, RowId, Solver};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Links, Engine::Bits, Engine::Portable];

/// Sorted solutions, each of sorted rows.
type Solutions = Vec<Vec<RowId>>;

/// `PAVANE_TESTS` multiplies the number of cases, for a longer hunt.
fn check(cases: u64, property: impl Testable) {
    let scale = std::env::var("PAVANE_TESTS")
        .ok()
        .and_then(|scale| scale.parse().ok())
        .unwrap_or(1);
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, scale))
        .tests(cases * scale)
        .max_tests(u64::MAX)
        .quickcheck(property);
}

fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

fn visited(solver: &mut Solver) -> Solutions {
    let found = Mutex::new(Vec::new());
    let visitor = |rows: &[RowId]| {
        found.lock().unwrap().push(rows.to_vec());
        ControlFlow::Continue(())
    };
    let total = solver.visit_parallel(|| visitor).unwrap();
    let mut found = found.into_inner().unwrap();
    assert_eq!(total.count, found.len() as u64);
    found.sort();
    found
}
