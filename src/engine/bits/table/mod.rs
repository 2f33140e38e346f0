//! The fixed bitsets of one subproblem.
//!
//! A *state* is one bitset: a bit for each live row, then a bit for each open lane. A *lane* is a
//! column with a quota, and sixteen lanes are a *group*. Every other column shows only in the
//! conflicts between rows.

mod build;
mod count;
mod frame;
mod needs;

use std::ops::Range;

use fearless_simd::{prelude::*, u32x16};

use super::effects::{Effects, Term};
use super::ledger::Ledger;
use crate::RowId;
use crate::engine::Quota;
use crate::engine::block::{BLOCK_BITS, Block, LANES, SHORT, lane_numbers};

pub(super) use build::Slots;
pub(super) use count::{Any, HowMany, InBytes};
pub(super) use frame::Frame;
use needs::Bumps;

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<RowId>,
    /// The place of each id in `rows`. Entries of other ids are stale.
    pub places: Vec<u32>,
    /// The lanes, as they were when the table was built.
    pub quotas: Vec<Quota>,
    /// How many of them start open, and how many of those only because they could be overfilled.
    pub open_at_first: usize,
    pub idle_lanes: usize,
    /// The length of a state.
    pub blocks: usize,
    /// The words of a state that hold rows.
    pub row_words: usize,
    /// The first of the words that hold lanes, which are the last.
    pub lane_word: usize,
    frame_blocks: usize,
    /// A state-sized set of rows for each lane, which has the lane's own bit too; then an empty
    /// set; then the rows of each other column, and those that each shade excludes.
    pub masks: Vec<Block>,
    /// For each group and row word, the rows of that word in each of the group's lanes.
    pub tiles: Vec<Block>,
    /// For each group, the words outside which its tiles are empty.
    pub spans: Vec<Range<usize>>,
    /// For each lane, the blocks of its mask that have rows. Empty unless reading those is quicker
    /// than reading the tiles, as where each lane's rows lie together.
    reaches: Vec<Range<usize>>,
    /// The tiles within the spans, or as many as would take the time of the reaches.
    pub tile_count: usize,
    pub cell_count: usize,
    has_shades: bool,
    /// The rows of each lane, and of each other column.
    sizes: Vec<u32>,
    pub ledger: Ledger,
    /// Whether a state is one block, and the lanes are few enough for a `u64`.
    pub is_narrow: bool,
    pub effects: Effects,
    /// Modelled cycles to read one block of an effect.
    pub block_work: u64,
    /// For each group, room - need. It is empty unless a lane is [counted](needs).
    pub spare: Vec<Block>,
    bumps: Bumps,
}

/// Blocks in a state. Long states are a multiple of four, which `prune` holds in registers.
pub(super) fn state_blocks(rows: usize, lanes: usize) -> usize {
    match (rows.next_multiple_of(32) + lanes.next_multiple_of(LANES)).div_ceil(BLOCK_BITS) {
        blocks @ ..=SHORT => blocks.max(1),
        blocks => blocks.next_multiple_of(SHORT),
    }
}

impl Table {
    #[inline(always)]
    pub fn lane_bit(&self, lane: usize) -> usize {
        self.lane_word * 32 + lane
    }

    /// The bits in one block of a state that are for rows.
    #[inline(always)]
    pub fn row_bits<S: Simd>(&self, simd: S, place: usize) -> u32x16<S> {
        let is_row = (lane_numbers(simd) + (place * LANES) as u32).simd_lt(self.row_words as u32);
        is_row.select(u32x16::splat(simd, u32::MAX), u32x16::splat(simd, 0))
    }

    #[inline(always)]
    pub fn mask(&self, lane: usize) -> &[Block] {
        &self.masks[lane * self.blocks..][..self.blocks]
    }

    /// Whether the masks tell which rows have this very cell, color and all.
    #[inline(always)]
    pub fn knows_rows_with(&self, term: Term) -> bool {
        !self.has_shades
            || term.excluded != term.column
            || (term.column as usize) < self.quotas.len()
    }

    /// One block of those rows.
    #[inline(always)]
    pub fn rows_with<S: Simd>(&self, simd: S, term: Term, place: usize) -> u32x16<S> {
        let column = self.mask(term.column as usize)[place].load(simd);
        if term.excluded == term.column {
            column
        } else {
            column & !self.mask(term.excluded as usize)[place].load(simd)
        }
    }

    /// The open lanes of `group`, one bit each.
    #[inline(always)]
    pub fn open_lanes(&self, state: &[u32], group: usize) -> u16 {
        (state[self.lane_word + group / 2] >> (group % 2 * LANES)) as u16
    }
}
