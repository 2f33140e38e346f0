//! The builder over ids. Every problem passes through it, so all validation is here.

mod buckets;
mod name_index;
mod repeats;
mod rows;
mod table;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::names::as_number;
use super::{Bounds, BuildError, ColorId, ColumnId, ColumnKind, Problem};
use crate::limits;
use name_index::NameIndex;

/// Builds a [`Problem`] from ids, with no hashing: the fast way for a program that can compute its
/// column numbers. [`Problem::builder`] is more convenient otherwise.
///
/// A call that fails leaves the draft as it was.
///
/// ```
/// use pavane::{ColumnKind, Draft, Entry};
///
/// let mut draft = Draft::new();
/// let task = draft.column(ColumnKind::ONCE)?;
/// let room = draft.named_column("room", ColumnKind::Secondary)?;
/// let quiet = draft.color("quiet");
/// let row = draft.row([Entry::from(task), Entry::from((room, quiet))])?;
/// assert!(draft.build().check(&[row]).is_ok());
/// # Ok::<(), pavane::BuildError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Draft {
    problem: Problem,
    column_index: NameIndex,
    color_index: NameIndex,
    /// Names that would clash with an unnamed column yet to come, which is named by its number.
    taken_numbers: BinaryHeap<Reverse<u32>>,
}

impl Draft {
    /// A draft with no columns and no rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a column that is named by its number.
    pub fn column(&mut self, kind: ColumnKind) -> Result<ColumnId, BuildError> {
        self.columns(1, kind)
    }

    /// Adds `count` columns that are named by their numbers, and returns the first.
    pub fn columns(&mut self, count: usize, kind: ColumnKind) -> Result<ColumnId, BuildError> {
        let first = self.next_column();
        self.admit(count, kind, || first.to_string())?;
        while let Some(&Reverse(number)) = self.taken_numbers.peek()
            && number < first.get() + count as u32
        {
            if number >= first.get() {
                let column = number.to_string();
                return Err(BuildError::DuplicateColumn { column });
            }
            self.taken_numbers.pop();
        }
        self.problem.columns.extend(count as u32, kind, None);
        Ok(first)
    }

    /// Adds a column with a name that no other column has.
    pub fn named_column(&mut self, name: &str, kind: ColumnKind) -> Result<ColumnId, BuildError> {
        let column = self.next_column();
        self.admit(1, kind, || name.to_owned())?;
        if self.find_column(name).is_some() {
            let column = name.to_owned();
            return Err(BuildError::DuplicateColumn { column });
        }
        let number = as_number(name).filter(|&number| number > column.get());
        self.taken_numbers.extend(number.map(Reverse));
        let columns = &mut self.problem.columns;
        columns.extend(1, kind, Some(columns.names.len() as u32));
        self.column_index
            .insert(&mut columns.names, name, column.get());
        Ok(column)
    }

    /// The color with this name, which is added if it is new.
    pub fn color(&mut self, name: &str) -> ColorId {
        let names = &mut self.problem.color_names;
        ColorId::new(self.color_index.find(names, name).unwrap_or_else(|| {
            let color = names.len() as u32;
            self.color_index.insert(names, name, color);
            color
        }))
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        self.problem
    }

    #[inline]
    pub(crate) fn find_column(&self, name: &str) -> Option<ColumnId> {
        let columns = &self.problem.columns;
        let named = self.column_index.find(&columns.names, name);
        named.map(ColumnId::new).or_else(|| {
            let column = ColumnId::new(as_number(name)?);
            (column < self.next_column() && !columns.run(column).is_named()).then_some(column)
        })
    }

    /// Whether there are enough names for [`Self::expect_columns`] to pay.
    pub(crate) fn wants_hints(&self) -> bool {
        self.problem.columns.names.len() > table::CACHED_ENTRIES
    }

    /// A hint that columns with these names will soon be looked up or added.
    pub(crate) fn expect_columns<'n>(&self, names: impl ExactSizeIterator<Item = &'n [u8]>) {
        self.column_index.warm(&self.problem.columns.names, names);
    }

    pub(crate) fn kind_of(&self, name: &str) -> Option<ColumnKind> {
        self.find_column(name)
            .map(|column| self.problem.kind(column))
    }

    #[inline]
    pub(crate) fn next_column(&self) -> ColumnId {
        ColumnId::new(self.problem.columns.len())
    }

    fn admit(
        &self,
        count: usize,
        kind: ColumnKind,
        name: impl FnOnce() -> String,
    ) -> Result<(), BuildError> {
        match kind {
            ColumnKind::Primary(Bounds {
                min,
                max: Some(max),
            }) if min > max => {
                let column = name();
                Err(BuildError::EmptyBounds { column, min, max })
            }
            _ if count > (limits::COLUMNS - self.next_column().get()) as usize => {
                Err(BuildError::TooManyColumns)
            }
            _ => Ok(()),
        }
    }
}
