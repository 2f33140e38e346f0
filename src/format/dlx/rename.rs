//! Names and colors that fit Knuth's programs: eight bytes for a name and one for a color.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use hashbrown::{HashMap, HashSet};

use crate::{ColorId, ColumnId, Entry, Problem, Row, WriteError};

const NAME_BYTES: usize = 8;

/// Bytes above 127 would not be UTF-8, and DLX5 mistakes them for one another.
const COLORS: RangeInclusive<u8> = b'!'..=b'~';

/// How much of an old name a comment repeats; even comments have a limit on their length.
const QUOTED_CHARACTERS: usize = 200;

/// What each column and color is called in the output.
pub struct Renaming<'p> {
    names: Vec<Cow<'p, str>>,
    colors: HashMap<(ColumnId, ColorId), char>,
    /// A name that no column has.
    pub spare: String,
    /// Comment lines that tell the old names.
    pub legend: String,
}

impl<'p> Renaming<'p> {
    pub fn new(problem: &'p Problem) -> Result<Self, WriteError> {
        let old = Vec::from_iter(problem.columns().map(|(id, _)| problem.column_name(id)));
        let taken = HashSet::<&str>::from_iter(old.iter().map(AsRef::as_ref));
        let mut fresh = (0_u32..)
            .map(|n| format!("#{n}"))
            .filter(|name| !taken.contains(name.as_str()));
        let mut renaming = Self {
            names: old.clone(),
            colors: HashMap::new(),
            spare: fresh.next().unwrap_or_default(),
            legend: String::new(),
        };
        for (name, new) in renaming
            .names
            .iter_mut()
            .filter(|name| !fits(name))
            .zip(fresh)
        {
            renaming.legend += &comment(&new, name);
            *name = new.into();
        }
        renaming.assign_colors(problem)?;
        Ok(renaming)
    }

    pub fn name(&self, column: ColumnId) -> &str {
        &self.names[column.index()]
    }

    pub fn color(&self, column: ColumnId, color: ColorId) -> char {
        self.colors[&(column, color)]
    }

    /// Colors are only ever compared within a column, so each column can use the whole alphabet.
    fn assign_colors(&mut self, problem: &Problem) -> Result<(), WriteError> {
        let own = |color| match problem.color_name(color).as_bytes() {
            &[byte] if COLORS.contains(&byte) => Some(byte),
            _ => None,
        };
        let all_fit =
            (0..problem.color_count() as u32).all(|color| own(ColorId::new(color)).is_some());
        let mut alphabet = Vec::from_iter(COLORS);
        alphabet.sort_by_key(|byte| (!byte.is_ascii_lowercase(), !byte.is_ascii_alphanumeric()));
        let mut unused = vec![alphabet.iter(); problem.column_count()];

        for Entry { column, color } in problem.rows().flat_map(Row::entries) {
            let Some(color) = color.filter(|&color| !self.colors.contains_key(&(column, color)))
            else {
                continue;
            };
            let byte = if all_fit {
                own(color)
            } else {
                unused[column.index()].next().copied()
            };
            let new = char::from(byte.ok_or_else(|| WriteError::TooManyColors {
                column: problem.column_name(column).into_owned(),
                limit: alphabet.len(),
            })?);
            if !all_fit {
                self.legend += &comment(
                    &format!("{}:{new}", self.name(column)),
                    problem.color_name(color),
                );
            }
            self.colors.insert((column, color), new);
        }
        Ok(())
    }
}

fn fits(name: &str) -> bool {
    let is_special = |c: char| {
        c.is_whitespace() || crate::harmless::needs_escape(c) || matches!(c, ':' | '|' | '\u{feff}')
    };
    // A text that starts with a bracket would be taken for JSON.
    (1..=NAME_BYTES).contains(&name.len())
        && !name.contains(is_special)
        && !name.starts_with(['{', '['])
}

fn comment(new: &str, old: &str) -> String {
    let old = String::from_iter(old.chars().take(QUOTED_CHARACTERS));
    format!("| {new} is {old:?}\n")
}
