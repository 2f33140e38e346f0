//! Finds the pieces of a file that may hold cells.

use super::ballot::whole_side;
use super::cut::words;
use super::survey::SAMPLE;
use crate::lines;

/// A piece of text with the number of its line.
pub(super) type Record<'t> = (usize, &'t str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// The records are the lines, without comments.
    Lines,
    /// Only the lines of `[Puzzle]` sections count.
    Sections,
    /// JSON or a program's array, whose records are the innermost lists.
    Lists,
}

impl Layout {
    pub(super) fn of(text: &str) -> Self {
        let top = content(text)
            .map(|(_, line)| line)
            .filter(|line| !line.trim().is_empty());
        let opens = |line: &str| {
            let value = line.rsplit('=').next().unwrap_or(line);
            value.trim_start().starts_with(['[', '{']) && section(line).is_none()
        };
        if top.clone().take(SAMPLE).filter_map(section).any(is_puzzle) {
            Self::Sections
        } else if top.take(2).any(opens) {
            Self::Lists
        } else {
            Self::Lines
        }
    }

    pub(super) fn records(self, text: &str) -> Box<dyn Iterator<Item = Record<'_>> + '_> {
        let mut inside = false;
        match self {
            Self::Lines => Box::new(content(text)),
            Self::Sections => Box::new(content(text).filter_map(move |(number, line)| {
                inside = section(line).map_or(inside, is_puzzle);
                inside.then_some((number, if section(line).is_some() { "" } else { line }))
            })),
            Self::Lists => Box::new(innermost_lists(text)),
        }
    }
}

fn content(text: &str) -> impl Iterator<Item = Record<'_>> + Clone {
    lines::numbered(text).filter(|(_, line)| !is_comment(line))
}

fn is_puzzle(section: &str) -> bool {
    section.eq_ignore_ascii_case("puzzle")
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
                .filter(move |item| is_innermost || words(item).any(is_one_line_puzzle));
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

/// An object may have lists or objects beside its puzzle.
fn is_one_line_puzzle(word: &str) -> bool {
    whole_side(word.len()).is_some() && 3 * word.matches(['.', '0']).count() >= word.len()
}
