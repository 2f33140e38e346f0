//! The builder over ids. Every problem passes through it, so all validation is here.

mod buckets;
mod name_index;
mod number_index;
mod repeats;
mod rows;
mod table;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use super::names::as_number;
use super::{Bounds, BuildError, ColorId, ColumnId, ColumnKind, Problem};
use crate::limits;
use name_index::NameIndex;
use number_index::NumberIndex;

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
    /// The names that it takes are not in `column_index`.
    number_index: NumberIndex,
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
        let columns = &mut self.problem.columns;
        let at = columns.names.push(name);
        columns.extend(1, kind, Some(at));
        let number = as_number(name);
        if !number.is_some_and(|number| self.number_index.insert(number, column)) {
            self.column_index.insert(name, at, column.get());
        }
        let ahead = number.filter(|&number| number > column.get());
        self.taken_numbers.extend(ahead.map(Reverse));
        Ok(column)
    }

    /// The color with this name, which is added if it is new.
    pub fn color(&mut self, name: &str) -> ColorId {
        let names = &mut self.problem.color_names;
        ColorId::new(self.color_index.find(names, name).unwrap_or_else(|| {
            let color = names.push(name);
            self.color_index.insert(name, color, color);
            color
        }))
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        self.problem
    }

    /// A draft that may spend so many bytes to find the names that are numbers without hashing.
    pub(crate) fn with_number_index(bytes: usize) -> Self {
        Self {
            number_index: NumberIndex::within(bytes),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(crate) fn find_column(&self, name: &str) -> Option<ColumnId> {
        match self.column_index.find(&self.problem.columns.names, name) {
            Some(column) => Some(ColumnId::new(column)),
            None => self.find_unhashed(as_number(name)?.into()),
        }
    }

    /// The column that this number names, unless only [`Self::find_column`] can tell.
    #[inline]
    pub(crate) fn find_unhashed(&self, number: u64) -> Option<ColumnId> {
        self.number_index.find(number).or_else(|| {
            let column = ColumnId::new(number.try_into().ok()?);
            let is_unnamed = || !self.problem.columns.run(column).is_named();
            (column < self.next_column() && is_unnamed()).then_some(column)
        })
    }

    /// Whether there are enough names for [`Self::expect_columns`] to pay.
    pub(crate) fn wants_hints(&self) -> bool {
        self.name_count() > table::CACHED_ENTRIES
    }

    pub(crate) fn name_count(&self) -> usize {
        self.problem.columns.names.len()
    }

    /// A hint that columns with these names will soon be looked up or added.
    pub(crate) fn expect_columns<'n>(&self, names: impl Iterator<Item = &'n [u8]>) {
        self.column_index.warm(&self.problem.columns.names, names);
    }

    /// The same hint for names that are numbers.
    pub(crate) fn expect_numbers(&self, numbers: impl Iterator<Item = u64>) {
        for number in numbers {
            black_box(self.number_index.find(number));
        }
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
