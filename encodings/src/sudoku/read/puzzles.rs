//! The cells of many puzzles, end to end.

use crate::LineError;

/// The puzzles of a file, in order.
#[derive(Clone, Debug, Default)]
pub(in crate::sudoku) struct Puzzles {
    cells: usize,
    /// The cells of all well-formed puzzles; 0 is empty.
    values: Vec<u8>,
    /// Each puzzle's line and where its values start.
    entries: Vec<Result<(usize, usize), Box<LineError>>>,
}

impl Puzzles {
    pub(in crate::sudoku) fn count(&self) -> usize {
        self.entries.len()
    }

    pub(in crate::sudoku) fn get(&self, index: usize) -> Result<(usize, &[u8]), LineError> {
        let (line, start) = self.entries[index].clone().map_err(|error| *error)?;
        Ok((line, &self.values[start..start + self.cells]))
    }

    pub(super) fn push(&mut self, line: usize, values: &[u8]) {
        self.entries.push(Ok((line, self.values.len())));
        self.cells = values.len();
        self.values.extend_from_slice(values);
    }

    pub(super) fn push_fault(&mut self, error: LineError) {
        self.entries.push(Err(Box::new(error)));
    }
}
