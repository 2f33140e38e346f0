//! How a subproblem is stored and narrowed. The driver in `search` decides what to try.

pub(crate) mod bits;
mod block;
mod columns;
mod forced;
mod lineage;
pub(crate) mod links;
mod matrix;
mod residual;
mod sieve;
mod swarm;

pub(crate) use columns::RowsByColumn;
pub(crate) use forced::take_forced;
pub(crate) use lineage::{Lineage, Screen};
pub(crate) use matrix::Matrix;
pub(crate) use residual::{Quota, Residual};
pub(crate) use sieve::{Conveyor, Key, Sieve, Stages, State, Way};
pub(crate) use swarm::Swarm;

use crate::RowId;

/// A row as an engine numbers it. It holds in the state that gave it, and after a restore to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row(u32);

/// A column as an engine numbers it, for as long as a [`Row`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column(u32);

/// A saved state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark(u32);

/// What the engines write as they go.
#[derive(Default)]
// Side by side, the counters would be updated as one vector, which stalls after a store to one.
#[repr(C)]
pub(crate) struct Log {
    /// Effort in modelled processor cycles. Adaptive choices read this and never the clock.
    pub work: u64,
    /// The rows of the partial solution, forced ones included.
    pub taken: Vec<RowId>,
    /// Partial solutions that were examined.
    pub nodes: u64,
    /// The part of the work that went on searching subtrees again, to compare two ways.
    pub rehearsed: u64,
}

impl Log {
    #[inline(always)]
    pub fn useful_work(&self) -> u64 {
        self.work - self.rehearsed
    }
}

/// The terms on which a whole subtree is searched at once.
pub(crate) struct Batch<'a> {
    pub log: &'a mut Log,
    /// The work at which to give up.
    pub until: u64,
    /// Where the solutions go, if they are to be visited.
    pub lineage: Option<&'a mut Lineage>,
    /// The work that went on setting up and on empty places, which a larger subtree would not add
    /// to. It is outside the budget.
    pub idle: u64,
}

impl<'a> Batch<'a> {
    pub fn new(log: &'a mut Log, budget: u64, lineage: Option<&'a mut Lineage>) -> Self {
        Self {
            until: log.work.saturating_add(budget),
            log,
            lineage,
            idle: 0,
        }
    }
}

/// A column that needs rows and has more than it needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub column: Column,
    /// How many of its rows can be the first one taken: live rows - need + 1.
    pub degree: u32,
}

/// What a look over the columns found.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scan {
    /// A column cannot get the rows that it needs.
    Dead,
    /// Rows were forced in or out. Scan again.
    Forced,
    /// No column needs a row and no row is live.
    Solved,
    /// No column needs a row, but this row may still join.
    Optional(Row),
    /// The earliest column of least degree.
    Open(Choice),
}

/// A subproblem that can be narrowed and put back.
pub(crate) trait Subproblem {
    fn save(&mut self) -> Mark;
    /// Returns to `mark`, which is used up, along with every later one.
    fn restore(&mut self, mark: Mark);
    /// Adds a live row to the solution, and removes the rows that it excludes.
    fn take(&mut self, row: Row, log: &mut Log);
    /// Removes a live row.
    fn leave(&mut self, row: Row, log: &mut Log);
    fn scan(&mut self, log: &mut Log) -> Scan;

    /// Promises that rows of `column` will only be left until one of them is taken.
    fn focus(&mut self, _column: Column, _log: &mut Log) {}
    /// Whether `column` is known to have room for only one more row.
    fn is_exclusive(&self, column: Column) -> bool;
    fn first_row(&self, column: Column) -> Row;
    fn rows(&self, column: Column, each: impl FnMut(Row));
    /// The spare rows in the open columns of `row`, as of the last scan.
    fn competition(&self, row: Row) -> u64;

    fn id(&self, row: Row) -> RowId;
    /// The row with this id, if it is live.
    fn find(&self, id: RowId) -> Option<Row>;
    fn residual(&self, residual: &mut Residual);
    /// The numbers of live rows and of columns that need a row, or near enough to plan by.
    fn size(&self) -> (usize, usize);

    /// Whether the engine has the tactics below. The defaults decline them.
    const HAS_TACTICS: bool = false;

    /// A measure of the subproblem that is quicker than [`Self::size`].
    fn bulk(&self) -> u32 {
        0
    }

    /// Removes rows that would starve a column, and says whether anything changed.
    fn prune(&mut self, _log: &mut Log) -> bool {
        false
    }

    /// Moves to narrower storage if that pays over `expected` work. If so, scan again.
    fn repack(&mut self, _expected: u64, _log: &mut Log) -> bool {
        false
    }

    /// Whether this matrix suits a flood or a swarm, as it does if it has no bounds.
    fn can_flood(&self) -> bool {
        false
    }

    /// Reaches and counts every solution from here, unless the table is too wide or the work is
    /// over budget.
    fn flood(&mut self, _choice: Choice, _batch: &mut Batch) -> Option<u64> {
        None
    }

    /// The open column of least degree for the failures that it has caused.
    fn most_troubled(&mut self, fewest: Choice, _log: &mut Log) -> Choice {
        fewest
    }

    /// The earliest open column.
    fn earliest(&self, fewest: Choice) -> Choice {
        fewest
    }

    /// The first live row, if it comes before those of `column`.
    fn straggler(&self, _column: Column) -> Option<Row> {
        None
    }

    /// Appends bytes that determine the subproblem, among those of a state never repacked.
    fn write_key(&mut self, _key: &mut Vec<u8>) {
        unreachable!("only an engine with tactics is asked for keys")
    }
}
