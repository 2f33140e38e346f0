//! The three ways to cut a line into cells: at delimiters, into words, or into characters.

/// Whether a character only sets cells apart.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | ':' | '|' | '"' | '\'' | '[' | ']' | '{' | '}' | '(' | ')' | '\u{2500}'
                ..='\u{257f}'
        )
}

pub(in crate::sudoku) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

pub(in crate::sudoku) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}

/// The fields of a line that a spreadsheet wrote, in which an empty field is an empty cell.
pub(super) fn fields(line: &str) -> Option<Vec<&str>> {
    let delimiter = [',', ';', '\t']
        .into_iter()
        .find(|&delimiter| line.matches(delimiter).count() >= 3)?;
    let field = |text| {
        let mut words = words(text);
        let first = words.next().unwrap_or_default();
        words.next().is_none().then_some(first)
    };
    line.split(delimiter).map(field).collect()
}

/// Whether a line only draws a border, as `------+------` does.
pub(super) fn is_ruling(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '~' | '\u{2500}'..='\u{257f}');
    line.contains(is_stroke)
        && line
            .chars()
            .all(|c| is_stroke(c) || is_separator(c) || c == '+')
        || line.contains("---") && !line.contains(char::is_alphanumeric)
}
