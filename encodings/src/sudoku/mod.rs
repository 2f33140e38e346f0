//! Sudoku of any size, with boxes or jigsaw regions, and diagonals.

mod file;
mod geometry;
mod read;
mod regions;
mod show;
mod symbols;

use std::fmt;

use pavane::{Problem, RowId};

pub use file::{SudokuFile, SudokuReader};
pub use geometry::{BoxShape, House};
pub use regions::Regions;
pub use symbols::Symbols;

use crate::{Board, Encoding, Grid, Ink, Obstacle, Picture, PuzzleError, forced};
use geometry::Geometry;

/// The variants of [`Sudoku`]. What is not given is learnt from the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SudokuOptions {
    /// The size of the boxes.
    pub box_shape: Option<BoxShape>,
    /// The symbols, in the order of their values.
    pub symbols: Option<Symbols>,
    /// Both long diagonals hold every symbol too.
    pub diagonal: bool,
    /// Jigsaw regions instead of boxes.
    pub regions: Option<Regions>,
}

/// One of the [`SudokuOptions`] that fix the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its field")]
pub enum SideOption {
    BoxShape,
    Symbols,
    Regions,
}

impl fmt::Display for SideOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BoxShape => "boxes",
            Self::Symbols => "symbols",
            Self::Regions => "regions",
        })
    }
}

impl SudokuOptions {
    /// The side, if any option fixes it.
    fn side(&self) -> Result<Option<usize>, PuzzleError> {
        let stated = [
            (SideOption::BoxShape, self.box_shape.map(BoxShape::side)),
            (
                SideOption::Symbols,
                self.symbols.as_ref().map(Symbols::side),
            ),
            (
                SideOption::Regions,
                self.regions.as_ref().map(Regions::side),
            ),
        ];
        let mut stated = stated
            .into_iter()
            .filter_map(|(option, side)| Some((option, side?)));
        let Some(first @ (_, side)) = stated.next() else {
            return Ok(None);
        };
        match stated.find(|&(_, other)| other != side) {
            Some(second) => Err(PuzzleError::SidesDiffer { first, second }),
            None => Ok(Some(side)),
        }
    }
}

/// One puzzle of a [`SudokuFile`]. Its rows are named like `r1c2=5`, and its givens are forced rows.
#[derive(Clone, Debug)]
pub struct Sudoku<'f> {
    geometry: &'f Geometry,
    line: usize,
    /// The given value of each cell, or 0.
    values: &'f [u8],
    givens: Vec<RowId>,
}

impl Sudoku<'_> {
    /// The line of the file on which the puzzle starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl Encoding for Sudoku<'_> {
    fn board(&self) -> &Board {
        &self.geometry.board
    }

    fn model(&self) -> &Problem {
        &self.geometry.model
    }

    fn forced(&self) -> &[RowId] {
        &self.givens
    }

    fn grid(&self, solution: &[RowId]) -> Grid {
        // There is one row for each cell, and rows ascend by cell.
        let side = self.geometry.side as u32;
        Grid {
            cells: (0..)
                .zip(solution)
                .map(|(cell, row)| row.get() - cell * side + 1)
                .collect(),
        }
    }

    fn obstacle(&self) -> Option<Obstacle> {
        let Geometry {
            side,
            symbols,
            model,
            ..
        } = self.geometry;
        let (column, rows) = forced::clash(model, &self.givens)?;
        let house = self.geometry.describe(column.index() / side - side);
        let [first, second] = rows.map(|row| self.geometry.coordinates(row.index() / side));
        let symbol = symbols.name((column.index() % side + 1) as u32).to_owned();
        Some(Obstacle::GivensClash {
            symbol,
            house,
            first,
            second,
        })
    }

    fn symmetries(&self) -> Vec<Vec<RowId>> {
        forced::stabilizer(self.geometry.symmetries(), &self.givens)
    }

    fn write_text(&self, grid: &Grid, ink: Ink, out: &mut Vec<u8>) {
        match self.geometry.boxes {
            Some(boxes) => self.write_boxed(boxes, grid, ink, out),
            None => self.write_jigsaw(grid, ink, out),
        }
    }

    fn picture(&self, grid: &Grid) -> Picture {
        self.draw(grid)
    }
}
