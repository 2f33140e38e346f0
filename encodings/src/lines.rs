//! The lines of a text file, however it was saved.

/// Each line with its number from 1, without trailing blanks or a byte-order mark, which joining
/// files leaves in the middle.
///
/// Trailing tabs stay, since they are empty cells in a tab-separated Sudoku.
pub(crate) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let newline = if text.contains('\n') { '\n' } else { '\r' };
    let is_padding = |c: char| c.is_whitespace() && c != '\t';
    (1..).zip(text.split_terminator(newline).map(move |line| {
        line.trim_start_matches('\u{feff}')
            .trim_end_matches(is_padding)
    }))
}
