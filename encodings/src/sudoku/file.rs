//! Files of Sudokus, whole or part by part.

use std::sync::Arc;

use pavane::{Problem, RowId};

use super::read::{self, Puzzles, Reader};
use super::{Geometry, Sudoku, SudokuOptions};
use crate::{LineError, PuzzleError};

/// Sudokus of the same kind, which share one matrix.
#[derive(Clone, Debug)]
pub struct SudokuFile {
    geometry: Arc<Geometry>,
    puzzles: Puzzles,
}

impl SudokuFile {
    /// Reads puzzles that are written one to a line or as grids. There must be at least one.
    ///
    /// A malformed puzzle keeps its place, and its error comes from [`puzzle`](Self::puzzle).
    pub fn read(text: &str, options: &SudokuOptions) -> Result<Self, PuzzleError> {
        let file = SudokuReader::new(text, options)?.read(text, true);
        match file.puzzle_count() {
            0 => Err(PuzzleError::NothingFound("Sudoku")),
            _ => Ok(file),
        }
    }

    /// Reads the first lines of a longer file, and gives a reader for the rest.
    ///
    /// `None` if they do not settle the layout yet, or if it is one that must be read whole.
    pub fn read_start(
        lines: &str,
        options: &SudokuOptions,
    ) -> Result<Option<(Self, SudokuReader)>, PuzzleError> {
        if !read::is_settled(lines) {
            return Ok(None);
        }
        let mut reader = SudokuReader::new(lines, options)?;
        Ok(Some((reader.read(lines, false), reader)))
    }

    /// The number of puzzles, malformed ones included.
    pub fn puzzle_count(&self) -> usize {
        self.puzzles.count()
    }

    /// The model of every puzzle in the file. One solver for it can be reused with each puzzle's
    /// [`forced`](Encoding::forced) rows.
    pub fn model(&self) -> &Problem {
        &self.geometry.model
    }

    /// One puzzle, from 0.
    ///
    /// # Panics
    ///
    /// If the index is not below [`puzzle_count`](Self::puzzle_count).
    pub fn puzzle(&self, index: usize) -> Result<Sudoku<'_>, LineError> {
        let (line, values) = self.puzzles.get(index)?;
        // Every cell writes a row and only a given keeps it, since a branch here would be a coin toss.
        let mut givens = vec![RowId::new(0); values.len()];
        let mut count = 0;
        for (cell, &value) in values.iter().enumerate() {
            givens[count] =
                RowId::new((cell * self.geometry.side + usize::from(value)).wrapping_sub(1) as u32);
            count += usize::from(value != 0);
        }
        givens.truncate(count);
        Ok(Sudoku {
            geometry: &self.geometry,
            line,
            values,
            givens,
        })
    }

    /// Every puzzle, in order.
    pub fn puzzles(&self) -> impl Iterator<Item = Result<Sudoku<'_>, LineError>> {
        (0..self.puzzle_count()).map(|index| self.puzzle(index))
    }
}

/// Reads the rest of a file after [`SudokuFile::read_start`]. All parts share one model, and
/// together they have the puzzles that [`SudokuFile::read`] finds in the whole text.
#[derive(Debug)]
pub struct SudokuReader {
    geometry: Arc<Geometry>,
    reader: Reader,
}

impl SudokuReader {
    /// The puzzles that the next lines complete, which may be none. Only the last line of the
    /// last part may lack its newline.
    pub fn read(&mut self, lines: &str, is_last: bool) -> SudokuFile {
        SudokuFile {
            geometry: Arc::clone(&self.geometry),
            puzzles: self.reader.read(lines, is_last),
        }
    }

    /// How many lines have been read.
    pub fn line_count(&self) -> usize {
        self.reader.lines_read
    }

    fn new(start: &str, options: &SudokuOptions) -> Result<Self, PuzzleError> {
        let reader = Reader::new(start, options)?;
        let (symbols, boxes) = (reader.dialect.symbols.clone(), reader.dialect.boxes);
        let geometry = Arc::new(Geometry::new(symbols, boxes, options)?);
        Ok(Self { geometry, reader })
    }
}
