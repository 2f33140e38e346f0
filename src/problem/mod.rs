//! The matrix: how it is built, stored and checked. Nothing here searches.

mod builder;
mod check;
mod columns;
mod cost;
mod draft;
mod error;
mod ids;
mod names;
mod obstacle;
mod row;
mod summary;

use std::borrow::Cow;
use std::hash::Hash;

pub use builder::{Builder, RowBuilder};
pub use check::Violation;
pub use columns::{Bounds, ColumnKind};
pub use cost::{Cost, ParseCostError};
pub use draft::Draft;
pub use error::BuildError;
pub use ids::{ColorId, ColumnId, RowId};
pub use obstacle::Obstacle;
pub use row::{Entry, Row};
pub use summary::Summary;

use columns::{Columns, Run};
use names::Names;
pub(crate) use names::as_number;

/// Stands for no color or no name in a vector of `u32`.
const ABSENT: u32 = u32::MAX;

/// An exact-cover problem: a matrix of rows and columns, whose solutions are sets of rows.
///
/// It never changes once it is built, so many threads can solve it at once. As with a slice, it is
/// a panic to look up an id that the problem does not have.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    columns: Columns,
    row_ends: Vec<u32>,
    entry_columns: Vec<ColumnId>,
    // These three may stop short, and so are empty when the feature is unused.
    entry_colors: Vec<u32>,
    row_name_positions: Vec<u32>,
    costs: Vec<Cost>,
    row_names: Names,
    color_names: Names,
    pub(crate) prepared: crate::solver::Prepared,
}

impl Problem {
    /// Starts a problem whose columns are labelled by values of type `L`.
    pub fn builder<L: Hash + Eq>() -> Builder<L> {
        Builder::default()
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.row_ends.len()
    }

    /// The number of columns, primary and secondary.
    pub fn column_count(&self) -> usize {
        self.columns.len() as usize
    }

    /// The number of columns that every solution covers: the primary ones with a `min` above 0.
    pub(crate) fn required_column_count(&self) -> usize {
        self.count_columns(|kind| kind.need() > 0)
    }

    /// The sum of the lengths of the rows.
    pub fn entry_count(&self) -> usize {
        self.entry_columns.len()
    }

    /// The number of colors.
    pub fn color_count(&self) -> usize {
        self.color_names.len()
    }

    /// Whether any row was given a cost.
    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// Whether any row was given a name.
    pub fn has_row_names(&self) -> bool {
        self.row_names.len() > 0
    }

    /// One row.
    #[inline]
    pub fn row(&self, id: RowId) -> Row<'_> {
        Row { problem: self, id }
    }

    /// Every row, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        (0..self.row_count() as u32).map(|id| self.row(RowId::new(id)))
    }

    /// The rows with this name. It reads every name, since they need not be unique.
    pub fn rows_named(&self, name: &str) -> impl Iterator<Item = RowId> {
        let named = self.rows().filter(move |row| row.name() == Some(name));
        named.map(Row::id)
    }

    /// Every column with its kind, in order.
    pub fn columns(&self) -> impl Iterator<Item = (ColumnId, ColumnKind)> {
        let runs = self.runs().iter();
        runs.flat_map(|run| run.columns().map(|column| (column, run.kind)))
    }

    /// What a column asks of a solution.
    #[inline]
    pub fn kind(&self, column: ColumnId) -> ColumnKind {
        self.columns.run(column).kind
    }

    /// A column's name, which is its number if it was given none.
    pub fn column_name(&self, column: ColumnId) -> Cow<'_, str> {
        let name = self.given_name(column);
        name.map_or_else(|| column.to_string().into(), Cow::from)
    }

    /// A color's name.
    pub fn color_name(&self, color: ColorId) -> &str {
        self.color_names.get(color.get())
    }

    /// The total cost of these rows, or `None` if it is too large for a [`Cost`].
    pub fn cost(&self, rows: &[RowId]) -> Option<Cost> {
        let mut costs = rows.iter().map(|&row| self.row(row).cost());
        costs.try_fold(Cost::ZERO, Cost::checked_add)
    }

    pub(crate) fn given_name(&self, column: ColumnId) -> Option<&str> {
        self.columns.name(column)
    }

    /// The first row that has the name of an earlier one, if every row was named in turn.
    pub(crate) fn repeated_row_name(&self) -> Option<RowId> {
        self.row_names.first_repeat().map(RowId::new)
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.columns.runs
    }

    /// The columns with a `min` above 0, and that `min`.
    fn required_columns(&self) -> impl Iterator<Item = (ColumnId, u32)> {
        let runs = self.runs().iter().filter(|run| run.kind.need() > 0);
        runs.flat_map(|run| run.columns().map(|column| (column, run.kind.need())))
    }

    fn count_columns(&self, wanted: impl Fn(ColumnKind) -> bool) -> usize {
        let runs = self.runs().iter().filter(|run| wanted(run.kind));
        runs.map(|run| run.ids.len()).sum()
    }
}
