//! Bitsets in blocks of 512 bits, which is one vector on the widest processors.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{mask32x16, prelude::*, u32x16};

/// Words in a block, and columns in a group.
pub(super) const LANES: usize = 16;
pub(super) const BLOCK_BITS: usize = 32 * LANES;
/// The blocks in the longest state that is held in registers.
pub(super) const SHORT: usize = 4;

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub [u32; LANES]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: u32x16<S>) {
        vector.store_array(&mut self.0);
    }
}

/// Stops the compiler from unrolling a loop, which only slows one of a few rounds.
#[inline(always)]
pub(super) fn keep_rolled() {
    std::hint::black_box(());
}

/// 0, 1, 2, ...
#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> u32x16<S> {
    u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// The lanes that the low 16 bits of `bits` name.
#[inline(always)]
pub(super) fn lanes<S: Simd>(simd: S, bits: u16) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, u64::from(bits))
}

/// A bit for each word that is not zero.
#[inline(always)]
pub(super) fn nonzero<S: Simd>(vector: u32x16<S>) -> u32 {
    vector.simd_ne(0).to_bitmask() as u32
}

#[inline(always)]
pub(super) fn words(blocks: &[Block]) -> &[u32] {
    bytemuck::cast_slice(blocks)
}

#[inline(always)]
pub(super) fn words_mut(blocks: &mut [Block]) -> &mut [u32] {
    bytemuck::cast_slice_mut(blocks)
}

#[inline(always)]
pub(super) fn contains(set: &[Block], bit: usize) -> bool {
    words(set)[bit / 32] >> (bit % 32) & 1 != 0
}

#[inline(always)]
pub(super) fn insert(set: &mut [Block], bit: usize) {
    words_mut(set)[bit / 32] |= 1 << (bit % 32);
}

/// Rewrites the whole block, since loading a vector right after a narrower store stalls.
#[inline(always)]
pub(super) fn remove<S: Simd>(simd: S, set: &mut [Block], bit: usize) {
    let block = &mut set[bit / BLOCK_BITS];
    let in_word = lane_numbers(simd).simd_eq((bit / 32 % LANES) as u32);
    let old = block.load(simd);
    block.store(in_word.select(old & !(1 << (bit % 32)), old));
}

#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, set: &mut [Block], other: &[Block]) {
    for (block, other) in set.iter_mut().zip(other) {
        keep_rolled();
        block.store(block.load(simd) & !other.load(simd));
    }
}

/// The lowest bit in both sets, which must meet. It has no branch on their contents.
#[inline(always)]
pub(super) fn first_common<S: Simd>(simd: S, left: &[Block], right: &[Block]) -> usize {
    let (mut word, count) = (0, left.len());
    for (place, (left, right)) in left.iter().zip(right).enumerate().rev() {
        let found = nonzero(left.load(simd) & right.load(simd));
        let first = place * LANES + found.trailing_zeros() as usize % LANES;
        word = std::hint::select_unpredictable(found != 0 || place + 1 == count, first, word);
    }
    word * 32 + (words(left)[word] & words(right)[word]).trailing_zeros() as usize
}

/// The highest bit in the first `word_count` words that is in both sets, which must meet there.
#[inline(always)]
pub(super) fn last_common<S: Simd>(
    simd: S,
    left: &[Block],
    right: &[Block],
    word_count: usize,
) -> usize {
    let mut nonzero_words = 0;
    for (place, (left, right)) in left.iter().zip(right).enumerate() {
        nonzero_words |= u64::from(nonzero(left.load(simd) & right.load(simd))) << (place * LANES);
    }
    let word = (nonzero_words & ((1 << word_count) - 1) | 1).ilog2() as usize;
    word * 32 + (words(left)[word] & words(right)[word] | 1).ilog2() as usize
}

/// The set bits of a word, ascending.
pub(super) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(bit)
    }
}

/// A bit for each word in the first four blocks that is not zero.
#[inline(always)]
pub(super) fn nonzero_words<S: Simd>(simd: S, set: &[Block]) -> u64 {
    let mut in_use = 0;
    for (place, block) in set.iter().take(4).enumerate() {
        keep_rolled();
        in_use |= u64::from(nonzero(block.load(simd))) << (place * LANES);
    }
    in_use
}

/// Removes the first member of a set with these [`nonzero_words`]. It has no branch, so a loop
/// over a few members has only its end to guess.
#[inline(always)]
pub(super) fn pop_first(set: &mut [Block], in_use: &mut u64) -> usize {
    let place = in_use.trailing_zeros() as usize;
    let word = &mut words_mut(set)[place];
    let bit = word.trailing_zeros() as usize;
    *word &= word.wrapping_sub(1);
    *in_use &= *in_use - u64::from(*word == 0);
    32 * place + bit
}

/// The bits below `end` that are in both sets, ascending.
pub(super) struct Common<'a, S> {
    simd: S,
    left: &'a [Block],
    right: &'a [Block],
    end: usize,
    next_block: usize,
    /// The words of the last block that are still to be read.
    unread: Ones,
    word: usize,
    bits: Ones,
}

#[inline(always)]
pub(super) fn common<'a, S: Simd>(
    simd: S,
    left: &'a [Block],
    right: &'a [Block],
    end: usize,
) -> Common<'a, S> {
    Common {
        simd,
        left,
        right,
        end,
        next_block: 0,
        unread: Ones(0),
        word: 0,
        bits: Ones(0),
    }
}

impl<S: Simd> Iterator for Common<'_, S> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits.0 == 0 {
            while self.unread.0 == 0 {
                let (left, right) = (
                    self.left.get(self.next_block)?,
                    self.right.get(self.next_block)?,
                );
                self.unread.0 = u64::from(nonzero(left.load(self.simd) & right.load(self.simd)));
                self.next_block += 1;
            }
            self.word = (self.next_block - 1) * LANES + self.unread.next()?;
            self.bits.0 = u64::from(words(self.left)[self.word] & words(self.right)[self.word]);
        }
        let bit = self.word * 32 + self.bits.next()?;
        (bit < self.end).then_some(bit)
    }
}
