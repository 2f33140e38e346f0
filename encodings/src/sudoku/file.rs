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
        let file = SudokuReader::new(text, options)?.finish(text);
        match file.puzzle_count() {
            0 => Err(PuzzleError::NoSudoku),
            _ => Ok(file),
        }
    }

    /// The number of puzzles, malformed ones included.
    pub fn puzzle_count(&self) -> usize {
        self.puzzles.count()
    }

    /// The model of every puzzle in the file. One solver for it can be reused with each puzzle's
    /// [`forced`](crate::Encoding::forced) rows.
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
        let mut givens = Vec::with_capacity(values.len());
        for (first, block) in (0..).step_by(64).zip(values.chunks(64)) {
            let mut filled = filled(block);
            while filled != 0 {
                let cell = first + filled.trailing_zeros() as usize;
                let row = cell * self.geometry.side + usize::from(values[cell]) - 1;
                givens.push(RowId::new(row as u32));
                filled &= filled - 1;
            }
        }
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

/// A bit for each of up to 64 values that is not 0. A branch for each would be a coin toss.
fn filled(values: &[u8]) -> u64 {
    const BYTES: u64 = u64::MAX / 0xff;
    // Moves the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (words, tail) = values.as_chunks();
    let bits = (tail.iter().rev()).fold(0, |bits, &value| bits << 1 | u64::from(value != 0));
    words.iter().rev().fold(bits, |bits, &word| {
        // Values are below 128, so no byte carries into the next.
        let flags = (u64::from_le_bytes(word) + 0x7f * BYTES) >> 7 & BYTES;
        bits << 8 | flags.wrapping_mul(GATHER) >> 56
    })
}

/// Reads a long file part by part. All parts share one model, and together they have the puzzles
/// that [`SudokuFile::read`] finds in the whole text.
#[derive(Debug)]
pub struct SudokuReader {
    geometry: Arc<Geometry>,
    reader: Reader,
}

impl SudokuReader {
    /// A reader for a file that starts with these lines, which it has yet to [`read`](Self::read).
    ///
    /// `None` if they do not settle the layout yet, or if it is one that must be read whole.
    pub fn learn(start: &str, options: &SudokuOptions) -> Result<Option<Self>, PuzzleError> {
        let reader = read::is_settled(start).then(|| Self::new(start, options));
        reader.transpose()
    }

    /// The puzzles that the next whole lines complete, which may be none.
    pub fn read(&mut self, lines: &str) -> SudokuFile {
        self.part(lines, false)
    }

    /// The puzzles that remain, given the end of the file.
    pub fn finish(mut self, end: &str) -> SudokuFile {
        self.part(end, true)
    }

    /// How many lines have been read.
    pub fn line_count(&self) -> usize {
        self.reader.lines_read
    }

    fn part(&mut self, lines: &str, is_last: bool) -> SudokuFile {
        SudokuFile {
            geometry: Arc::clone(&self.geometry),
            puzzles: self.reader.read(lines, is_last),
        }
    }

    fn new(start: &str, options: &SudokuOptions) -> Result<Self, PuzzleError> {
        let reader = Reader::new(start, options)?;
        let (symbols, boxes) = (reader.dialect.symbols.clone(), reader.dialect.boxes);
        let geometry = Arc::new(Geometry::new(symbols, boxes, options)?);
        Ok(Self { geometry, reader })
    }
}
