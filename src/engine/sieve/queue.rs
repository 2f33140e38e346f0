//! States side by side, word by word, and the one loop over them.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::field::{VOID, Word};
use super::plan::Move;

/// States in the widest vector.
pub(super) const LANES: usize = 16;
/// The most words in a state, with the one for its number in the lineage.
pub(super) const MOST_WORDS: usize = size_of::<Word>() / size_of::<u32>() + 1;

/// Whole vectors of states of `N` words.
pub(super) type States<'a, const N: usize> = [&'a [u32]; N];

#[derive(Default)]
pub(super) struct Queue {
    pub words: [Vec<u32>; MOST_WORDS],
    pub length: usize,
}

impl Queue {
    /// Holds `count` states from now on, whose words the caller is to write.
    pub fn restart(&mut self, count: usize) -> impl Iterator<Item = &mut [u32]> {
        self.length = count;
        self.words.iter_mut().map(move |word| {
            word.resize(word.len().max(count + LANES), 0);
            &mut word[..count]
        })
    }

    pub fn append<const N: usize>(&mut self, other: &Self) {
        for (room, word) in self.reserve::<N>(other.length).iter_mut().zip(&other.words) {
            room[..other.length].copy_from_slice(&word[..other.length]);
        }
        self.length += other.length;
    }

    /// Fills the last vector with void states.
    #[inline(always)]
    pub fn pad(&mut self) {
        self.words[0][self.length..][..LANES].fill(VOID as u32);
    }

    /// The vectors that hold some states, which reach to the padding or are whole.
    #[inline(always)]
    pub fn states<const N: usize>(&self, range: Range<usize>) -> States<'_, N> {
        let mut states = [&[][..]; N];
        for (states, word) in states.iter_mut().zip(&self.words) {
            *states = &word[range.start..][..range.len().next_multiple_of(LANES)];
        }
        states
    }

    /// Room for `count` more states, and a vector beyond them.
    #[inline(always)]
    fn reserve<const N: usize>(&mut self, count: usize) -> [&mut [u32]; N] {
        let (start, end) = (self.length, self.length + count + LANES);
        let mut room = [(); N].map(|()| &mut [][..]);
        for (room, word) in room.iter_mut().zip(&mut self.words) {
            if word.len() < end {
                word.resize(end, 0);
            }
            *room = &mut word[start..end];
        }
        room
    }

    /// Appends what a move makes of the states that it applies to, less the bits in `clear`.
    #[inline(always)]
    pub fn extend<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        next: &Move,
        clear: Word,
        states: States<N>,
    ) {
        let (mut masks, wide) = (
            [[0; N]; 5],
            [next.add, next.test, next.want, next.set, clear],
        );
        for (words, wide) in masks.iter_mut().zip(wide) {
            for (word, shift) in words.iter_mut().zip((0..).step_by(u32::BITS as usize)) {
                *word = wide.unbounded_shr(shift) as u32;
            }
        }
        let [add, test, want, set, clear] = masks;
        let (width, count, mut born) = (S::u32s::LEN, states[0].len(), 0);
        let children = self.reserve::<N>(count);
        for at in (0..count / width).map(|vector| vector * width) {
            let (mut sums, mut faults) = ([S::u32s::splat(simd, 0); N], S::u32s::splat(simd, 0));
            for word in 0..N {
                sums[word] = S::u32s::from_slice(simd, &states[word][at..at + width]) + add[word];
                faults |= sums[word] & test[word] ^ want[word];
            }
            let applies = faults.simd_eq(0);
            for word in 0..N {
                let child = (sums[word] | set[word]) & !clear[word];
                child
                    .compress(applies)
                    .store_slice(&mut children[word][born..born + width]);
            }
            born += applies.to_bitmask().count_ones() as usize;
        }
        self.length += born;
    }
}

/// Modelled cycles to try a move on some vectors of states of so many words.
#[inline(always)]
pub(super) fn move_work(vectors: usize, words: usize) -> usize {
    16 + 4 * words + 3 * vectors * words
}
