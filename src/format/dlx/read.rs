//! Reads DLX, without Knuth's limits on the length of names and colors.

use std::borrow::Cow;
use std::fmt::Display;

use super::lookahead::Lookahead;
use crate::{Bounds, BuildError, ColumnKind, Cost, Draft, Problem, ReadError};

/// For a title or another program's comment, which has been taken for the columns.
const FIRST_LINE: &str = "the first line declares the columns, with blanks between them, unless it is a comment, which starts with `|`";

pub fn read(text: &str) -> Result<Problem, ReadError> {
    let text = &*with_plain_blanks(text);
    let mut lines = text
        .split('\n')
        .flat_map(|line| line.split('\r'))
        .map(str::trim_ascii_start)
        .filter(|line| !line.is_empty() && !line.starts_with('|'));
    let mut reader = Reader {
        text,
        draft: Draft::new(),
        lookahead: Lookahead::new(text),
    };
    let no_items = || {
        ReadError::after(
            text.trim_end().as_bytes(),
            "there is no line that declares the columns",
        )
    };
    reader.items(lines.next().ok_or_else(no_items)?)?;
    lines.try_for_each(|line| reader.option(line))?;
    Ok(reader.draft.build())
}

/// A no-break space looks like a blank, so it must not become a column that nothing covers.
fn with_plain_blanks(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x0b') {
        return text.into();
    }
    let is_odd_blank = |c: char| c.is_whitespace() && !c.is_ascii_whitespace();
    text.replace(is_odd_blank, " ").into()
}

struct Reader<'t> {
    text: &'t str,
    draft: Draft,
    lookahead: Lookahead<'t>,
}

impl Reader<'_> {
    fn items(&mut self, line: &str) -> Result<(), ReadError> {
        let mut default = ColumnKind::ONCE;
        for mut token in line.split_ascii_whitespace() {
            self.lookahead.reach(token, &self.draft);
            if let Some(rest) = token.strip_prefix('|') {
                if !default.is_primary() {
                    return Err(self.error(token, "the line of columns has a second `|`"));
                }
                (token, default) = (rest, ColumnKind::Secondary);
            }
            if !token.is_empty() {
                let (name, kind) = item(token, default)
                    .map_err(|cause| self.error(token, format_args!("{token:?}: {cause}")))?;
                let declared = self.draft.named_column(name, kind);
                declared.map_err(|error| self.error(token, error))?;
            }
        }
        Ok(())
    }

    fn option(&mut self, line: &str) -> Result<(), ReadError> {
        let mut cost = None;
        for token in line.split_ascii_whitespace() {
            self.lookahead.reach(token, &self.draft);
            if let Some(digits) = token.strip_prefix('|') {
                let sum =
                    number::<u64>(digits).and_then(|term| term.checked_add(cost.unwrap_or(0)));
                cost = Some(sum.ok_or_else(|| self.bad_cost(token))?);
            } else {
                self.entry(token)?;
            }
        }
        let added = self.draft.end_row();
        let row = added.map_err(|error| self.error(line, error))?;
        if let Some(cost) = cost {
            self.draft.set_cost(row, Cost::from_u64(cost));
        }
        Ok(())
    }

    fn entry(&mut self, token: &str) -> Result<(), ReadError> {
        let colon = token.bytes().position(|byte| byte == b':');
        let (name, color) = token.split_at(colon.unwrap_or(token.len()));
        let column = self.draft.find_column(name).ok_or_else(|| {
            let (row, column) = (self.draft.next_row(), name);
            let error = self.error(token, BuildError::UnknownColumn { row, column });
            match row.get() {
                0 => error.with_note(FIRST_LINE),
                _ => error,
            }
        })?;
        let at = self.draft.push_column(column);
        match color {
            "" => Ok(()),
            ":" => Err(self.error(token, format_args!("{token:?} has no color after the `:`"))),
            _ => {
                let color = self.draft.color(&color[1..]);
                let colored = self.draft.color_entry(at, color);
                colored.map_err(|error| self.error(token, error))
            }
        }
    }

    fn bad_cost(&self, token: &str) -> ReadError {
        let advice = "a row's costs are whole numbers such as `|12` that total less than 2^64, and a comment needs a line of its own";
        self.error(token, format_args!("{token:?}: {advice}"))
    }

    fn error(&self, token: &str, cause: impl Display) -> ReadError {
        ReadError::at(self.text, token.as_bytes(), cause)
    }
}

/// Splits `name`, `v|name` or `u:v|name`.
fn item(token: &str, default: ColumnKind) -> Result<(&str, ColumnKind), &'static str> {
    let (name, kind) = match token.split_once('|') {
        None => (token, default),
        Some(_) if !default.is_primary() => {
            return Err("a secondary column has no bounds, and no `|` in its name");
        }
        Some((prefix, name)) => {
            let advice = "write bounds as `2|name` or `0:3|name`, with a max above 0, and a blank before the `|` that starts the secondary columns";
            (name, ColumnKind::Primary(bounds(prefix).ok_or(advice)?))
        }
    };
    if name.is_empty() || name.contains([':', '|']) {
        return Err("a column needs a name without `:` or `|`");
    }
    Ok((name, kind))
}

fn bounds(prefix: &str) -> Option<Bounds> {
    let (min, max) = prefix.split_once(':').unwrap_or((prefix, prefix));
    Some(Bounds {
        min: if min.is_empty() { 0 } else { number(min)? },
        max: Some(number(max).filter(|&max| max > 0)?),
    })
}

fn number<N: std::str::FromStr>(digits: &str) -> Option<N> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}
