//! What taking a row does to the others: Knuth's commit, cover and purify.

use super::arena::NodeId;
use super::{Links, State};
use crate::RowId;

/// With so few live rows, covering costs less than a look at whether it is needed.
const FEW_ROWS: u32 = 16;

impl Links {
    /// Fills the columns of row `id`, which has the node `first`.
    #[inline(always)]
    pub(super) fn commit(&mut self, first: NodeId, id: RowId) {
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
        let nodes = self.arena.row_around(first);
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
            None => self.remove(first),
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
    }

    /// Hides every row of `column`, and leaves the column's own list whole.
    /// With `watch`, it stops at a row whose loss starves another column.
    #[inline(always)]
    pub(super) fn cover(&mut self, column: u32, watch: bool) {
        let (rows, is_starved) = self.arena.hide_rows(column, watch);
        self.state.live_rows -= rows;
        self.state.dead |= is_starved;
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
    pub(super) fn remove(&mut self, node: NodeId) {
        self.state.live_rows -= 1;
        self.state.dead |= self.arena.unlink_row(node);
    }

    /// Whether a live row has as many primary columns as are open.
    #[inline]
    fn is_last(&self, row: RowId) -> bool {
        let open = self.state.open_columns;
        open <= self.arena.longest_row
            && (self.matrix.cells(row).get(open as usize - 1))
                .is_some_and(|cell| self.matrix.is_primary(cell.column))
    }
}
