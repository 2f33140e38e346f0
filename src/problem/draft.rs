//! The builder over ids. Every problem passes through it, so all validation is here.

use std::collections::BTreeSet;

use super::name_index::NameIndex;
use super::names::as_number;
use super::repeats::repeated;
use super::{
    ABSENT, Bounds, BuildError, ColorId, ColumnId, ColumnKind, Cost, Entry, Problem, RowId,
};
use crate::limits;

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
    column_index: NameIndex<ColumnId>,
    color_index: NameIndex<ColorId>,
    /// Names that would clash with an unnamed column yet to come, which is named by its number.
    taken_numbers: BTreeSet<u32>,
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
        let ids = first.get()..first.get() + count as u32;
        if let Some(number) = self.taken_numbers.range(ids).next() {
            let column = number.to_string();
            return Err(BuildError::DuplicateColumn { column });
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
        self.taken_numbers.extend(number);
        let columns = &mut self.problem.columns;
        columns.extend(1, kind, Some(columns.names.len() as u32));
        self.column_index.insert(&mut columns.names, name, column);
        Ok(column)
    }

    /// The color with this name, which is added if it is new.
    pub fn color(&mut self, name: &str) -> ColorId {
        let names = &mut self.problem.color_names;
        self.color_index.find(names, name).unwrap_or_else(|| {
            let color = ColorId::new(names.len() as u32);
            self.color_index.insert(names, name, color);
            color
        })
    }

    /// Adds a row of [`ColumnId`]s or of [`Entry`]s.
    pub fn row(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
    ) -> Result<RowId, BuildError> {
        self.try_row(entries)
            .map_err(|error| self.with_names(error))
    }

    /// Names a row. Names need not be unique. A row that this draft does not have is ignored.
    pub fn name_row(&mut self, row: RowId, name: &str) {
        let problem = &mut self.problem;
        problem
            .row_name_positions
            .resize(problem.row_ends.len(), ABSENT);
        if let Some(position) = problem.row_name_positions.get_mut(row.index()) {
            *position = problem.row_names.push(name);
        }
    }

    /// Gives a row a cost. A row that this draft does not have is ignored.
    pub fn set_cost(&mut self, row: RowId, cost: Cost) {
        let problem = &mut self.problem;
        problem.costs.resize(problem.row_ends.len(), Cost::ZERO);
        if let Some(slot) = problem.costs.get_mut(row.index()) {
            *slot = cost;
        }
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        self.problem
    }

    #[inline]
    pub(crate) fn find_column(&self, name: &str) -> Option<ColumnId> {
        let columns = &self.problem.columns;
        self.column_index.find(&columns.names, name).or_else(|| {
            let column = ColumnId::new(as_number(name)?);
            (column < self.next_column() && !columns.run(column).is_named()).then_some(column)
        })
    }

    pub(crate) fn kind_of(&self, name: &str) -> Option<ColumnKind> {
        self.find_column(name)
            .map(|column| self.problem.kind(column))
    }

    #[inline]
    pub(crate) fn next_column(&self) -> ColumnId {
        ColumnId::new(self.problem.columns.len())
    }

    pub(crate) fn next_row(&self) -> RowId {
        RowId::new(self.problem.row_ends.len() as u32)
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

    pub(super) fn try_row(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
    ) -> Result<RowId, BuildError<ColumnId>> {
        let (row, start) = (self.next_row(), self.problem.entry_count());
        let column_end = self.next_column();
        let pushed = entries
            .into_iter()
            .map(Into::into)
            .try_for_each(|Entry { column, color }| {
                match color {
                    _ if self.problem.entry_count() == limits::ENTRIES as usize => {
                        return Err(BuildError::TooManyEntries);
                    }
                    _ if column >= column_end => {
                        return Err(BuildError::UnknownColumn { row, column });
                    }
                    Some(color) => self.try_colored(column, color)?,
                    None => self.push_column(column),
                }
                Ok(())
            });
        pushed.and_then(|()| self.try_end_row()).inspect_err(|_| {
            self.problem.entry_columns.truncate(start);
            self.problem.entry_colors.truncate(start);
        })
    }

    // Readers add a row entry by entry, with no copy between, and give the draft up at an error.

    /// Adds one of this draft's columns to the next row.
    #[inline]
    pub(crate) fn push_column(&mut self, column: ColumnId) {
        self.problem.entry_columns.push(column);
    }

    #[inline]
    pub(crate) fn push_colored(&mut self, column: ColumnId, color: &str) -> Result<(), BuildError> {
        let color = self.color(color);
        self.try_colored(column, color)
            .map_err(|error| self.with_names(error))
    }

    #[inline]
    pub(crate) fn end_row(&mut self) -> Result<RowId, BuildError> {
        self.try_end_row().map_err(|error| self.with_names(error))
    }

    #[inline]
    fn try_colored(
        &mut self,
        column: ColumnId,
        color: ColorId,
    ) -> Result<(), BuildError<ColumnId>> {
        let (row, problem) = (self.next_row(), &mut self.problem);
        if problem.kind(column).is_primary() {
            return Err(BuildError::ColorOnPrimary { row, column });
        }
        if color.index() >= problem.color_count() {
            return Err(BuildError::UnknownColor { row, color });
        }
        problem.entry_colors.resize(problem.entry_count(), ABSENT);
        problem.entry_colors.push(color.get());
        problem.entry_columns.push(column);
        Ok(())
    }

    #[inline]
    fn try_end_row(&mut self) -> Result<RowId, BuildError<ColumnId>> {
        let (row, problem) = (self.next_row(), &mut self.problem);
        let start = problem.row_ends.last().map_or(0, |&end| end as usize);
        if row.get() == limits::ROWS {
            return Err(BuildError::TooManyRows);
        }
        if problem.entry_count() > limits::ENTRIES as usize {
            return Err(BuildError::TooManyEntries);
        }
        if let Some(column) = repeated(&problem.entry_columns[start..]) {
            return Err(BuildError::RepeatedColumn { row, column });
        }
        problem.row_ends.push(problem.entry_count() as u32);
        Ok(row)
    }

    #[cold]
    fn with_names(&self, error: BuildError<ColumnId>) -> BuildError {
        error.relabel(|column| match column < self.next_column() {
            true => self.problem.column_name(column).into_owned(),
            false => column.to_string(),
        })
    }
}
