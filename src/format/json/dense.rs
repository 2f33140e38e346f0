//! `matrix`: rows of zeros and ones.

use std::marker::PhantomData;

use hashbrown::HashSet;
use serde::de::{Error, SeqAccess, Unexpected, Visitor};

use super::syntax::{Any, Name, Source, expecting};
use crate::problem::as_number;
use crate::{BuildError, ColumnId, ColumnKind, Draft, Problem, ReadError, limits};

#[derive(Default)]
pub struct Matrix<'t> {
    /// Without names, there is none until the first row tells how many columns there are.
    draft: Option<Draft>,
    secondary: Vec<Name<'t>>,
    /// The ones of the row that is being read.
    ones: Vec<ColumnId>,
}

impl<'t> Matrix<'t> {
    pub fn declared(
        source: Source<'t>,
        columns: Option<&'t str>,
        secondary: Option<&'t str>,
    ) -> Result<Self, ReadError> {
        let mut matrix = Self::default();
        let mut is_secondary = HashSet::new();
        if let Some(text) = secondary {
            matrix.secondary = source.parse(text, PhantomData)?;
            if let Some(Name(column)) = matrix
                .secondary
                .iter()
                .find(|name| !is_secondary.insert(&*name.0))
            {
                return Err(source.error(text, BuildError::DuplicateColumn { column }));
            }
        }
        if let Some(text) = columns {
            let mut draft = Draft::new();
            for Name(name) in source.parse(text, PhantomData::<Vec<_>>)? {
                let added = draft.named_column(&name, kind(is_secondary.contains(&*name)));
                added.map_err(|error| source.error(text, error))?;
            }
            let checked = matrix.check_secondary(&draft);
            checked.map_err(|cause| source.error(secondary.unwrap_or(text), cause))?;
            matrix.draft = Some(draft);
        }
        drop(is_secondary);
        Ok(matrix)
    }

    fn numbered<E: Error>(&self, width: u32) -> Result<Draft, E> {
        let numbers = self.secondary.iter().filter_map(|name| as_number(&name.0));
        let is_secondary = HashSet::<u32>::from_iter(numbers);
        let mut draft = Draft::new();
        for index in 0..width {
            draft
                .column(kind(is_secondary.contains(&index)))
                .map_err(E::custom)?;
        }
        self.check_secondary(&draft).map_err(E::custom)?;
        Ok(draft)
    }

    fn check_secondary(&self, draft: &Draft) -> Result<(), String> {
        match self
            .secondary
            .iter()
            .find(|name| draft.find_column(&name.0).is_none())
        {
            Some(Name(name)) => Err(format!(
                "the secondary column {name:?} is not a column of the matrix"
            )),
            None => Ok(()),
        }
    }
}

fn kind(is_secondary: bool) -> ColumnKind {
    if is_secondary {
        ColumnKind::Secondary
    } else {
        ColumnKind::ONCE
    }
}

impl<'t> Visitor<'t> for Matrix<'t> {
    type Value = Problem;

    expecting!("a list of rows of 0 and 1");

    fn visit_seq<A: SeqAccess<'t>>(mut self, mut seq: A) -> Result<Problem, A::Error> {
        while seq.next_element_seed(Any(OneRow(&mut self)))?.is_some() {}
        Ok(self
            .draft
            .take()
            .map_or_else(|| self.numbered(0), Ok)?
            .build())
    }
}

struct OneRow<'m, 't>(&'m mut Matrix<'t>);

impl<'t> Visitor<'t> for OneRow<'_, 't> {
    type Value = ();

    expecting!("a list of 0 and 1");

    fn visit_seq<A: SeqAccess<'t>>(self, mut seq: A) -> Result<(), A::Error> {
        let Self(matrix) = self;
        let mut length = 0;
        while let Some(is_one) = seq.next_element_seed(Any(Cell))? {
            if length == limits::COLUMNS {
                return Err(Error::custom(BuildError::<String>::TooManyColumns));
            }
            if is_one {
                matrix.ones.push(ColumnId::new(length));
            }
            length += 1;
        }
        let draft = match &mut matrix.draft {
            Some(draft) => draft,
            None => matrix.draft.insert(matrix.numbered(length)?),
        };
        let (row, width) = (draft.next_row(), draft.next_column().get());
        if length != width {
            return Err(Error::custom(format_args!(
                "row {row} has length {length}, but the matrix has width {width}"
            )));
        }
        draft
            .row(matrix.ones.drain(..))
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
