//! One task in the hands of a verb.

use pavane::Solver;

use super::Search;
use super::ordered::Report;
use crate::failure::Status;
use crate::input::Task;

pub struct Job<'j, 's> {
    pub(super) search: &'s Search<'s>,
    pub task: Task<'j>,
    /// Set up with the task's rows and the search flags.
    pub solver: &'j mut Solver<'s>,
    pub report: &'j mut Report,
}

impl Job<'_, '_> {
    /// Has the solver keep one solution of each class under the puzzle's symmetries.
    pub fn keep_distinct(&mut self) {
        if let Some(puzzle) = self.task.searched_puzzle() {
            self.solver.distinct(puzzle.symmetries());
        }
    }

    /// Says that there is no solution, and why if that is simple.
    pub fn report_no_solution(&mut self) {
        let reason = self
            .obstacle()
            .map(|reason| format!(": {reason}"))
            .unwrap_or_default();
        self.report.complain(
            format!("{}no solution{reason}", self.task.place()),
            Status::Negative,
        );
    }

    /// Gives the reason for a count of 0, if it is simple.
    pub fn explain_zero(&mut self) {
        if let Some(reason) = self.obstacle() {
            self.report.complain(
                format!("{}no solution: {reason}", self.task.place()),
                Status::Finished,
            );
        }
    }

    fn obstacle(&self) -> Option<String> {
        self.task
            .obstacle(&self.search.forced, &self.search.forbidden)
    }
}
