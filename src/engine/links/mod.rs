//! Algorithm X on dancing links (Knuth, TAOCP 7.2.2.1), in memory linear in the matrix.
//!
//! One change from the book: each unlinked node goes on a trail. Backtracking is then one flat
//! loop, and covering can stop at the first column that it starves.

mod arena;
mod cover;
mod slack;
mod usage;

use std::sync::Arc;

use super::{Choice, Column, Log, Mark, Matrix, Quota, Residual, Row, Scan, Subproblem};
use crate::RowId;
use arena::{Arena, NodeId};
use slack::CLOSED;
use usage::Usage;

/// Modelled cycles to unlink a node and link it back.
const NODE_WORK: u64 = 7;
/// Modelled cycles for a scan.
const SCAN_WORK: u64 = 80;

/// The part of the state that is saved by copying.
#[derive(Clone, Copy)]
struct State {
    live_rows: u32,
    open_columns: u32,
    /// No column before this place in `flexible` has a live row.
    first_flexible: u32,
    /// A column that was covered ahead of the choice of its row.
    focus: Option<u32>,
    /// A column starved. The links are left half updated until the next restore.
    dead: bool,
}

struct Saved {
    state: State,
    unlinked: usize,
    used: usize,
}

pub(crate) struct Links {
    matrix: Arc<Matrix>,
    arena: Arena,
    columns: Vec<Usage>,
    /// The columns of the taken rows, in order.
    used: Vec<u32>,
    /// The primary columns that may get more rows than they need.
    flexible: Vec<u32>,
    state: State,
    saved: Vec<Saved>,
}

impl Links {
    pub fn new(matrix: Arc<Matrix>) -> Self {
        let quotas = matrix.quotas().iter();
        let arena = Arena::new(&matrix);
        let mut links = Self {
            columns: (0..matrix.column_count())
                .map(|column| Usage::new(matrix.quotas().get(column)))
                .collect(),
            used: Vec::new(),
            flexible: quotas
                .clone()
                .filter(|quota| quota.need < quota.room)
                .map(|quota| quota.column)
                .collect(),
            state: State {
                live_rows: arena.row_count(),
                open_columns: quotas.filter(|quota| quota.need > 0).count() as u32,
                first_flexible: 0,
                focus: None,
                dead: false,
            },
            saved: Vec::new(),
            arena,
            matrix,
        };
        links.pin();
        links
    }

    /// Makes the present state the one that [`Self::rewind`] returns to.
    pub fn pin(&mut self) {
        self.saved.clear();
        self.save();
    }

    pub fn rewind(&mut self) {
        self.restore(Mark(0));
        self.save();
    }

    #[inline]
    fn room(&self, column: u32) -> u32 {
        self.columns[column as usize].room()
    }

    #[inline]
    fn optional_row(&mut self, log: &mut Log) -> Option<Row> {
        while self.state.live_rows > 0
            && let Some(&column) = self.flexible.get(self.state.first_flexible as usize)
        {
            log.work += 2;
            if self.room(column) > 0 && !self.arena.is_head(self.arena.top(column)) {
                return Some(self.first_row(Column(column)));
            }
            self.state.first_flexible += 1;
        }
        None
    }
}

/// A [`Row`] is one of its nodes: under a focus, the one in that column.
impl Subproblem for Links {
    #[inline]
    fn save(&mut self) -> Mark {
        self.saved.push(Saved {
            state: self.state,
            unlinked: self.arena.unlinked(),
            used: self.used.len(),
        });
        Mark(self.saved.len() as u32 - 1)
    }

    #[inline(always)]
    fn restore(&mut self, mark: Mark) {
        let Saved {
            state,
            unlinked,
            used,
        } = self.saved[mark.0 as usize];
        self.saved.truncate(mark.0 as usize);
        self.state = state;
        self.arena.relink(unlinked);
        for &column in &self.used[used..] {
            let usage = &mut self.columns[column as usize];
            self.arena.slack.add(column, -usage.relief());
            usage.uses -= 1;
        }
        self.used.truncate(used);
    }

    #[inline(always)]
    fn take(&mut self, row: Row, log: &mut Log) {
        let id = self.id(row);
        log.taken.push(id);
        if self.state.dead {
            return;
        }
        let before = self.arena.unlinked();
        self.commit(NodeId(row.0), id);
        log.work += NODE_WORK * (self.arena.unlinked() - before) as u64;
    }

    #[inline(always)]
    fn leave(&mut self, row: Row, log: &mut Log) {
        log.work += NODE_WORK;
        if self.state.focus.is_some() {
            self.arena.unlink(NodeId(row.0));
        } else if !self.state.dead {
            self.remove(NodeId(row.0));
        }
    }

    #[inline(always)]
    fn scan(&mut self, log: &mut Log) -> Scan {
        log.work += SCAN_WORK;
        if self.state.dead {
            return Scan::Dead;
        }
        if self.state.open_columns == 0 {
            return self.optional_row(log).map_or(Scan::Solved, Scan::Optional);
        }
        match self.arena.slack.most_urgent(self.state.open_columns) {
            (..0, _) => Scan::Dead,
            (0, column) => {
                self.take(self.first_row(Column(column)), log);
                Scan::Forced
            }
            (slack, column) => Scan::Open(Choice {
                column: Column(column),
                degree: slack as u32 + 1,
            }),
        }
    }

    /// Covers the column once for all of its rows, as Algorithm X does.
    #[inline(always)]
    fn focus(&mut self, column: Column, log: &mut Log) {
        if self.room(column.0) == 1 {
            let before = self.arena.unlinked();
            self.cover(column.0, false);
            self.state.focus = Some(column.0);
            log.work += NODE_WORK * (self.arena.unlinked() - before) as u64;
        }
    }

    fn is_exclusive(&self, column: Column) -> bool {
        self.room(column.0) == 1
    }

    #[inline]
    fn first_row(&self, column: Column) -> Row {
        Row(self.arena.top(column.0).0)
    }

    fn rows(&self, column: Column, each: impl FnMut(Row)) {
        self.arena
            .list(column.0)
            .map(|node| Row(node.0))
            .for_each(each);
    }

    fn competition(&self, row: Row) -> u64 {
        let slacks = self
            .matrix
            .cells(self.id(row))
            .iter()
            .map(|cell| self.arena.slack.of(cell.column));
        slacks
            .filter(|&slack| slack < CLOSED)
            .map(|slack| slack as u64)
            .sum()
    }

    #[inline]
    fn id(&self, row: Row) -> RowId {
        self.arena.row(NodeId(row.0))
    }

    #[inline]
    fn find(&self, id: RowId) -> Option<Row> {
        let node = self
            .arena
            .first_node(id)
            .filter(|_| !self.state.dead && self.state.live_rows > 0)?;
        // A covered column keeps its list, so being linked there means nothing.
        (self.arena.is_linked(node) && self.room(self.arena.column(node)) > 0)
            .then_some(Row(node.0))
    }

    fn size(&self) -> (usize, usize) {
        (
            self.state.live_rows as usize,
            self.state.open_columns as usize,
        )
    }

    fn residual(&self, residual: &mut Residual) {
        residual.clear();
        for &Quota { column, need, .. } in self.matrix.quotas() {
            let (need, room) = (
                need.saturating_sub(self.columns[column as usize].uses),
                self.room(column),
            );
            if room == 0 || need == 0 && self.arena.is_head(self.arena.top(column)) {
                continue;
            }
            if need > 0 || !self.matrix.is_exclusive(column) {
                residual.quotas.push(Quota { column, need, room });
            }
            let rows = self.arena.list(column).map(|node| self.arena.row(node));
            residual
                .rows
                .extend(rows.filter(|&row| self.matrix.cells(row)[0].column == column));
        }
        residual.rows.sort_unstable();
    }
}
