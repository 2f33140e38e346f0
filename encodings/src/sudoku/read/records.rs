//! Finds the pieces of a file that may hold cells.

use crate::lines;

/// A piece of text with the number of its line.
pub(super) type Record<'t> = (usize, &'t str);

/// The lines, without comments. Of a file with a `[Puzzle]` section, only such sections count.
/// Of JSON or a program's array, the records are the innermost lists.
pub(super) fn records(text: &str) -> Box<dyn Iterator<Item = Record<'_>> + '_> {
    let lines = lines::numbered(text).filter(|(_, line)| !is_comment(line));
    if !text.contains('[') && !text.contains('{') {
        return Box::new(lines);
    }
    let is_puzzle = |name: &str| name.eq_ignore_ascii_case("puzzle");
    if lines
        .clone()
        .any(|(_, line)| section(line).is_some_and(is_puzzle))
    {
        let mut inside = false;
        return Box::new(lines.filter_map(move |(number, line)| {
            inside = section(line).map_or(inside, is_puzzle);
            inside.then_some((number, if section(line).is_some() { "" } else { line }))
        }));
    }
    let opens = |line: &str| {
        line.rsplit('=')
            .next()
            .is_some_and(|value| value.trim_start().starts_with(['[', '{']))
    };
    let mut top = lines
        .clone()
        .filter(|(_, line)| !line.trim().is_empty())
        .take(2);
    let is_list = top.any(|(_, line)| opens(line) && section(line).is_none());
    if is_list {
        Box::new(innermost_lists(text))
    } else {
        Box::new(lines)
    }
}

pub(in crate::sudoku) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// The name in a line such as `[Puzzle]`.
fn section(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.starts_with(char::is_alphabetic) && !name.contains(',')).then_some(name)
}

fn innermost_lists(text: &str) -> impl Iterator<Item = Record<'_>> {
    let mut line = 1;
    let mut is_open = false;
    text.split_inclusive(['[', '{', ']', '}'])
        .flat_map(move |piece| {
            let opens = piece.ends_with(['[', '{']);
            let is_innermost = std::mem::replace(&mut is_open, opens) && !opens;
            // Each long string in a list is a row or a puzzle of its own.
            let first = piece.split(',').next().unwrap_or_default().trim();
            let holds_strings =
                first.starts_with(['"', '\'']) && first.len() > 5 && !first.contains(':');
            let mut item_line = line;
            line += piece.matches('\n').count();
            let items = piece
                .split_inclusive(move |c| holds_strings && c == ',')
                .filter(move |_| is_innermost);
            items.map(move |item| {
                let trimmed = item.trim_start();
                let number = item_line + item[..item.len() - trimmed.len()].matches('\n').count();
                item_line += item.matches('\n').count();
                (
                    number,
                    if holds_strings {
                        trimmed.trim_end_matches(',')
                    } else {
                        trimmed
                    },
                )
            })
        })
}
