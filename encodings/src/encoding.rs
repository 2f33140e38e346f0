//! What every puzzle offers.

use std::borrow::Cow;

use pavane::{Problem, RowId, Solver, Violation};

use crate::draw::{json, text};
use crate::{Board, DecodeError, Ink, Obstacle, Picture, PuzzleError, forced};

/// A puzzle as an exact-cover problem.
///
/// A puzzle has two forms. The [`matrix`](Self::matrix) is self-contained, so any solver can run
/// it, and its row numbers are the public ones. The [`model`](Self::model) is what Pavane searches:
/// it may rely on forced rows and on a rule, and it may have no rows if the puzzle has an
/// [`obstacle`](Self::obstacle). Their solutions correspond one to one.
pub trait Encoding: Send + Sync {
    /// The board that the puzzle is played on.
    fn board(&self) -> &Board;

    /// The problem that [`solver`](Self::solver) searches.
    fn model(&self) -> &Problem;

    /// The rows of the model that every solution contains, such as a Sudoku's givens.
    fn forced(&self) -> &[RowId] {
        &[]
    }

    /// A solver for the model, with the puzzle's forced rows and its rule.
    fn solver(&self) -> Solver<'_> {
        let mut solver = self.model().solver();
        solver.force(self.forced().iter().copied());
        solver
    }

    /// The plain matrix, whose solutions are exactly the puzzle's.
    fn matrix(&self) -> Result<Cow<'_, Problem>, PuzzleError> {
        forced::pin(self.model(), self.forced())
    }

    /// A solution of the model as ascending rows of the matrix, which is not built for this.
    ///
    /// Fails only if the matrix would have more rows than a [`RowId`] can number. It then fails
    /// for an empty slice too, so a caller can ask before it searches.
    fn matrix_rows<'s>(&self, solution: &'s [RowId]) -> Result<Cow<'s, [RowId]>, PuzzleError> {
        Ok(Cow::Borrowed(solution))
    }

    /// The filled board for a solution that [`solver`](Self::solver) found.
    ///
    /// # Panics
    ///
    /// May panic on any other rows. Pass those to [`decode`](Self::decode).
    fn grid(&self, solution: &[RowId]) -> Grid;

    /// The filled board for rows of the matrix, in any order, after checking that they solve it.
    fn decode(&self, rows: &[RowId]) -> Result<Grid, DecodeError> {
        let explain = |violation: Violation| {
            (self.obstacle()).map_or(violation.into(), DecodeError::Unsolvable)
        };
        self.model().check(rows).map_err(explain)?;
        let mut rows = rows.to_vec();
        rows.sort_unstable();
        match self
            .forced()
            .iter()
            .find(|row| rows.binary_search(row).is_err())
        {
            Some(&row) => Err(DecodeError::MissingGiven(row)),
            None => Ok(self.grid(&rows)),
        }
    }

    /// A reason, found without search, why there is no solution. `None` promises nothing.
    fn obstacle(&self) -> Option<Obstacle>;

    /// The rotations and reflections that map the puzzle to itself, as permutations of the
    /// model's rows, for [`Solver::distinct`].
    fn symmetries(&self) -> Vec<Vec<RowId>>;

    /// Appends the grid as JSON: rows of cells from the top, in a list of layers for a box.
    fn write_json(&self, grid: &Grid, out: &mut Vec<u8>) {
        json::write_grid(self.board(), grid, out, text::write_number);
    }

    /// Appends the grid as lines of text, each with its newline.
    fn write_text(&self, grid: &Grid, ink: Ink, out: &mut Vec<u8>);

    /// The grid as a picture for [`write_svg`](crate::write_svg).
    fn picture(&self, grid: &Grid) -> Picture;
}

/// A filled board: one number for each place, layer by layer and row by row from the top.
///
/// A hole or an empty cell holds 0. Any other number is a queen (1), a Sudoku value, a move
/// number, or a placed piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    /// The numbers, in reading order.
    pub cells: Vec<u32>,
}

impl Grid {
    pub(crate) fn empty(board: &Board) -> Self {
        Self {
            cells: vec![0; board.places()],
        }
    }
}
