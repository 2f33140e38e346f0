//! `matrix`: rows of zeros and ones.

use hashbrown::HashSet;
use serde::de::{Error, SeqAccess, Unexpected, Visitor};

use super::syntax::{Any, Name, expecting};
use crate::problem::as_number;
use crate::{BuildError, ColumnId, ColumnKind, Draft, Problem, limits};

pub struct Matrix<'t> {
    names: Option<Vec<Name<'t>>>,
    secondary: Vec<Name<'t>>,
}

impl<'t> Matrix<'t> {
    pub fn new(names: Option<Vec<Name<'t>>>, secondary: Vec<Name<'t>>) -> Self {
        Self { names, secondary }
    }

    /// A draft with the named columns or, if there are no names, with `width` numbered ones.
    fn declare<E: Error>(&self, width: usize) -> Result<Draft, E> {
        let mut secondary = HashSet::new();
        if let Some(Name(column)) = self
            .secondary
            .iter()
            .find(|name| !secondary.insert(&*name.0))
        {
            return Err(E::custom(BuildError::DuplicateColumn { column }));
        }
        let kind = |is_secondary| {
            if is_secondary {
                ColumnKind::Secondary
            } else {
                ColumnKind::ONCE
            }
        };
        let mut draft = Draft::new();
        if let Some(names) = &self.names {
            for Name(name) in names {
                draft
                    .named_column(name, kind(secondary.contains(&**name)))
                    .map_err(E::custom)?;
            }
        } else {
            let indices =
                HashSet::<u32>::from_iter(secondary.iter().copied().filter_map(as_number));
            for index in 0..width as u32 {
                draft
                    .column(kind(indices.contains(&index)))
                    .map_err(E::custom)?;
            }
        }
        match self
            .secondary
            .iter()
            .find(|name| draft.find_column(&name.0).is_none())
        {
            Some(Name(name)) => Err(E::custom(format_args!(
                "the secondary column {name:?} is not a column of the matrix"
            ))),
            None => Ok(draft),
        }
    }
}

impl<'t> Visitor<'t> for Matrix<'t> {
    type Value = Problem;

    expecting!("a list of rows of 0 and 1");

    fn visit_seq<A: SeqAccess<'t>>(self, mut seq: A) -> Result<Problem, A::Error> {
        let mut filler = Filler {
            matrix: &self,
            draft: None,
            ones: Vec::new(),
        };
        while seq.next_element_seed(Any(&mut filler))?.is_some() {}
        Ok(filler.draft.map_or_else(|| self.declare(0), Ok)?.build())
    }
}

/// Adds one row after another. The first tells how many columns there are.
struct Filler<'m, 't> {
    matrix: &'m Matrix<'t>,
    draft: Option<Draft>,
    ones: Vec<ColumnId>,
}

impl<'t> Visitor<'t> for &mut Filler<'_, 't> {
    type Value = ();

    expecting!("a list of 0 and 1");

    fn visit_seq<A: SeqAccess<'t>>(self, mut seq: A) -> Result<(), A::Error> {
        let mut width = 0;
        while let Some(is_one) = seq.next_element_seed(Any(Cell))? {
            if width == limits::COLUMNS {
                return Err(Error::custom(BuildError::<String>::TooManyColumns));
            }
            if is_one {
                self.ones.push(ColumnId::new(width));
            }
            width += 1;
        }
        let draft = match &mut self.draft {
            Some(draft) => draft,
            none => none.insert(self.matrix.declare(width as usize)?),
        };
        let (row, columns) = (draft.next_row(), draft.next_column().get());
        if width != columns {
            return Err(Error::custom(format_args!(
                "row {row} has length {width}, but the matrix has width {columns}"
            )));
        }
        draft
            .row(self.ones.drain(..))
            .map(drop)
            .map_err(Error::custom)
    }
}

struct Cell;

impl Visitor<'_> for Cell {
    type Value = bool;

    expecting!("0, 1, true or false");

    #[inline]
    fn visit_bool<E>(self, cell: bool) -> Result<bool, E> {
        Ok(cell)
    }

    #[inline]
    fn visit_u64<E: Error>(self, cell: u64) -> Result<bool, E> {
        match cell {
            0 | 1 => Ok(cell == 1),
            _ => Err(E::invalid_value(Unexpected::Unsigned(cell), &self)),
        }
    }

    #[inline]
    fn visit_f64<E: Error>(self, cell: f64) -> Result<bool, E> {
        match cell {
            0.0 | 1.0 => Ok(cell == 1.0),
            _ => Err(E::invalid_value(Unexpected::Float(cell), &self)),
        }
    }
}
