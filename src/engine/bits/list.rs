//! The members of a bitset as a list, made with no branch on them.
//!
//! Loops over the bits of each word end at places that the processor cannot guess. One loop over
//! a list has only one such end.

use std::ops::Deref;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::block::Block;

const PLACES: [u8; 64] = {
    let (mut places, mut place) = ([0; 64], 0);
    while place < 64 {
        places[place] = place as u8;
        place += 1;
    }
    places
};

#[derive(Default)]
pub(super) struct List {
    members: Vec<u16>,
    length: usize,
}

impl List {
    /// Makes room for the members of a set of so many bits.
    pub fn reserve(&mut self, bits: usize) {
        self.members.resize(self.members.len().max(bits + 128), 0);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Appends the ones of `bits`, which is 64-bit word `number` of its set.
    #[inline(always)]
    pub fn push_ones<S: Simd>(&mut self, simd: S, bits: u64, number: usize) {
        let (base, count) = ((64 * number) as u16, bits.count_ones() as usize);
        let room = &mut self.members[self.length..][..64];
        self.length += count;
        #[cfg(target_arch = "x86_64")]
        if simd.level().as_avx512().is_some() {
            let (low, high) = u8x64::load_array(simd, PLACES)
                .compress(mask8x64::from_bitmask(simd, bits))
                .widen();
            (low + base).store_slice(&mut room[..32]);
            if count > 32 {
                (high + base).store_slice(&mut room[32..]);
            }
            return;
        }
        // With no instruction for it, four at a time does nearly as well. The excess is harmless.
        let mut bits = bits;
        for four in room.as_chunks_mut::<4>().0 {
            for member in four {
                *member = base.wrapping_add(bits.trailing_zeros() as u16);
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }

    /// Lists a set that is empty beyond its first `word_count` 32-bit words.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, set: &[Block], word_count: usize) {
        self.clear();
        let words: &[u64] = bytemuck::cast_slice(set);
        for (number, &bits) in words[..word_count.div_ceil(2)].iter().enumerate() {
            self.push_ones(simd, bits, number);
        }
    }
}

impl Deref for List {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.members[..self.length]
    }
}
