//! What a problem keeps from one search to the next, so that only the first pays to set up.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use crate::engine::Matrix;
use crate::run::{Job, Recipe};
use crate::{Engine, Problem};

/// Enough for a solver on each core of a large machine.
const MOST_IDLE_JOBS: usize = 256;

#[derive(Default)]
pub(crate) struct Prepared {
    matrix: OnceLock<Arc<Matrix>>,
    #[expect(clippy::vec_box, reason = "jobs are large, and move in and out")]
    idle: Mutex<Vec<Box<Job>>>,
}

impl Prepared {
    pub(super) fn matrix(&self, problem: &Problem) -> Arc<Matrix> {
        let build = || Arc::new(Matrix::new(problem));
        self.matrix.get_or_init(build).clone()
    }

    pub(super) fn job(&self, problem: &Problem, engine: Engine) -> Box<Job> {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        idle.filter(|job| job.search.is_reusable(engine))
            .unwrap_or_else(|| Box::new(Job::new(Recipe::new(self.matrix(problem), engine), [])))
    }

    pub(super) fn keep(&self, job: Box<Job>) {
        if let Ok(mut idle) = self.idle.lock()
            && idle.len() < MOST_IDLE_JOBS
        {
            idle.push(job);
        }
    }
}

impl Clone for Prepared {
    fn clone(&self) -> Self {
        Self {
            matrix: self.matrix.clone(),
            idle: Mutex::default(),
        }
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}
