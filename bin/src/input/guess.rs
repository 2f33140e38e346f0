//! Tells when a word or a text was probably meant as a Sudoku.

use std::path::Path;

use pavane_encodings::{Encoding, SudokuFile, SudokuOptions};

/// Enough for the first puzzle of any file, and little beside a large matrix.
const SAMPLE_BYTES: usize = 1 << 14;

/// Whether the text starts with a Sudoku whose givens do not clash.
pub fn is_sudoku(text: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&text[..text.len().min(SAMPLE_BYTES)]);
    SudokuFile::read(&start, &SudokuOptions::default()).is_ok_and(|file| {
        file.puzzle(0)
            .is_ok_and(|sudoku| sudoku.obstacle().is_none())
    })
}

/// Whether a word has more dots or fewer letters than the name of a file does.
pub fn looks_like_cells(word: &Path) -> bool {
    let name = word.file_name().unwrap_or_default().to_string_lossy();
    name.matches('.').count() > 3 || 8 * name.matches(char::is_alphabetic).count() < name.len()
}
