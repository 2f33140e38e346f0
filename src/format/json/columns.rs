//! `primary` and `secondary`.

use jiter::Peek;

use super::backlog::Backlog;
use super::keys::Known;

use super::value::{LABEL, Label, Value, mismatch};
use crate::{Bounds, ColumnKind, ReadError};

const SECTION: &str = "a list of columns, or their number";
const COLUMN: &str = r#"a column: a string, an integer or {"name", "min", "max"}"#;

#[derive(Clone, Copy)]
enum Key {
    Name,
    Min,
    Max,
}

impl Known for Key {
    const KEYS: &[(&str, Self)] = &[("name", Self::Name), ("min", Self::Min), ("max", Self::Max)];
}

/// Declares the columns of a section, which are of this kind unless they have bounds.
pub fn declare<'t>(
    section: &mut Value<'_, 't>,
    kind: ColumnKind,
    backlog: &mut Backlog<'t>,
) -> Result<(), ReadError> {
    let declared = if section.peek == Peek::Array {
        section.items(SECTION, |column| {
            let (name, kind) = match column.peek {
                Peek::Object => read_bounded(column, kind)?,
                _ => (column.label(COLUMN)?, kind),
            };
            backlog
                .declare(name, kind)
                .map_err(|error| column.fault(error))
        })?;
        backlog.settle()
    } else {
        let count = read_whole(section, SECTION)?;
        backlog.lookup.declare_numbered(count, kind)
    };
    declared.map_err(|error| section.fault(error))
}

fn read_bounded<'t>(
    column: &mut Value<'_, 't>,
    mut kind: ColumnKind,
) -> Result<(Label<'t>, ColumnKind), ReadError> {
    let mut name = None;
    column.fields(COLUMN, |key, value| {
        match (key, &mut kind) {
            (Key::Name, _) => name = Some(value.label(LABEL)?),
            (_, ColumnKind::Secondary) => {
                return Err(value.fault("a secondary column has no bounds"));
            }
            (Key::Min, ColumnKind::Primary(Bounds { min, .. })) => *min = read_bound(value)?,
            (Key::Max, ColumnKind::Primary(Bounds { max, .. })) => {
                *max = value.optional(read_bound)?
            }
        }
        Ok(())
    })?;
    let name = name.ok_or_else(|| column.fault(r#"a column needs a "name""#))?;
    Ok((name, kind))
}

/// A data frame may have written it as `2.0`. One that is too large comes out as the largest.
fn read_whole(value: &mut Value, wanted: &str) -> Result<u64, ReadError> {
    match value.float(wanted)? {
        number @ 0.0.. if number.fract() == 0.0 => Ok(number as u64),
        _ => Err(mismatch(value.place(), wanted)),
    }
}

fn read_bound(value: &mut Value) -> Result<u32, ReadError> {
    const BOUND: &str = "a bound: an integer from 0 to 4294967295";
    let bound = read_whole(value, BOUND)?.try_into();
    bound.map_err(|_| mismatch(value.place(), BOUND))
}
