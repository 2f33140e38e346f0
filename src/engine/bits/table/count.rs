//! Counts rows by lane: one AND and one population count serve 32 rows of 16 lanes.

use fearless_simd::{prelude::*, u8x64, u32x16};

use super::Table;
use crate::engine::block::{Block, LANES, Ones, nonzero_words, words};

/// A way to sum up words of rows, lane by lane.
pub(in crate::engine::bits) trait Gauge {
    fn add<S: Simd>(sum: u32x16<S>, rows: u32x16<S>) -> u32x16<S>;

    /// What a sum comes to, after its last word.
    #[inline(always)]
    fn finish<S: Simd>(sum: u32x16<S>) -> u32x16<S> {
        sum
    }

    /// One sum for all the lanes of `sums`.
    fn reduce<S: Simd>(sums: u32x16<S>) -> u32;
}

/// The number of rows.
pub(in crate::engine::bits) struct HowMany;

/// The same, for at most [`Self::MOST_WORDS`]. Without a population count, it saves widening each
/// word's bytes.
pub(in crate::engine::bits) struct InBytes;

/// Zero only if there is no row.
pub(in crate::engine::bits) struct Any;

impl Gauge for HowMany {
    #[inline(always)]
    fn add<S: Simd>(sum: u32x16<S>, rows: u32x16<S>) -> u32x16<S> {
        sum + rows.count_ones()
    }

    #[inline(always)]
    fn reduce<S: Simd>(sums: u32x16<S>) -> u32 {
        sums.reduce_sum()
    }
}

impl InBytes {
    const MOST_WORDS: usize = u8::MAX as usize / 8;

    #[inline(always)]
    pub fn suits<S: Simd>(table: &Table) -> bool {
        S::u32s::LEN < LANES && table.row_words <= Self::MOST_WORDS
    }
}

impl Gauge for InBytes {
    #[inline(always)]
    fn add<S: Simd>(sum: u32x16<S>, rows: u32x16<S>) -> u32x16<S> {
        sum + rows
            .bitcast::<u8x64<S>>()
            .count_ones()
            .bitcast::<u32x16<S>>()
    }

    #[inline(always)]
    fn finish<S: Simd>(sum: u32x16<S>) -> u32x16<S> {
        let pairs = (sum & 0x00FF_00FF) + (sum >> 8 & 0x00FF_00FF);
        (pairs + (pairs << 16)) >> 16
    }

    #[inline(always)]
    fn reduce<S: Simd>(sums: u32x16<S>) -> u32 {
        HowMany::reduce(sums)
    }
}

impl Gauge for Any {
    #[inline(always)]
    fn add<S: Simd>(sum: u32x16<S>, rows: u32x16<S>) -> u32x16<S> {
        sum | rows
    }

    #[inline(always)]
    fn reduce<S: Simd>(sums: u32x16<S>) -> u32 {
        sums.simd_ne(0).any_true().into()
    }
}

impl Table {
    /// Modelled cycles to count every lane afresh.
    #[inline(always)]
    pub fn count_work(&self) -> usize {
        self.tile_count + 8 * self.spans.len()
    }

    /// Sets `counts` to a gauge of the rows of `set` in each lane, at least in those open in `state`.
    #[inline(always)]
    pub fn count_all<S: Simd, G: Gauge>(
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
                    counts.0[place] = self.count_reach::<S, G>(simd, group * LANES + place, set);
                }
            }
            return;
        }
        if self.row_words > 64 || self.spans.len() <= 2 {
            for (group, counts) in counts.iter_mut().enumerate() {
                if self.spans.len() <= 2 || self.open_lanes(state, group) != 0 {
                    counts.store(self.count::<S, G, 1>(simd, group, [words(set)])[0]);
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
                    *sum = G::add(*sum, tiles[word].load(simd) & rows);
                }
            }
            for (group, sum) in sums.into_iter().enumerate() {
                if let Some(count) = counts.get_mut(group) {
                    count.store(G::finish(sum));
                }
            }
        }
    }

    #[inline(always)]
    fn count_reach<S: Simd, G: Gauge>(&self, simd: S, lane: usize, set: &[Block]) -> u32 {
        let (mask, mut counts) = (self.mask(lane), u32x16::splat(simd, 0));
        for place in self.reaches[lane].clone() {
            let rows = set[place].load(simd) & self.row_bits(simd, place);
            counts = G::add(counts, mask[place].load(simd) & rows);
        }
        G::reduce(G::finish(counts))
    }

    /// For each of several sets of rows, a gauge of those in each lane of `group`.
    #[inline(always)]
    pub fn count<S: Simd, G: Gauge, const N: usize>(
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
                *count = G::add(*count, tile & set[word]);
            }
        }
        for count in &mut counts {
            *count = G::finish(*count);
        }
        counts
    }
}
