//! `rows`: a list of rows, or an object from names to rows.

use std::cell::RefCell;

use jiter::Peek;

use super::backlog::Backlog;
use super::keys::{KeyError, Known};
use super::value::{LABEL, Label, Place, Value};
use crate::{Problem, ReadError, RowId};

const ROWS: &str = "a list of rows, or an object from names to rows";
const ROW: &str = r#"a row: a list of columns or {"name", "columns", "cost"}"#;
const ENTRY: &str = r#"a column: a string, an integer or {"column", "color"}"#;

#[derive(Clone, Copy)]
enum RowKey {
    Columns,
    Cost,
    Name,
}

impl Known for RowKey {
    const KEYS: &[(&str, Self)] = &[
        ("columns", Self::Columns),
        ("cost", Self::Cost),
        ("name", Self::Name),
    ];
}

#[derive(Clone, Copy)]
enum EntryKey {
    Column,
    Color,
}

impl Known for EntryKey {
    const KEYS: &[(&str, Self)] = &[("column", Self::Column), ("color", Self::Color)];
}

pub fn read<'t>(rows: &mut Value<'_, 't>, mut backlog: Backlog<'t>) -> Result<Problem, ReadError> {
    let is_keyed = rows.peek == Peek::Object;
    if is_keyed {
        let name = RefCell::new(String::new());
        rows.members(
            ROWS,
            |key| key.clone_into(&mut name.borrow_mut()),
            |(), row| read_row(row, Some(&name.borrow()), &mut backlog),
        )?;
    } else {
        rows.items(ROWS, |row| read_row(row, None, &mut backlog))?;
    }
    let problem = backlog.build().map_err(|error| rows.fault(error))?;
    if is_keyed && let Some(row) = problem.repeated_row_name() {
        refuse_key(rows.place(), row)?;
    }
    Ok(problem)
}

/// Fails at this row, whose key is repeated.
fn refuse_key(rows: Place, culprit: RowId) -> Result<(), ReadError> {
    let mut row = 0;
    let visit = |key, value: &mut Value| {
        if row == culprit.get() {
            return Err(value.fault(KeyError::Repeated(key)));
        }
        row += 1;
        value.skip().map(drop)
    };
    rows.read(|rows| rows.members(ROWS, str::to_owned, visit))
}

fn read_row<'t>(
    row: &mut Value<'_, 't>,
    key: Option<&str>,
    backlog: &mut Backlog<'t>,
) -> Result<(), ReadError> {
    let (mut name, mut cost) = (None, None);
    if row.peek == Peek::Object {
        let (id, mut has_columns) = (backlog.lookup.draft.next_row(), false);
        let fault = |value: &Value, cause: &dyn std::fmt::Display| {
            value.fault(format_args!("row {id}: {cause}"))
        };
        row.fields(ROW, |field, value| {
            match field {
                RowKey::Columns => {
                    read_entries(value, "a list of columns", backlog)?;
                    has_columns = true;
                }
                RowKey::Name if key.is_some() => return Err(fault(value, &"its key is its name")),
                RowKey::Name => name = value.optional(|value| value.label(LABEL))?,
                RowKey::Cost => {
                    // From the text, since a float would round it.
                    let text = value.skip()?.trim_matches('"');
                    cost = Some(text.parse().map_err(|error| fault(value, &error))?);
                }
            }
            Ok(())
        })?;
        if !has_columns {
            return Err(fault(row, &r#"a row needs "columns""#));
        }
    } else {
        read_entries(row, ROW, backlog)?;
    }
    let id = backlog.end_row().map_err(|error| row.fault(error))?;
    let draft = &mut backlog.lookup.draft;
    if let Some(name) = name.or(key.map(|key| Label::Text(key.into()))) {
        name.spell(|name| draft.name_row(id, name));
    }
    if let Some(cost) = cost {
        draft.set_cost(id, cost);
    }
    Ok(())
}

#[inline(always)]
fn read_entries<'t>(
    entries: &mut Value<'_, 't>,
    wanted: &str,
    backlog: &mut Backlog<'t>,
) -> Result<(), ReadError> {
    entries.items(
        wanted,
        #[inline(always)]
        |entry| match entry.peek {
            Peek::Object => read_colored(entry, backlog),
            _ => read_column(entry, ENTRY, backlog),
        },
    )
}

#[inline(always)]
fn read_column<'t>(
    column: &mut Value<'_, 't>,
    wanted: &str,
    backlog: &mut Backlog<'t>,
) -> Result<(), ReadError> {
    let label = column.label(wanted)?;
    backlog.push(label).map_err(|error| column.fault(error))
}

#[inline(never)]
fn read_colored<'t>(entry: &mut Value<'_, 't>, backlog: &mut Backlog<'t>) -> Result<(), ReadError> {
    let (mut has_column, mut color) = (false, None);
    entry.fields(ENTRY, |field, value| {
        match field {
            EntryKey::Column => {
                read_column(value, LABEL, backlog)?;
                has_column = true;
            }
            EntryKey::Color => color = value.optional(|value| value.label(LABEL))?,
        }
        Ok(())
    })?;
    if !has_column {
        return Err(entry.fault(r#"an entry needs a "column""#));
    }
    let colored = color.map_or(Ok(()), |color| backlog.color(&color));
    colored.map_err(|error| entry.fault(error))
}
