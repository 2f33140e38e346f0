//! Moves a subproblem to a table of its own, where the dead rows and columns cost nothing.

use super::effects::block_work;
use super::{Bits, Table, state_blocks};
use crate::engine::block::{LANES, Ones, contains, words};
use crate::engine::{Log, Quota, Residual};
use crate::tuning::IS_TINY;

/// Modelled cycles to build a table, with the effects that its search will want.
pub(super) fn build_work(cells: usize, blocks: usize) -> u64 {
    (600 + 12 * cells + 4 * blocks) as u64
}

/// Modelled cycles for one node.
fn node_work(tiles: usize, groups: usize, blocks: usize, block_work: u64) -> u64 {
    (20 + tiles + 4 * groups) as u64 + (4 + 2 * block_work) * blocks as u64
}

/// A test that spares most nodes the trouble of measuring themselves.
#[inline(always)]
pub(super) fn may_pay(table: &Table, expected: u64) -> bool {
    IS_TINY || table.tile_count > 4 && expected > 3 * build_work(0, 0)
}

impl Bits {
    /// Repacks the top frame if the saving on `expected` work is well over the cost.
    pub(super) fn repack(
        &mut self,
        rows: usize,
        open: usize,
        expected: u64,
        log: &mut Log,
    ) -> bool {
        let table = self.table();
        let (groups, blocks) = (open.div_ceil(LANES), state_blocks(rows, open));
        let dense_tiles = groups * rows.div_ceil(32);
        let tiles =
            (dense_tiles * table.tile_count).div_ceil((table.spans.len() * table.row_words).max(1));
        let cells = table.cell_count * rows / table.rows.len();
        let (old, new) = (
            node_work(
                table.tile_count,
                table.spans.len(),
                table.blocks,
                table.block_work,
            ),
            node_work(tiles, groups, blocks, block_work(rows, blocks, cells)),
        );
        let cost = build_work(cells, open * blocks + dense_tiles);
        // With a ledger, much less of the work is in proportion to the table.
        let expected = if table.ledger.blocks > 0 {
            expected / 3
        } else {
            expected
        };
        let pays = 10 * rows < 9 * table.rows.len() || 10 * open < 9 * table.open_at_first;
        let pays = pays && 5 * new <= 4 * old && expected / old * (old - new) >= 2 * cost;
        // Unit tests repack whenever a third of the rows are gone.
        if !(pays || IS_TINY && 3 * rows < 2 * table.rows.len()) {
            return false;
        }
        let frame = &self.stack[self.top.start..];
        let was_pruned = words(self.state()) == words(&frame[table.blocks..2 * table.blocks]);
        let mut residual = std::mem::take(&mut self.spare_residual);
        self.residual(&mut residual);
        self.top.table += 1;
        self.build(&residual, log);
        self.spare_residual = residual;
        if was_pruned {
            let (start, blocks) = (self.top.start, self.table().blocks);
            self.stack
                .copy_within(start..start + blocks, start + blocks);
        }
        true
    }

    pub(super) fn residual(&self, residual: &mut Residual) {
        let (table, state) = (self.table(), self.state());
        let live = &words(state)[..table.row_words];
        residual.clear();
        for (rows, &word) in table.rows.chunks(32).zip(live) {
            residual.rows.extend(Ones(word.into()).map(|bit| rows[bit]));
        }
        for (lane, &quota) in table.quotas.iter().enumerate() {
            let is_open = contains(state, table.lane_bit(lane));
            let can_overfill = |room| {
                let rows = words(table.mask(lane)).iter().zip(live);
                rows.map(|(mask, live)| (mask & live).count_ones())
                    .sum::<u32>()
                    > room
            };
            if table.effects.keeps_open(lane) {
                let need = words(self.needs())[lane];
                let room = need.wrapping_add(words(&table.spare)[lane]);
                let need = (need as i32).max(0) as u32;
                if need > 0 || can_overfill(room) {
                    residual.quotas.push(Quota {
                        need,
                        room,
                        ..quota
                    });
                }
            } else if is_open {
                residual.quotas.push(quota);
            } else if quota.room == 1 && !self.matrix.is_exclusive(quota.column) && can_overfill(1)
            {
                residual.quotas.push(Quota { need: 0, ..quota });
            }
        }
    }
}
