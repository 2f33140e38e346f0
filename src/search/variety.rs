//! Seeded choices of row, which make one restart differ from the last.

use fastrand::Rng;

use crate::engine::{Choice, Row, Subproblem};

pub(crate) struct Variety {
    rng: Rng,
    /// Whether to favour rows whose other columns have little to spare, and chance breaks ties.
    /// That finds paths through graphs, as Warnsdorff's rule does. Pure chance places queens.
    thrifty: bool,
    /// Whether to dive with no tactics, which on a loose problem cost more than another try.
    pub(super) is_hasty: bool,
}

impl Variety {
    pub fn new(seed: u64, attempt: u64) -> Self {
        Self {
            rng: Rng::with_seed(Rng::with_seed(seed).u64(..) ^ attempt),
            thrifty: attempt.is_multiple_of(2),
            is_hasty: attempt % 8 < 6,
        }
    }

    #[inline(never)]
    pub(super) fn pick<E: Subproblem>(&mut self, engine: &E, choice: Choice) -> Row {
        let mut best = ((u64::MAX, 0), engine.first_row(choice.column));
        engine.rows(choice.column, |row| {
            let score = (
                if self.thrifty {
                    engine.competition(row)
                } else {
                    0
                },
                self.rng.u32(..),
            );
            if score < best.0 {
                best = (score, row);
            }
        });
        best.1
    }
}
