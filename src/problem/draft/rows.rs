//! Adds rows to a draft.

use super::Draft;
use super::repeats::repeated;
use crate::problem::ABSENT;
use crate::{BuildError, ColorId, ColumnId, Cost, Entry, RowId, limits};

impl Draft {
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

    pub(crate) fn next_row(&self) -> RowId {
        RowId::new(self.problem.row_ends.len() as u32)
    }

    pub(in crate::problem) fn try_row(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
    ) -> Result<RowId, BuildError<ColumnId>> {
        let (row, start) = (self.next_row(), self.problem.entry_count());
        let column_end = self.next_column();
        let pushed = entries
            .into_iter()
            .map(Into::into)
            .try_for_each(|Entry { column, color }| {
                if self.problem.entry_count() == limits::ENTRIES as usize {
                    return Err(BuildError::TooManyEntries);
                }
                if column >= column_end {
                    return Err(BuildError::UnknownColumn { row, column });
                }
                let at = self.push_column(column);
                color.map_or(Ok(()), |color| self.try_color_entry(at, color))
            });
        pushed.and_then(|()| self.try_end_row()).inspect_err(|_| {
            self.problem.entry_columns.truncate(start);
            self.problem.entry_colors.truncate(start);
        })
    }

    // Readers add a row entry by entry, with no copy between, and give the draft up at an error.

    /// Adds an entry to the next row, and returns its position among all entries.
    #[inline]
    pub(crate) fn push_column(&mut self, column: ColumnId) -> usize {
        let at = self.entry_count();
        self.problem.entry_columns.push(column);
        at
    }

    #[inline]
    pub(crate) fn replace_column(&mut self, at: usize, column: ColumnId) {
        self.problem.entry_columns[at] = column;
    }

    #[inline]
    pub(crate) fn entry_count(&self) -> usize {
        self.problem.entry_count()
    }

    /// Entries must be colored in their order.
    #[inline]
    pub(crate) fn color_entry(&mut self, at: usize, color: ColorId) -> Result<(), BuildError> {
        self.try_color_entry(at, color)
            .map_err(|error| self.with_names(error))
    }

    #[inline]
    pub(crate) fn end_row(&mut self) -> Result<RowId, BuildError> {
        self.try_end_row().map_err(|error| self.with_names(error))
    }

    /// Ends a row whose columns may yet be replaced. [`Self::check_row`] must follow.
    #[inline]
    pub(crate) fn end_unchecked_row<L>(&mut self) -> Result<RowId, BuildError<L>> {
        let (row, end) = (self.next_row(), self.entry_count());
        if row.get() == limits::ROWS {
            return Err(BuildError::TooManyRows);
        }
        if end > limits::ENTRIES as usize {
            return Err(BuildError::TooManyEntries);
        }
        self.problem.row_ends.push(end as u32);
        Ok(row)
    }

    #[inline]
    pub(crate) fn check_row(&self, row: RowId) -> Result<(), BuildError> {
        self.try_check_row(row)
            .map_err(|error| self.with_names(error))
    }

    #[inline]
    fn try_color_entry(&mut self, at: usize, color: ColorId) -> Result<(), BuildError<ColumnId>> {
        let (row, problem) = (self.next_row(), &mut self.problem);
        let column = problem.entry_columns[at];
        if problem.kind(column).is_primary() {
            return Err(BuildError::ColorOnPrimary { row, column });
        }
        if color.index() >= problem.color_count() {
            return Err(BuildError::UnknownColor { row, color });
        }
        problem.entry_colors.resize(at, ABSENT);
        problem.entry_colors.push(color.get());
        Ok(())
    }

    #[inline]
    fn try_end_row(&mut self) -> Result<RowId, BuildError<ColumnId>> {
        let row = self.end_unchecked_row()?;
        self.try_check_row(row)
            .inspect_err(|_| self.problem.row_ends.truncate(row.index()))?;
        Ok(row)
    }

    #[inline]
    fn try_check_row(&self, row: RowId) -> Result<(), BuildError<ColumnId>> {
        match repeated(self.problem.row(row).columns()) {
            Some(column) => Err(BuildError::RepeatedColumn { row, column }),
            None => Ok(()),
        }
    }

    #[cold]
    fn with_names(&self, error: BuildError<ColumnId>) -> BuildError {
        error.relabel(|column| match column < self.next_column() {
            true => self.problem.column_name(column).into_owned(),
            false => column.to_string(),
        })
    }
}
