//! The lines of a text file, however it was typed or saved.

use std::borrow::Cow;

/// These come unseen with text from the web, or from joining files. Joiners are not among them,
/// since names in some scripts need those.
const INVISIBLE: [char; 6] = [
    '\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}',
];

/// The text without invisible characters, and with the dots that an editor made into an ellipsis.
pub(crate) fn as_typed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.replace(INVISIBLE, "").replace('…', "...").into()
}

/// Each line with its number from 1, without trailing blanks.
///
/// Trailing tabs stay, since they are empty cells in a tab-separated Sudoku.
pub(crate) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let newline = if text.contains('\n') { '\n' } else { '\r' };
    let is_padding = |c: char| c.is_whitespace() && c != '\t';
    (1..).zip(
        text.split_terminator(newline)
            .map(move |line| line.trim_end_matches(is_padding)),
    )
}
