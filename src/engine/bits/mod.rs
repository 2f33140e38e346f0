//! The fast engine: a subproblem is a bitset of live rows and open columns.
//!
//! Taking a row clears a precomputed set of bits, and nothing is undone, since a child works on a
//! copy. Every kernel is written once over [`Simd`], and compiled for each instruction set.

mod degrees;
mod effects;
mod failures;
mod flood;
mod hunt;
mod key;
mod ledger;
mod list;
mod on;
mod prune;
mod repack;
mod scan;
mod table;

use std::sync::Arc;

use super::block::{Block, keep_rolled};
use super::{Log, Mark, Matrix, Residual};
use degrees::SHUT;
use failures::Failures;
use flood::Flood;
use list::List;
pub(crate) use on::BitsOn;
use table::{Slots, Table, state_blocks};

/// Rows and lanes are packed in 16 bits each.
const MOST_ROWS: usize = SHUT as usize - 2;
/// With bounds, a solution can have every row, and each has a frame as wide as the table.
const MOST_BOUNDED_ROWS: usize = 20_000;
const MOST_MASK_BITS: usize = 1 << 30;

/// Where a frame is, and which table it belongs to.
#[derive(Clone, Copy, Default)]
struct Place {
    start: usize,
    table: usize,
}

pub(crate) struct Bits {
    matrix: Arc<Matrix>,
    /// Each is a repacked subproblem of the one before.
    tables: Vec<Table>,
    /// The frames, one after another. The first is kept as it was loaded.
    stack: Vec<Block>,
    top: Place,
    saved: Vec<Place>,
    /// The degree of each lane at the last scan, or [`SHUT`].
    degrees: Vec<Block>,
    failures: Failures,
    slots: Slots,
    flood: Flood,
    hunt: hunt::Scratch,
    spare_set: Vec<Block>,
    losses: Vec<Block>,
    spare_rows: List,
    spare_lanes: List,
    /// The first and last live row of each of those.
    ends: Vec<[u16; 2]>,
    /// Pairs are pruned while this is not negative.
    pair_credit: i32,
    spare_residual: Residual,
}

impl Bits {
    pub fn new(matrix: Arc<Matrix>) -> Self {
        Self {
            tables: vec![Table::default()],
            stack: Vec::new(),
            top: Place::default(),
            saved: Vec::new(),
            degrees: Vec::new(),
            failures: Failures::new(matrix.quotas().len()),
            slots: Slots::default(),
            flood: Flood::default(),
            hunt: hunt::Scratch::default(),
            spare_set: Vec::new(),
            losses: Vec::new(),
            spare_rows: List::default(),
            spare_lanes: List::default(),
            ends: Vec::new(),
            pair_credit: prune::MOST_CREDIT,
            spare_residual: Residual::default(),
            matrix,
        }
    }

    /// Whether a subproblem of this size is likely to load, with at most `most_bits` in the masks
    /// of its lanes.
    pub fn fits(matrix: &Matrix, rows: usize, open_columns: usize, most_bits: usize) -> bool {
        let cells = matrix.cells_in(rows);
        // The other masks are never scanned, so they can be many times as large.
        (rows + open_columns).saturating_mul(open_columns) <= most_bits
            && is_within(matrix, (rows, open_columns, cells), most_bits.max(1 << 27))
    }

    /// Starts on a subproblem, keeping the order of its rows and quotas. Says whether it could.
    pub fn load(&mut self, residual: &Residual, log: &mut Log) -> bool {
        let size = (
            residual.rows.len(),
            residual.quotas.len(),
            residual.cell_count(&self.matrix),
        );
        if !is_within(&self.matrix, size, MOST_MASK_BITS) {
            return false;
        }
        self.top = Place::default();
        self.build(residual, log);
        self.rewind();
        true
    }

    /// Returns to the subproblem as it was loaded.
    pub fn rewind(&mut self) {
        self.top = Place::default();
        self.saved.clear();
        self.push_frame();
    }

    #[inline(always)]
    pub fn restore(&mut self, mark: Mark) {
        self.top = self.saved[mark.0 as usize];
        self.saved.truncate(mark.0 as usize);
    }

    pub fn forget(&mut self) {
        self.pair_credit = prune::MOST_CREDIT;
        self.failures.forget();
    }

    /// Builds the top frame's table, and makes that frame its first.
    fn build(&mut self, residual: &Residual, log: &mut Log) {
        if self.tables.len() == self.top.table {
            self.tables.push(Table::default());
        }
        let table = &mut self.tables[self.top.table];
        table.build(&self.matrix, residual, &mut self.slots);
        log.work += repack::build_work(table.cell_count, table.masks.len() + table.tiles.len());
        grow(&mut self.stack, self.top.start + table.frame_blocks());
        grow(&mut self.degrees, table.spans.len().next_multiple_of(4));
        grow(&mut self.losses, table.spans.len());
        self.spare_rows.reserve(table.rows.len());
        self.spare_lanes.reserve(table.quotas.len());
        grow(&mut self.ends, table.quotas.len());
        grow(&mut self.spare_set, table.blocks + 1);
        self.failures.forget_lanes(self.top.table);
        table.write_first_frame(&mut self.stack[self.top.start..][..table.frame_blocks()]);
    }

    #[inline(always)]
    fn push_frame(&mut self) {
        let length = self.table().frame_blocks();
        self.saved.push(self.top);
        self.top.start += length;
        grow(&mut self.stack, self.top.start + length);
        let (below, above) = self.stack.split_at_mut(self.top.start);
        for (copy, block) in above[..length]
            .iter_mut()
            .zip(&below[self.top.start - length..])
        {
            keep_rolled();
            *copy = *block;
        }
    }

    #[inline(always)]
    fn table(&self) -> &Table {
        &self.tables[self.top.table]
    }

    #[inline(always)]
    fn state(&self) -> &[Block] {
        &self.stack[self.top.start..][..self.table().blocks]
    }

    /// What each lane still needs, as an `i32` that goes on below 0. Empty if none is counted.
    #[inline(always)]
    fn needs(&self) -> &[Block] {
        let table = self.table();
        &self.stack[self.top.start + 2 * table.blocks..][..table.spare.len()]
    }
}

fn is_within(
    matrix: &Matrix,
    (rows, lanes, cells): (usize, usize, usize),
    most_bits: usize,
) -> bool {
    let masks = (matrix.column_count() + matrix.shade_count())
        .min(2 * cells)
        .max(lanes);
    rows.max(lanes) <= MOST_ROWS
        && masks.saturating_mul(rows + lanes) <= most_bits
        && (matrix.is_exact() || rows <= MOST_BOUNDED_ROWS)
}

#[inline(always)]
fn grow<T: Clone + Default>(items: &mut Vec<T>, length: usize) {
    if items.len() < length {
        items.resize(length, T::default());
    }
}
