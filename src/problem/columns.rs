//! Columns, stored as runs of one kind so that their number alone costs no memory.

use std::ops::Range;

use super::ColumnId;
use super::names::Names;

/// How many rows of a solution may cover a primary column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounds {
    /// The fewest rows.
    pub min: u32,
    /// The most rows, or `None` for any number.
    pub max: Option<u32>,
}

impl Bounds {
    /// Exactly one row, as in plain exact cover.
    pub const ONCE: Self = Self {
        min: 1,
        max: Some(1),
    };
}

/// What a column asks of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ColumnKind {
    /// The number of rows that cover it lies within the bounds.
    Primary(Bounds),
    /// At most one row covers it, or any number that all give it the same color.
    Secondary,
}

impl ColumnKind {
    /// A primary column that is covered exactly once.
    pub const ONCE: Self = Self::Primary(Bounds::ONCE);

    /// Whether the column is primary.
    pub const fn is_primary(self) -> bool {
        matches!(self, Self::Primary(_))
    }

    /// The fewest rows that must cover the column.
    pub(crate) const fn need(self) -> u32 {
        match self {
            Self::Primary(bounds) => bounds.min,
            Self::Secondary => 0,
        }
    }
}

/// Consecutive columns of one kind that are all named or all unnamed.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub ids: Range<u32>,
    pub kind: ColumnKind,
    first_name: Option<u32>,
}

impl Run {
    pub fn columns(&self) -> impl Iterator<Item = ColumnId> + use<> {
        self.ids.clone().map(ColumnId::new)
    }

    pub fn is_named(&self) -> bool {
        self.first_name.is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    pub runs: Vec<Run>,
    pub names: Names,
}

impl Columns {
    #[inline]
    pub fn len(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.ids.end)
    }

    /// Appends `count` columns, whose names, if they have any, start at position `first_name`.
    pub fn extend(&mut self, count: u32, kind: ColumnKind, first_name: Option<u32>) {
        let ids = self.len()..self.len() + count;
        match self.runs.last_mut() {
            Some(run) if run.kind == kind && run.is_named() == first_name.is_some() => {
                run.ids.end = ids.end;
            }
            _ if ids.is_empty() => {}
            _ => self.runs.push(Run {
                ids,
                kind,
                first_name,
            }),
        }
    }

    #[inline]
    pub fn run(&self, column: ColumnId) -> &Run {
        &self.runs[self.runs.partition_point(|run| run.ids.end <= column.get())]
    }

    pub fn name(&self, column: ColumnId) -> Option<&str> {
        let run = self.run(column);
        let position = run.first_name? + (column.get() - run.ids.start);
        Some(self.names.get(position))
    }
}
