//! Checks a search of whole subtrees, on a problem too large for brute force.

use std::sync::Arc;

use super::{Solutions, visited};
use crate::engine::{Batch, Lineage, Log, Matrix, Residual};
use crate::run::Recipe;
use crate::{Engine, Problem, RowId};

/// The first node of a problem that forks, with the solutions that links finds.
pub(crate) struct Subtree {
    pub matrix: Arc<Matrix>,
    residual: Residual,
    taken: Vec<RowId>,
    expected: Solutions,
}

impl Subtree {
    pub fn of(problem: &Problem) -> Option<Self> {
        let matrix = Arc::new(Matrix::new(problem));
        let (scout, residual) = Recipe::new(matrix.clone(), Engine::Links).scout()?;
        let expected = visited(
            problem
                .solver()
                .engine(Engine::Links)
                .threads(super::threads(1)),
        );
        Some(Self {
            matrix,
            residual,
            taken: scout.taken().to_vec(),
            expected,
        })
    }

    /// Asserts that `run` counts and visits the solutions. Returns how many, unless it declines.
    pub fn check(&self, mut run: impl FnMut(&Residual, &mut Batch) -> Option<u64>) -> Option<u64> {
        let mut run = |lineage: Option<&mut Lineage>| {
            run(
                &self.residual,
                &mut Batch::new(&mut Log::default(), u64::MAX, lineage),
            )
        };
        let (count, mut lineage) = (run(None)?, Lineage::default());
        assert_eq!(count, self.expected.len() as u64);
        lineage.clear();
        assert_eq!(run(Some(&mut lineage)), Some(count));
        let (mut found, mut rows) = (Solutions::new(), self.taken.clone());
        while lineage.pop_solution(&mut rows) {
            rows.sort();
            found.push(std::mem::replace(&mut rows, self.taken.clone()));
        }
        found.sort();
        assert_eq!(found, self.expected);
        Some(count)
    }
}
