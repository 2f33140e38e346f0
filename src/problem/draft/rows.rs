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
