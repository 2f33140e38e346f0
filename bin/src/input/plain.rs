//! A puzzle that is searched as its plain matrix, so that the user can name the search's rows.

use pavane::{Problem, RowId};
use pavane_encodings::{Board, Encoding, Grid, Ink, Obstacle, Picture, PuzzleError};

pub struct Plain<E> {
    puzzle: E,
    matrix: Problem,
}

impl<E: Encoding> Plain<E> {
    pub fn new(puzzle: E) -> Result<Self, PuzzleError> {
        let matrix = puzzle.matrix()?.into_owned();
        Ok(Self { puzzle, matrix })
    }
}

impl<E: Encoding> Encoding for Plain<E> {
    fn board(&self) -> &Board {
        self.puzzle.board()
    }

    fn model(&self) -> &Problem {
        &self.matrix
    }

    fn grid(&self, solution: &[RowId]) -> Grid {
        self.puzzle
            .decode(solution)
            .expect("the matrix's solutions are the puzzle's")
    }

    fn obstacle(&self) -> Option<Obstacle> {
        self.puzzle.obstacle()
    }

    fn symmetries(&self) -> Vec<Vec<RowId>> {
        unreachable!("--distinct conflicts with the flags that name rows")
    }

    fn write_text(&self, grid: &Grid, ink: Ink, out: &mut Vec<u8>) {
        self.puzzle.write_text(grid, ink, out);
    }

    fn picture(&self, grid: &Grid) -> Picture {
        self.puzzle.picture(grid)
    }
}
