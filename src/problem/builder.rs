//! The builder over the caller's own labels.

use std::fmt::Display;
use std::hash::Hash;
use std::mem;
use std::ops::{Bound, RangeBounds};

use hashbrown::HashMap;

use super::{
    Bounds, BuildError, ColorId, ColumnId, ColumnKind, Cost, Draft, Entry, Problem, RowId,
};

/// Builds a [`Problem`] whose columns are labelled by values of any type that can be hashed.
///
/// Declare columns before the rows that use them. The first mistake is kept and returned by
/// [`build`](Self::build), so nothing else needs a `?`.
///
/// ```
/// use pavane::Problem;
///
/// let mut builder = Problem::builder();
/// builder.primary(["talk", "demo"]).bounded(["helper"], 0..=2).secondary(["hall"]);
/// let talk = builder.row(["talk"]).color("hall", "seated").id();
/// let demo = builder.row(["demo", "helper"]).color("hall", "seated").name("late").cost(3).id();
/// let problem = builder.build()?;
/// assert!(problem.check(&[talk, demo]).is_ok());
/// # Ok::<(), pavane::BuildError<&str>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder<L> {
    draft: Draft,
    columns: HashMap<L, ColumnId>,
    name_of: Option<fn(&L) -> String>,
    /// The newest row, which may still gain colors, a name and a cost.
    open: Option<OpenRow>,
    entries: Vec<Entry>,
    error: Option<BuildError<L>>,
}

#[derive(Clone, Debug, Default)]
struct OpenRow {
    name: Option<String>,
    cost: Option<Cost>,
}

impl<L> Default for Builder<L> {
    fn default() -> Self {
        Self {
            draft: Draft::new(),
            columns: HashMap::new(),
            name_of: None,
            open: None,
            entries: Vec::new(),
            error: None,
        }
    }
}

impl<L: Hash + Eq> Builder<L> {
    /// Names the columns declared from now on after their labels, for files and messages.
    /// Otherwise they are named by their numbers.
    pub fn name_columns(&mut self) -> &mut Self
    where
        L: Display,
    {
        self.name_of = Some(L::to_string);
        self
    }

    /// Declares columns that must be covered exactly once.
    pub fn primary(&mut self, labels: impl IntoIterator<Item = L>) -> &mut Self {
        self.declare(labels, ColumnKind::ONCE)
    }

    /// Declares primary columns that must each be covered a number of times in the range, such as
    /// `2..=2`, `..=3` or `1..`.
    pub fn bounded(
        &mut self,
        labels: impl IntoIterator<Item = L>,
        times: impl RangeBounds<u32>,
    ) -> &mut Self {
        self.declare(labels, ColumnKind::Primary(bounds(times)))
    }

    /// Declares columns that may be covered once, or many times with one color.
    pub fn secondary(&mut self, labels: impl IntoIterator<Item = L>) -> &mut Self {
        self.declare(labels, ColumnKind::Secondary)
    }

    /// Adds a row that covers these columns.
    pub fn row(&mut self, labels: impl IntoIterator<Item = L>) -> RowBuilder<'_, L> {
        self.close_row();
        self.open = Some(OpenRow::default());
        for label in labels {
            self.push_entry(label, None);
        }
        RowBuilder(self)
    }

    /// Adds several plain rows.
    pub fn rows(
        &mut self,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = L>>,
    ) -> &mut Self {
        for labels in rows {
            self.row(labels);
        }
        self
    }

    /// The finished problem, or the first mistake. The builder is empty afterwards.
    pub fn build(&mut self) -> Result<Problem, BuildError<L>> {
        self.close_row();
        let Self { draft, error, .. } = mem::take(self);
        error.map_or_else(|| Ok(draft.build()), Err)
    }

    fn declare(&mut self, labels: impl IntoIterator<Item = L>, kind: ColumnKind) -> &mut Self {
        self.close_row();
        let mut labels = labels.into_iter();
        while let (None, Some(label)) = (&self.error, labels.next()) {
            let declared = match self.name_of {
                _ if self.columns.contains_key(&label) => Err(BuildError::DuplicateColumn {
                    column: String::new(),
                }),
                Some(name_of) => self.draft.named_column(&name_of(&label), kind),
                None => self.draft.column(kind),
            };
            match declared {
                Ok(column) => drop(self.columns.insert(label, column)),
                Err(error) => self.error = Some(error.relabel(|_| label)),
            }
        }
        self
    }

    fn push_entry(&mut self, label: L, color: Option<ColorId>) {
        if let Some(&column) = self.columns.get(&label) {
            self.entries.push(Entry { column, color });
        } else {
            let (row, column) = (self.draft.next_row(), label);
            self.error
                .get_or_insert(BuildError::UnknownColumn { row, column });
        }
    }

    fn close_row(&mut self) {
        let entries = self.entries.drain(..);
        let (Some(OpenRow { name, cost }), None) = (self.open.take(), &self.error) else {
            return;
        };
        match self.draft.try_row(entries) {
            Ok(row) => {
                name.inspect(|name| self.draft.name_row(row, name));
                cost.inspect(|&cost| self.draft.set_cost(row, cost));
            }
            Err(error) => {
                let label_of = |column| {
                    let found = self.columns.drain().find(|&(_, id)| id == column);
                    found.expect("entries come from declared labels").0
                };
                self.error = Some(error.relabel(label_of));
            }
        }
    }
}

/// The row that [`Builder::row`] has just added.
#[derive(Debug)]
pub struct RowBuilder<'b, L>(&'b mut Builder<L>);

impl<L: Hash + Eq> RowBuilder<'_, L> {
    /// Also covers this secondary column, with a color. Colors are compared as text.
    pub fn color(self, column: L, color: impl Display) -> Self {
        let color = self.0.draft.color(&color.to_string());
        self.0.push_entry(column, Some(color));
        self
    }

    /// Names the row.
    pub fn name(self, name: impl Display) -> Self {
        self.0.open.get_or_insert_default().name = Some(name.to_string());
        self
    }

    /// Gives the row a cost.
    pub fn cost(self, cost: impl Into<Cost>) -> Self {
        self.0.open.get_or_insert_default().cost = Some(cost.into());
        self
    }

    /// The row's number, by which solutions refer to it.
    pub fn id(self) -> RowId {
        self.0.draft.next_row()
    }
}

fn bounds(times: impl RangeBounds<u32>) -> Bounds {
    let min = match times.start_bound() {
        Bound::Included(&min) => min,
        Bound::Excluded(&below) => below.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let (min, max) = match times.end_bound() {
        Bound::Included(&max) => (min, Some(max)),
        // `..0` is empty, and must not pass for `..=0`.
        Bound::Excluded(0) => (min.max(1), Some(0)),
        Bound::Excluded(&above) => (min, Some(above - 1)),
        Bound::Unbounded => (min, None),
    };
    Bounds { min, max }
}
