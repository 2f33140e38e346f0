//! A view of one row.

use std::fmt;
use std::ops::Range;

use super::{ABSENT, ColorId, ColumnId, Cost, Problem, RowId};

/// A column as it occurs in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    /// The column that the row covers.
    pub column: ColumnId,
    /// The color that the row gives it. Only a secondary column takes one.
    pub color: Option<ColorId>,
}

impl From<ColumnId> for Entry {
    #[inline]
    fn from(column: ColumnId) -> Self {
        let color = None;
        Self { column, color }
    }
}

impl From<(ColumnId, ColorId)> for Entry {
    #[inline]
    fn from((column, color): (ColumnId, ColorId)) -> Self {
        let color = Some(color);
        Self { column, color }
    }
}

/// One row of a [`Problem`].
#[derive(Clone, Copy)]
pub struct Row<'p> {
    pub(super) problem: &'p Problem,
    pub(super) id: RowId,
}

impl<'p> Row<'p> {
    /// Its number.
    pub fn id(self) -> RowId {
        self.id
    }

    /// The columns that it covers, in the order in which they were given.
    #[inline]
    pub fn columns(self) -> &'p [ColumnId] {
        &self.problem.entry_columns[self.span()]
    }

    /// The same columns, with their colors.
    #[inline]
    pub fn entries(self) -> impl ExactSizeIterator<Item = Entry> + Clone + use<'p> {
        let colors = &self.problem.entry_colors;
        let entries = self.columns().iter().zip(self.span());
        entries.map(|(&column, at)| {
            let color = colors.get(at).filter(|&&color| color != ABSENT);
            let color = color.map(|&color| ColorId::new(color));
            Entry { column, color }
        })
    }

    /// Its name, if it was given one.
    pub fn name(self) -> Option<&'p str> {
        let &position = self.problem.row_name_positions.get(self.id.index())?;
        (position != ABSENT).then(|| self.problem.row_names.get(position))
    }

    /// Its cost, which is zero if it was given none.
    pub fn cost(self) -> Cost {
        let cost = self.problem.costs.get(self.id.index());
        cost.copied().unwrap_or(Cost::ZERO)
    }

    /// Whether it covers a primary column. A row that covers none is never chosen.
    pub fn has_primary(self) -> bool {
        let is_primary = |&column| self.problem.kind(column).is_primary();
        self.columns().iter().any(is_primary)
    }

    #[inline]
    fn span(self) -> Range<usize> {
        let ends = &self.problem.row_ends;
        let start = self.id.index().checked_sub(1).map_or(0, |last| ends[last]);
        start as usize..ends[self.id.index()] as usize
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}: ", self.id)?;
        f.debug_list().entries(self.entries()).finish()
    }
}
