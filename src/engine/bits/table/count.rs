//! Counts rows by lane: one AND and one population count serve 32 rows of 16 lanes.

use fearless_simd::{prelude::*, u32x16};

use super::Table;
use crate::engine::block::{Block, LANES, Ones, nonzero_words, words};

impl Table {
    /// Modelled cycles to count every lane afresh.
    #[inline(always)]
    pub fn count_work(&self) -> usize {
        self.tile_count + 8 * self.spans.len()
    }

    /// Sets `counts` to how many rows of `set` are in each lane, at least in those open in `state`.
    #[inline(always)]
    pub fn count_all<S: Simd>(
        &self,
        simd: S,
        state: &[Block],
        set: &[Block],
        counts: &mut [Block],
    ) {
        let (state, counts) = (words(state), &mut counts[..self.spans.len()]);
        if !self.reaches.is_empty() {
            for (group, counts) in counts.iter_mut().enumerate() {
                for place in Ones(self.open_lanes(state, group).into()) {
                    counts.0[place] = self.count_reach(simd, group * LANES + place, set);
                }
            }
            return;
        }
        if self.row_words > 64 || self.spans.len() <= 2 {
            for (group, counts) in counts.iter_mut().enumerate() {
                if self.spans.len() <= 2 || self.open_lanes(state, group) != 0 {
                    counts.store(self.count(simd, group, [words(set)])[0]);
                }
            }
            return;
        }
        // Only the words that have rows, for four groups at once.
        let in_use = nonzero_words(simd, set) & u64::MAX.unbounded_shr(64 - self.row_words as u32);
        let set = &words(set)[..self.row_words];
        for (chunk, counts) in counts.chunks_mut(4).enumerate() {
            let tiles = &self.tiles[4 * chunk * self.row_words..];
            let group = |group: usize| &tiles[group * set.len()..][..set.len()];
            let tiles = [group(0), group(1), group(2), group(3)];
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

    #[inline(always)]
    fn count_reach<S: Simd>(&self, simd: S, lane: usize, set: &[Block]) -> u32 {
        let (mask, mut counts) = (self.mask(lane), u32x16::splat(simd, 0));
        for place in self.reaches[lane].clone() {
            let rows = set[place].load(simd) & self.row_bits(simd, place);
            counts += (mask[place].load(simd) & rows).count_ones();
        }
        counts.reduce_sum()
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
