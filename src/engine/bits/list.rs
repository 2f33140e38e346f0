//! The members of a bitset as a list, made with no branch on them.
//!
//! Loops over the bits of each word end at places that the processor cannot guess. One loop over
//! a list has only one such end.

use std::ops::Deref;

use fearless_simd::prelude::*;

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

    /// Keeps the members for which, with their places, `keep` holds, with no branch on that.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, u16) -> bool) {
        let (members, mut kept) = (&mut self.members[..self.length], 0);
        for place in 0..members.len() {
            let member = members[place];
            members[kept] = member;
            kept += usize::from(keep(place, member));
        }
        self.length = kept;
    }

    /// Appends the ones of `bits`, which is 64-bit word `number` of its set.
    #[inline(always)]
    pub fn push_ones<S: Simd>(&mut self, simd: S, bits: u64, number: usize) {
        let base = (64 * number) as u16;
        let room = &mut self.members[self.length..][..64];
        self.length += bits.count_ones() as usize;
        if compress(simd, bits, base, room) {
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

    /// Lists the first `count` of `words`, which must have one more. The rest are empty.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, words: &[u32], count: usize) {
        self.clear();
        for (number, &[low, high]) in words.as_chunks().0[..count.div_ceil(2)].iter().enumerate() {
            self.push_ones(simd, u64::from(high) << 32 | u64::from(low), number);
        }
    }

    /// The members in groups, the last of which is filled up with `u16::MAX`.
    #[inline(always)]
    pub fn groups<const N: usize>(&mut self) -> &[[u16; N]] {
        self.members[self.length..][..N].fill(u16::MAX);
        &self.members.as_chunks().0[..self.length.div_ceil(N)]
    }
}

/// Writes `base` plus the place of each one of `bits`, if there is an instruction for that.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn compress<S: Simd>(simd: S, bits: u64, base: u16, room: &mut [u16]) -> bool {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx512().is_some() {
        use fearless_simd::{mask8x64, u8x64};
        let places = u8x64::load_array(simd, std::array::from_fn(|place| place as u8));
        let (low, high) = places.compress(mask8x64::from_bitmask(simd, bits)).widen();
        // A longer store would mostly span two cache lines, which delays the reader.
        (low.split().0 + base).store_slice(&mut room[..16]);
        if bits.count_ones() > 16 {
            (low + base).store_slice(&mut room[..32]);
            (high + base).store_slice(&mut room[32..]);
        }
        return true;
    }
    false
}

impl Deref for List {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.members[..self.length]
    }
}
