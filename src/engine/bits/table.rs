//! The fixed bitsets of one subproblem.
//!
//! A *state* is one bitset: a bit for each live row, then a bit for each open lane. A *lane* is a
//! column with a quota, and sixteen lanes are a *group*. Every other column shows only in the
//! conflicts between rows.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x16};

use super::block::{
    BLOCK_BITS, Block, LANES, Ones, insert, lane_numbers, nonzero, words, words_mut,
};
use super::effects::{Effects, Term};
use super::row_lanes::RowLanes;
use crate::RowId;
use crate::engine::{Matrix, Quota, Residual};
use crate::tuning::threshold;

/// The spare room of a lane whose upper bound cannot be reached.
pub(super) const BOUNDLESS: u32 = 1 << 30;

/// The counted lanes that a row has in four groups in a row.
#[derive(Clone, Copy)]
pub(super) struct Bump {
    pub first_group: usize,
    pub lanes: u64,
}

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<RowId>,
    /// The place of each id in `rows`. Entries of other ids are stale.
    pub places: Vec<u32>,
    /// The lanes, as they were when the table was built.
    pub quotas: Vec<Quota>,
    /// The length of a state.
    pub blocks: usize,
    /// The words of a state that hold rows.
    pub row_words: usize,
    /// A state-sized set of rows for each lane, which has the lane's own bit too; then an empty
    /// set; then sets for the other exclusive columns and for the shades.
    pub masks: Vec<Block>,
    /// For each group and row word, the rows of that word in each of the group's lanes.
    pub tiles: Vec<Block>,
    /// For each group, the words outside which its tiles are empty.
    pub spans: Vec<Range<usize>>,
    /// The tiles within the spans.
    pub tile_count: usize,
    pub cell_count: usize,
    has_shades: bool,
    /// The rows of each lane.
    sizes: Vec<u32>,
    keeps_sizes: bool,
    pub row_lanes: RowLanes,
    pub effects: Effects,
    /// For each group, room - need. It is empty unless a lane is *counted*: it needs several rows,
    /// or has room for several and can fill up, so that one bit cannot track it.
    pub spare: Vec<Block>,
    bumps: Vec<Bump>,
    bump_starts: Vec<u32>,
}

/// What changes during a search.
pub(super) struct Frame<'a> {
    pub state: &'a mut [Block],
    /// The state when it was last pruned, or an empty set.
    pub pruned: &'a mut [Block],
    /// What each lane still needs, as an `i32` that goes on below 0. Empty if none is counted.
    pub needs: &'a mut [Block],
    /// The live rows of each open lane at the last scan, and one spare group.
    pub sizes: &'a mut [Block],
    /// The state at the last scan. Empty unless the table keeps sizes from one to the next.
    pub sized: &'a mut [Block],
}

/// Maps columns and shades to their masks while a table is built.
#[derive(Default)]
pub(super) struct Slots {
    of: Vec<u32>,
    assigned: Vec<u32>,
}

const UNASSIGNED: u32 = u32::MAX;

impl Slots {
    #[inline]
    fn assign(&mut self, key: u32) -> u32 {
        if self.of[key as usize] == UNASSIGNED {
            self.of[key as usize] = self.assigned.len() as u32;
            self.assigned.push(key);
        }
        self.of[key as usize]
    }

    fn clear(&mut self, keys: usize) {
        self.of.resize(keys, UNASSIGNED);
        for key in self.assigned.drain(..) {
            self.of[key as usize] = UNASSIGNED;
        }
    }
}

/// Blocks in a state. Long states are a multiple of four, which `prune` holds in registers.
pub(super) fn state_blocks(rows: usize, lanes: usize) -> usize {
    match (rows.next_multiple_of(32) + lanes.next_multiple_of(LANES)).div_ceil(BLOCK_BITS) {
        blocks @ ..=4 => blocks.max(1),
        blocks => blocks.next_multiple_of(4),
    }
}

impl Table {
    /// Fills the table anew, in its old allocations.
    pub fn build(&mut self, matrix: &Matrix, residual: &Residual, slots: &mut Slots) {
        self.rows.clone_from(&residual.rows);
        self.quotas.clone_from(&residual.quotas);
        self.row_words = self.rows.len().div_ceil(32);
        self.blocks = state_blocks(self.rows.len(), self.quotas.len());
        if self.places.is_empty() {
            self.places = vec![0; matrix.row_count()];
        }
        self.has_shades = matrix.shade_count() > 0;
        self.scatter(matrix, slots);
        self.cut_tiles();
        // Subtracting dead rows must beat a fresh count even when a good few have died.
        let most_work = self.count_work() / threshold(12, 1) as usize;
        self.keeps_sizes = most_work >= 8
            && self
                .row_lanes
                .build(&self.effects, self.rows.len(), self.quotas.len(), most_work);
        self.spare.clear();
        if self
            .quotas
            .iter()
            .any(|quota| !matrix.is_exclusive(quota.column))
        {
            self.count_lanes(matrix);
        }
    }

    /// Sets each row's bit in the masks of its columns and shades.
    fn scatter(&mut self, matrix: &Matrix, slots: &mut Slots) {
        let no_shade = matrix.column_count() as u32;
        slots.clear(no_shade as usize + 1 + matrix.shade_count());
        for quota in &self.quotas {
            slots.assign(quota.column);
        }
        let lanes = slots.assign(no_shade);
        self.effects
            .clear(self.rows.len(), self.blocks, lanes, matrix);
        self.cell_count = 0;
        for (place, &row) in self.rows.iter().enumerate() {
            self.places[row.index()] = place as u32;
            self.cell_count += matrix.cells(row).len();
            self.effects.add_row(matrix.cells(row).iter().map(|cell| {
                let column = slots.assign(cell.column);
                let exclusive = match self.quotas.get(column as usize) {
                    Some(quota) => quota.room == 1,
                    None => matrix.is_exclusive(cell.column),
                };
                Term {
                    column,
                    spared: if exclusive {
                        slots.assign(no_shade + cell.shade)
                    } else {
                        column
                    },
                }
            }));
        }

        self.sizes.clear();
        self.sizes.resize(slots.assigned.len(), 0);
        self.masks.clear();
        self.masks
            .resize(slots.assigned.len() * self.blocks, Block::default());
        let (masks, stride) = (words_mut(&mut self.masks), self.blocks * LANES);
        for place in 0..self.rows.len() {
            let (word, bit) = (place / 32, 1 << (place % 32));
            for term in self.effects.terms(place) {
                masks[term.column as usize * stride + word] |= bit;
                self.sizes[term.column as usize] += 1;
                if term.spared > lanes {
                    masks[term.spared as usize * stride + word] |= bit;
                }
            }
        }
        self.sizes.truncate(lanes as usize);
        for lane in 0..lanes as usize {
            insert(
                &mut self.masks[lane * self.blocks..],
                self.row_words * 32 + lane,
            );
        }
    }

    /// Transposes the lanes' masks.
    fn cut_tiles(&mut self) {
        let groups = self.quotas.len().div_ceil(LANES);
        self.tiles.clear();
        self.tiles.resize(
            groups.next_multiple_of(4) * self.row_words,
            Block::default(),
        );
        for lane in 0..self.quotas.len() {
            let mask = words(&self.masks[lane * self.blocks..]);
            let tiles = &mut self.tiles[lane / LANES * self.row_words..][..self.row_words];
            for (tile, &word) in tiles.iter_mut().zip(mask) {
                tile.0[lane % LANES] = word;
            }
        }
        self.spans.clear();
        self.spans.extend((0..groups).map(|group| {
            let tiles = &self.tiles[group * self.row_words..][..self.row_words];
            let in_use = |tile: &Block| tile.0 != [0; LANES];
            tiles.iter().position(in_use).unwrap_or(0)
                ..tiles.iter().rposition(in_use).map_or(0, |last| last + 1)
        }));
        self.tile_count = self.spans.iter().map(Range::len).sum();
    }

    /// Finds the counted lanes. Their bits are not cleared by a row's effect.
    fn count_lanes(&mut self, matrix: &Matrix) {
        self.spare
            .resize(self.spans.len(), Block([BOUNDLESS; LANES]));
        let mut any = false;
        for (lane, quota) in self.quotas.iter().enumerate() {
            let can_fill = quota.room < self.sizes[lane];
            // A lane that one row closes and fills, or that nothing fills, is forgotten once closed.
            let is_plain = matrix.is_exclusive(quota.column)
                || quota.need == quota.room.min(1) && (quota.room == 1 || !can_fill);
            if !is_plain && (can_fill || quota.need > 1) {
                any = true;
                self.effects.keep_open(lane);
                if can_fill {
                    words_mut(&mut self.spare)[lane] = quota.room - quota.need;
                }
            }
        }
        if !any {
            self.spare.clear();
            return;
        }
        self.bumps.clear();
        self.bump_starts.clear();
        self.bump_starts.push(0);
        for place in 0..self.rows.len() {
            let start = self.bumps.len();
            let lanes = self
                .effects
                .terms(place)
                .iter()
                .map(|term| term.column as usize);
            for lane in lanes.filter(|&lane| self.effects.keeps_open(lane)) {
                let (first_group, bit) = (lane / 64 * 4, 1 << (lane % 64));
                match self.bumps[start..].last_mut() {
                    Some(bump) if bump.first_group == first_group => bump.lanes |= bit,
                    _ => self.bumps.push(Bump {
                        first_group,
                        lanes: bit,
                    }),
                }
            }
            self.bump_starts.push(self.bumps.len() as u32);
        }
    }

    /// Modelled cycles to count every lane afresh.
    #[inline(always)]
    pub fn count_work(&self) -> usize {
        self.tile_count + 8 * self.spans.len()
    }

    /// The blocks of a frame that a child must copy.
    #[inline(always)]
    pub fn kept_blocks(&self) -> usize {
        if self.keeps_sizes {
            self.frame_blocks()
        } else {
            2 * self.blocks + self.spare.len()
        }
    }

    #[inline(always)]
    pub fn frame_blocks(&self) -> usize {
        (2 + usize::from(self.keeps_sizes)) * self.blocks + self.spare.len() + self.spans.len() + 1
    }

    #[inline(always)]
    pub fn split_frame<'a>(&self, frame: &'a mut [Block]) -> Frame<'a> {
        let (state, rest) = frame.split_at_mut(self.blocks);
        let (pruned, rest) = rest.split_at_mut(self.blocks);
        let (needs, rest) = rest.split_at_mut(self.spare.len());
        let (sizes, rest) = rest.split_at_mut(self.spans.len() + 1);
        Frame {
            state,
            pruned,
            needs,
            sizes,
            sized: &mut rest[..usize::from(self.keeps_sizes) * self.blocks],
        }
    }

    pub fn write_first_frame(&self, frame: &mut [Block]) {
        frame.fill(Block::default());
        let Frame {
            state,
            needs,
            sizes,
            sized,
            ..
        } = self.split_frame(frame);
        let (full_words, odd_rows) = (self.rows.len() / 32, self.rows.len() % 32);
        words_mut(state)[..full_words].fill(u32::MAX);
        if odd_rows > 0 {
            words_mut(state)[full_words] = (1 << odd_rows) - 1;
        }
        for (lane, quota) in self.quotas.iter().enumerate() {
            if quota.need > 0 || self.effects.keeps_open(lane) {
                insert(state, self.lane_bit(lane));
            }
        }
        for (need, quota) in words_mut(needs).iter_mut().zip(&self.quotas) {
            *need = quota.need;
        }
        words_mut(sizes)[..self.sizes.len()].copy_from_slice(&self.sizes);
        sized.copy_from_slice(&state[..sized.len()]);
    }

    #[inline(always)]
    pub fn lane_bit(&self, lane: usize) -> usize {
        self.row_words * 32 + lane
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

    /// The rows that have this very cell, if a mask has just those.
    #[inline(always)]
    pub fn rows_with(&self, term: Term) -> Option<&[Block]> {
        let lanes = self.quotas.len() as u32;
        let mask = if term.spared > lanes {
            term.spared
        } else {
            term.column
        };
        (term.spared > lanes || term.column < lanes || !self.has_shades)
            .then(|| self.mask(mask as usize))
    }

    #[inline(always)]
    pub fn bumps(&self, row: usize) -> &[Bump] {
        &self.bumps[self.bump_starts[row] as usize..self.bump_starts[row + 1] as usize]
    }

    /// The open lanes of `group`, one bit each.
    #[inline(always)]
    pub fn open_lanes(&self, state: &[u32], group: usize) -> u16 {
        (state[self.row_words + group / 2] >> (group % 2 * LANES)) as u16
    }

    /// Sets `counts` to how many rows of `set` are in each lane, at least where `state` has any open.
    #[inline(always)]
    pub fn count_all<S: Simd>(
        &self,
        simd: S,
        state: &[Block],
        set: &[Block],
        counts: &mut [Block],
    ) {
        let (state, counts) = (words(state), &mut counts[..self.spans.len()]);
        if self.row_words > 64 || self.spans.len() <= 2 {
            for (group, counts) in counts.iter_mut().enumerate() {
                if self.spans.len() <= 2 || self.open_lanes(state, group) != 0 {
                    counts.store(self.count(simd, group, [words(set)])[0]);
                }
            }
            return;
        }
        // Only the words that have rows, for four groups at once.
        let mut in_use = 0;
        for (place, block) in set.iter().take(4).enumerate() {
            in_use |= u64::from(nonzero(block.load(simd))) << (place * LANES);
        }
        let in_use = in_use & u64::MAX.unbounded_shr(64 - self.row_words as u32);
        let set = &words(set)[..self.row_words];
        for (chunk, counts) in counts.chunks_mut(4).enumerate() {
            let tiles = &self.tiles[4 * chunk * self.row_words..];
            let tiles: [_; 4] =
                std::array::from_fn(|group| &tiles[group * self.row_words..][..set.len()]);
            let mut sums = [u32x16::splat(simd, 0); 4];
            for word in Ones(in_use) {
                let rows = u32x16::splat(simd, set[word]);
                for (sum, tiles) in sums.iter_mut().zip(tiles) {
                    *sum += (tiles[word].load(simd) & rows).count_ones();
                }
            }
            for (group, sum) in sums.into_iter().enumerate() {
                if let Some(count) = counts.get_mut(group) {
                    count.store(sum);
                }
            }
        }
    }

    /// For each of several sets of rows, how many of them are in each lane of `group`.
    #[inline(always)]
    pub fn count<S: Simd, const N: usize>(
        &self,
        simd: S,
        group: usize,
        sets: [&[u32]; N],
    ) -> [u32x16<S>; N] {
        let span = self.spans[group].clone();
        let tiles = &self.tiles[group * self.row_words..][span.clone()];
        let mut counts = [u32x16::splat(simd, 0); N];
        let mut spanned = sets;
        for set in &mut spanned {
            *set = &set[span.clone()][..tiles.len()];
        }
        for (word, tile) in tiles.iter().enumerate() {
            let tile = tile.load(simd);
            for (count, set) in counts.iter_mut().zip(&spanned) {
                *count += (tile & set[word]).count_ones();
            }
        }
        counts
    }
}
