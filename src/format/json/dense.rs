//! `matrix`: rows of zeros and ones.

use std::borrow::Cow;

use hashbrown::HashSet;
use jiter::Peek;

use super::value::{LABEL, Place, Value, mismatch};
use crate::problem::as_number;
use crate::{BuildError, ColumnId, ColumnKind, Draft, Problem, ReadError, limits};

const CELL: &str = "0, 1, true or false";

/// A column's name, and where it stands.
type Named<'t> = (Cow<'t, str>, Place<'t>);

#[derive(Default)]
pub struct Matrix<'t> {
    /// Without names, there is none until the first row tells how many columns there are.
    draft: Option<Draft>,
    secondary: Vec<Named<'t>>,
    /// The ones of the row that is being read.
    ones: Vec<ColumnId>,
}

impl<'t> Matrix<'t> {
    pub fn declared(
        columns: Option<Place<'t>>,
        secondary: Option<Place<'t>>,
    ) -> Result<Self, ReadError> {
        let secondary = secondary.map_or(Ok(Vec::new()), read_names)?;
        let mut is_secondary = HashSet::new();
        for (column, place) in &secondary {
            if !is_secondary.insert(&**column) {
                return Err(place.fault(BuildError::DuplicateColumn { column }));
            }
        }
        let draft = columns.map(|columns| {
            let mut draft = Draft::new();
            for (name, place) in read_names(columns)? {
                let added = draft.named_column(&name, kind(is_secondary.contains(&*name)));
                added.map_err(|error| place.fault(error))?;
            }
            with_all(&secondary, draft)
        });
        let draft = draft.transpose()?;
        drop(is_secondary);
        Ok(Self {
            draft,
            secondary,
            ones: Vec::new(),
        })
    }

    pub fn read(mut self, rows: &mut Value) -> Result<Problem, ReadError> {
        rows.items("a list of rows of 0 and 1", |row| self.read_row(row))?;
        let draft = self.draft.take();
        Ok(draft.map_or_else(|| self.numbered(0, rows), Ok)?.build())
    }

    fn read_row(&mut self, row: &mut Value) -> Result<(), ReadError> {
        let mut length = 0;
        row.items("a list of 0 and 1", |cell| {
            if length == limits::COLUMNS {
                return Err(cell.fault(BuildError::<String>::TooManyColumns));
            }
            if is_one(cell)? {
                self.ones.push(ColumnId::new(length));
            }
            length += 1;
            Ok(())
        })?;
        let draft = match &mut self.draft {
            Some(draft) => draft,
            None => self.draft.insert(self.numbered(length, row)?),
        };
        let (id, width) = (draft.next_row(), draft.next_column().get());
        if length != width {
            return Err(row.fault(format_args!(
                "row {id} has length {length}, but the matrix has width {width}"
            )));
        }
        let added = draft.row(self.ones.drain(..));
        added.map(drop).map_err(|error| row.fault(error))
    }

    /// A draft with as many columns as `row` has.
    fn numbered(&self, width: u32, row: &Value) -> Result<Draft, ReadError> {
        let numbers = self
            .secondary
            .iter()
            .filter_map(|(name, _)| as_number(name));
        let is_secondary = HashSet::<u32>::from_iter(numbers);
        let mut draft = Draft::new();
        for index in 0..width {
            let added = draft.column(kind(is_secondary.contains(&index)));
            added.map_err(|error| row.fault(error))?;
        }
        with_all(&self.secondary, draft)
    }
}

fn read_names(list: Place) -> Result<Vec<Named>, ReadError> {
    let mut names = Vec::new();
    list.read(|list| {
        list.items("a list of columns", |name| {
            names.push((name.label(LABEL)?.into_text(), name.place()));
            Ok(())
        })
    })?;
    Ok(names)
}

/// The draft, if it has all the `secondary` columns.
fn with_all(secondary: &[Named], draft: Draft) -> Result<Draft, ReadError> {
    let is_missing = |(name, _): &&Named| draft.find_column(name).is_none();
    match secondary.iter().find(is_missing) {
        Some((name, place)) => Err(place.fault(format_args!(
            "the secondary column {name:?} is not a column of the matrix"
        ))),
        None => Ok(draft),
    }
}

fn kind(is_secondary: bool) -> ColumnKind {
    if is_secondary {
        ColumnKind::Secondary
    } else {
        ColumnKind::ONCE
    }
}

#[inline(always)]
fn is_one(cell: &mut Value) -> Result<bool, ReadError> {
    if let Peek::True | Peek::False = cell.peek {
        return cell.skip().map(|_| cell.peek == Peek::True);
    }
    match cell.float(CELL)? {
        number @ (0.0 | 1.0) => Ok(number == 1.0),
        _ => Err(mismatch(cell.place(), CELL)),
    }
}
