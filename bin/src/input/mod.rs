//! Every kind of problem behind one type, so that each verb is written once.

mod advice;
mod claims;
mod flags;
mod guess;
mod load;
mod source;
mod sudokus;
mod task;

use pavane::{Problem, Solver};
use pavane_encodings::Encoding;

pub use claims::Claim;
pub use flags::ProblemFlags;
pub use load::Need;
pub use source::Source;
pub use sudokus::Sudokus;
pub use task::Task;

use crate::failure::{About, Failure, Result};

/// What the command line names: one task, or a file of Sudokus that share a model.
pub enum Input {
    Matrix(Box<Problem>),
    Puzzle(Box<dyn Encoding>),
    /// A puzzle that is searched as the matrix of `encode`, so that the user can name its rows.
    Encoded(Box<dyn Encoding>, Box<Problem>),
    Sudokus(Box<Sudokus>),
}

impl Input {
    /// The problem that is searched.
    pub fn model(&self) -> &Problem {
        match self {
            Self::Matrix(matrix) | Self::Encoded(_, matrix) => matrix,
            Self::Puzzle(puzzle) => puzzle.model(),
            Self::Sudokus(file) => file.first.model(),
        }
    }

    /// A solver that stops with the run. A Sudoku's givens are still to be forced.
    pub fn solver(&self) -> Solver<'_> {
        let mut solver = match self {
            Self::Puzzle(puzzle) => puzzle.solver(),
            _ => self.model().solver(),
        };
        solver.cancel_with(&crate::stop::TOKEN);
        solver
    }

    /// The file of Sudokus, if there is more than one task.
    pub fn several(&self) -> Option<&Sudokus> {
        match self {
            Self::Sudokus(file) if file.first.puzzle_count() > 1 => Some(file),
            _ => None,
        }
    }

    /// Fails for a malformed Sudoku. Any but the first takes [`Need::WholeFile`].
    pub fn task(&self, index: usize) -> Result<Task<'_>> {
        match self {
            Self::Matrix(matrix) => Ok(Task::Matrix(matrix)),
            Self::Puzzle(puzzle) => Ok(Task::Puzzle(puzzle.as_ref())),
            Self::Encoded(puzzle, matrix) => Ok(Task::Encoded(puzzle.as_ref(), matrix)),
            Self::Sudokus(file) => file.task(index),
        }
    }

    pub fn require_one(&self, needed_by: &str) -> Result<()> {
        self.several().map_or(Ok(()), |file| {
            Err(format_args!("{needed_by} takes one puzzle, not several")).about(file.source())
        })
    }

    pub fn require_puzzle(&self, flag: &str) -> Result<()> {
        match self {
            Self::Matrix(_) => Err(Failure::Refused(format!(
                "{flag} is for a puzzle, not for a matrix"
            ))),
            _ => Ok(()),
        }
    }
}
