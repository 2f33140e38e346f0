//! The three ways to cut a line into cells: at delimiters, into words, or into characters.

pub(super) const BARS: [char; 4] = ['|', '!', '│', '║'];

/// Whether a character only sets cells apart.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';'
                | ':'
                | '|'
                | '!'
                | '"'
                | '\''
                | '['
                | ']'
                | '{'
                | '}'
                | '('
                | ')'
                | '\u{2500}'..='\u{257f}'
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
        .find(|&delimiter| line.matches(delimiter).count() >= 3);
    let field = |text| {
        let mut words = words(text);
        let first = words.next().unwrap_or_default();
        words.next().is_none().then_some(first)
    };
    if let Some(delimiter) = delimiter {
        return line.split(delimiter).map(field).collect();
    }
    // In a ruled table, bars frame every cell.
    let table = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    let cells: Vec<&str> = (table.split(BARS).filter(|text| !text.is_empty()))
        .map(field)
        .collect::<Option<_>>()?;
    (cells.len() >= 4 && cells.contains(&"")).then_some(cells)
}

/// The cells of a puzzle whose rows stand side by side, as in `12../34../..../....`.
pub(super) fn joined_rows(line: &str) -> Option<Vec<&str>> {
    let rows = words(line).flat_map(|word| word.split('/'));
    let side = rows.clone().count();
    let is_square = side >= 4 && rows.clone().all(|row| row.chars().count() == side);
    is_square.then(|| rows.flat_map(characters).collect())
}

/// Whether a line only draws a border, as `------+------` does.
pub(super) fn is_ruling(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '~' | '`' | '\u{2500}'..='\u{257f}');
    line.contains(is_stroke)
        && line
            .chars()
            .all(|c| is_stroke(c) || is_separator(c) || c == '+')
        || line.contains("---") && !line.contains(char::is_alphanumeric)
}
