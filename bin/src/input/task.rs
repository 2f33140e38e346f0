//! One thing to solve, whatever kind of problem it came from.

use std::borrow::Cow;
use std::slice;

use pavane::{Obstacle, Problem, RowId, Solver, Violation};
use pavane_encodings::{DecodeError, Encoding, Grid, Sudoku};

use super::Source;
use crate::failure::Result;

pub enum Task<'i> {
    Matrix(&'i Problem),
    Puzzle(&'i dyn Encoding),
    Encoded(&'i dyn Encoding, &'i Problem),
    Sudoku {
        sudoku: Sudoku<'i>,
        index: usize,
        /// Its file, if that has other puzzles.
        file: Option<&'i Source>,
    },
}

impl Task<'_> {
    pub fn puzzle(&self) -> Option<&dyn Encoding> {
        match self {
            Self::Matrix(_) => None,
            Self::Puzzle(puzzle) | Self::Encoded(puzzle, _) => Some(*puzzle),
            Self::Sudoku { sudoku, .. } => Some(sudoku),
        }
    }

    /// The puzzle, if the rows that are searched are those of its own model.
    pub fn searched_puzzle(&self) -> Option<&dyn Encoding> {
        self.puzzle().filter(|_| !matches!(self, Self::Encoded(..)))
    }

    /// Turns the [input's solver](super::Input::solver) to this task.
    pub fn pose(&self, solver: &mut Solver) {
        if let Self::Sudoku { sudoku, .. } = self {
            solver.reset_rows().force(sudoku.forced().iter().copied());
        } else if self.puzzle().and_then(Encoding::obstacle).is_some() {
            // A search could take for ever to learn what the obstacle already proves.
            solver.forbid(self.model().rows().map(|row| row.id()));
        }
    }

    /// A Sudoku's place in its file.
    pub fn index(&self) -> Option<usize> {
        match self {
            Self::Sudoku { index, .. } => Some(*index),
            _ => None,
        }
    }

    /// What starts a message about one task of several.
    pub fn place(&self) -> String {
        match self {
            Self::Sudoku {
                sudoku,
                file: Some(file),
                ..
            } => format!("{file}: line {}: ", sudoku.line()),
            _ => String::new(),
        }
    }

    /// The problem that is searched.
    pub fn model(&self) -> &Problem {
        match self {
            Self::Matrix(matrix) | Self::Encoded(_, matrix) => matrix,
            Self::Puzzle(puzzle) => puzzle.model(),
            Self::Sudoku { sudoku, .. } => sudoku.model(),
        }
    }

    /// The problem as `encode` writes it.
    pub fn matrix(&self) -> Result<Cow<'_, Problem>> {
        Ok(match self.searched_puzzle() {
            Some(puzzle) => puzzle.matrix()?,
            None => Cow::Borrowed(self.model()),
        })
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
        let givens = self.searched_puzzle().map_or(&[][..], Encoding::forced);
        let forced = [givens, forced].concat();
        let model = self.model();
        Some(with_row_names(model.obstacle(&forced, forbidden)?, model))
    }
}

/// Rows are forced by name or by number, so the message gives both.
fn with_row_names(obstacle: Obstacle, matrix: &Problem) -> String {
    let rows = match &obstacle {
        Obstacle::ForcedRows(Violation::Clash { rows, .. }) => &rows[..],
        Obstacle::ForcedRows(Violation::NoPrimary(row)) | Obstacle::ForcedAndForbidden(row) => {
            slice::from_ref(row)
        }
        _ => &[],
    };
    let named = |&row: &RowId| Some(format!("row {row} is {:?}", matrix.row(row).name()?));
    match Vec::from_iter(rows.iter().filter_map(named)).join(", ") {
        names if names.is_empty() => obstacle.to_string(),
        names => format!("{obstacle} ({names})"),
    }
}
