//! Every kind of problem behind one type, so that each verb is written once.

mod claims;
mod flags;
mod load;
mod plain;
mod source;

use std::borrow::Cow;

use pavane::{Problem, RowId};
use pavane_encodings::{DecodeError, Encoding, Grid, Sudoku, SudokuFile};

pub use claims::Claim;
pub use flags::ProblemFlags;
pub use load::Rows;
pub use source::Source;

use crate::failure::{About, Failure, Result};

/// What the command line names: one task, or a file of Sudokus that share a model.
pub enum Input {
    Matrix(Box<Problem>),
    Puzzle(Box<dyn Encoding>),
    Sudokus(Box<SudokuFile>, Source),
}

impl Input {
    /// The problem that is searched.
    pub fn model(&self) -> &Problem {
        match self {
            Self::Matrix(matrix) => matrix,
            Self::Puzzle(puzzle) => puzzle.model(),
            Self::Sudokus(file, _) => file.model(),
        }
    }

    pub fn task_count(&self) -> usize {
        match self {
            Self::Sudokus(file, _) => file.puzzle_count(),
            _ => 1,
        }
    }

    /// Fails for a malformed Sudoku.
    pub fn task(&self, index: usize) -> Result<Task<'_>> {
        Ok(match self {
            Self::Matrix(matrix) => Task::Matrix(matrix),
            Self::Puzzle(puzzle) => Task::Puzzle(puzzle.as_ref()),
            Self::Sudokus(file, source) => {
                let sudoku = file.puzzle(index).about(source)?;
                Task::Sudoku {
                    sudoku,
                    index,
                    is_alone: file.puzzle_count() == 1,
                }
            }
        })
    }

    /// What starts a message about one task of several.
    pub fn place(&self, task: &Task) -> String {
        match (self, task) {
            (
                Self::Sudokus(_, source),
                Task::Sudoku {
                    sudoku,
                    is_alone: false,
                    ..
                },
            ) => {
                format!("{source}: line {}: ", sudoku.line())
            }
            _ => String::new(),
        }
    }

    pub fn require_one(&self, needed_by: &str) -> Result<()> {
        match self {
            Self::Sudokus(file, source) if file.puzzle_count() > 1 => Err(format!(
                "{needed_by} takes one puzzle, not {}",
                file.puzzle_count()
            ))
            .about(source),
            _ => Ok(()),
        }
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

/// One thing to solve.
pub enum Task<'i> {
    Matrix(&'i Problem),
    Puzzle(&'i dyn Encoding),
    Sudoku {
        sudoku: Sudoku<'i>,
        index: usize,
        is_alone: bool,
    },
}

impl Task<'_> {
    pub fn puzzle(&self) -> Option<&dyn Encoding> {
        match self {
            Self::Matrix(_) => None,
            Self::Puzzle(puzzle) => Some(*puzzle),
            Self::Sudoku { sudoku, .. } => Some(sudoku),
        }
    }

    /// A Sudoku's place in its file.
    pub fn index(&self) -> Option<usize> {
        match self {
            Self::Sudoku { index, .. } => Some(*index),
            _ => None,
        }
    }

    /// The problem that is searched.
    pub fn model(&self) -> &Problem {
        match self {
            Self::Matrix(matrix) => matrix,
            Self::Puzzle(puzzle) => puzzle.model(),
            Self::Sudoku { sudoku, .. } => sudoku.model(),
        }
    }

    /// The problem as `encode` writes it.
    pub fn matrix(&self) -> Result<Cow<'_, Problem>> {
        Ok(self
            .puzzle()
            .map_or(Ok(Cow::Borrowed(self.model())), Encoding::matrix)?)
    }

    /// Verifies that rows of that matrix solve it, and gives a puzzle's grid.
    pub fn decode(&self, rows: &[RowId]) -> std::result::Result<Option<Grid>, DecodeError> {
        match self.puzzle() {
            Some(puzzle) => puzzle.decode(rows).map(Some),
            None => Ok(self.model().check(rows).map(|()| None)?),
        }
    }

    /// A simple reason why there is no solution with these rows forced and forbidden.
    pub fn obstacle(&self, forced: &[RowId], forbidden: &[RowId]) -> Option<String> {
        let puzzle = self.puzzle();
        if let Some(obstacle) = puzzle.and_then(Encoding::obstacle) {
            return Some(obstacle.to_string());
        }
        // A puzzle's columns mean nothing to a user who has not named its rows.
        if puzzle.is_some() && forced.is_empty() && forbidden.is_empty() {
            return None;
        }
        let forced = [puzzle.map_or(&[][..], Encoding::forced), forced].concat();
        Some(self.model().obstacle(&forced, forbidden)?.to_string())
    }
}
