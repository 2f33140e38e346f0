//! Algorithm X on dancing links (Knuth, TAOCP 7.2.2.1), in memory linear in the matrix.
//!
//! One change from the book: each unlinked node goes on a trail. Backtracking is then one flat
//! loop, and covering can stop at the first column that it starves.

mod arena;
mod slack;

use std::sync::Arc;

use super::{Choice, Column, Engine, Log, Mark, Matrix, Quota, Residual, Row, Scan};
use crate::RowId;
use arena::{Arena, NodeId};
use slack::CLOSED;

/// Modelled cycles to unlink a node and link it back.
const NODE_WORK: u64 = 7;
/// Modelled cycles for a scan.
const SCAN_WORK: u64 = 80;

/// With so few live rows, covering costs less than a look at whether it is needed.
const FEW_ROWS: u32 = 16;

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

/// A column's bounds, and how many taken rows are in it.
#[derive(Clone, Copy)]
struct Usage {
    min: u32,
    max: u32,
    uses: u32,
}

impl Usage {
    fn new(quota: Option<&Quota>) -> Self {
        let (min, max) = quota.map_or((0, 1), |quota| (quota.need, quota.room));
        Self { min, max, uses: 0 }
    }

    #[inline]
    fn room(self) -> u32 {
        self.max.saturating_sub(self.uses)
    }

    /// What the latest use added to the column's slack.
    #[inline]
    fn relief(self) -> i32 {
        i32::from(self.uses <= self.min) + i32::from(self.uses == self.min) * CLOSED
    }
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

    /// Hides every row of `column`, and leaves the column's own list whole.
    /// With `watch`, it stops at a row whose loss starves another column.
    #[inline(always)]
    fn cover(&mut self, column: u32, watch: bool) {
        let mut node = self.arena.top(column);
        while !self.arena.is_head(node) {
            self.state.live_rows -= 1;
            if self.arena.hide(node) && watch {
                self.state.dead = true;
                return;
            }
            node = self.arena.down(node);
        }
    }

    /// Removes the rows of `column` that do not give it `shade`.
    fn purify(&mut self, column: u32, shade: u32) {
        let mut node = self.arena.top(column);
        while !self.arena.is_head(node) && !self.state.dead {
            if self.arena.shade(node) != shade {
                self.remove(node);
            }
            node = self.arena.down(node);
        }
    }

    /// Unlinks the whole row of `node`.
    #[inline]
    fn remove(&mut self, node: NodeId) {
        self.state.live_rows -= 1;
        self.state.dead |= self.arena.hide(node) | self.arena.unlink(node);
    }

    #[inline]
    fn room(&self, column: u32) -> u32 {
        self.columns[column as usize].room()
    }

    /// Whether a live row has as many primary columns as are open.
    #[inline]
    fn is_last(&self, row: RowId) -> bool {
        let cell = self
            .matrix
            .cells(row)
            .get(self.state.open_columns as usize - 1);
        cell.is_some_and(|cell| self.matrix.is_primary(cell.column))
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
impl Engine for Links {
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
        let (before, nodes) = (self.arena.unlinked(), self.arena.nodes_of(id));
        if self.matrix.is_exact() && self.is_last(id) {
            // The row fills every open column, so there is nothing left to keep in order.
            self.state = State {
                live_rows: 0,
                open_columns: 0,
                focus: None,
                ..self.state
            };
            return;
        }
        // Count the row first, so that its own columns are not seen to starve.
        for node in nodes.clone() {
            let column = self.arena.column(node);
            let usage = &mut self.columns[column as usize];
            usage.uses += 1;
            self.used.push(column);
            self.arena.slack.add(column, usage.relief());
            if usage.uses == usage.min {
                self.arena.slack.close(column, self.state.open_columns);
                self.state.open_columns -= 1;
            }
        }
        let focus = self.state.focus.take();
        match focus {
            // The focus may have starved a column that this row does not fill.
            Some(_) => {
                self.state.dead = self.state.live_rows > FEW_ROWS
                    && self.arena.slack.least(self.state.open_columns).0 < 0
            }
            None => self.remove(NodeId(row.0)),
        }
        for node in nodes {
            let (column, shade) = (self.arena.column(node), self.arena.shade(node));
            let usage = self.columns[column as usize];
            if self.state.dead {
                break;
            } else if shade == 0 && usage.room() == 0 && focus != Some(column) {
                self.cover(column, true);
            } else if shade != 0 && usage.uses == 1 {
                self.purify(column, shade);
            }
        }
        log.work += NODE_WORK * (self.arena.unlinked() - before) as u64;
    }

    #[inline]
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
        match self.arena.slack.least(self.state.open_columns) {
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
            .nodes_of(id)
            .next()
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
