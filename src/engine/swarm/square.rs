//! Turns planes into words, and back.

use fearless_simd::{prelude::*, u32x16};

use crate::engine::block::Block;

/// The bits in a word.
pub(super) const SIDE: usize = u32::BITS as usize;

/// Room for a square of bits in each lane.
#[derive(Default)]
pub(super) struct Square([Block; SIDE]);

impl Square {
    /// In each lane, bit `i` of the vector that it gives for `j` is bit `j` of the one that it got
    /// for `i`. All would not fit in registers, so it takes two passes.
    #[inline(always)]
    pub fn transpose<S: Simd>(
        &mut self,
        simd: S,
        get: impl Fn(usize) -> u32x16<S>,
        mut give: impl FnMut(usize, u32x16<S>),
    ) {
        for first in 0..8 {
            let mut four = [get(first), get(first + 8), get(first + 16), get(first + 24)];
            exchange(&mut four, 2, 16);
            exchange(&mut four, 1, 8);
            for (place, &vector) in four.iter().enumerate() {
                self.0[first + 8 * place].store(vector);
            }
        }
        for (chunk, blocks) in self.0.as_chunks::<8>().0.iter().enumerate() {
            let mut eight = [u32x16::splat(simd, 0); 8];
            for (vector, block) in eight.iter_mut().zip(blocks) {
                *vector = block.load(simd);
            }
            exchange(&mut eight, 4, 4);
            exchange(&mut eight, 2, 2);
            exchange(&mut eight, 1, 1);
            for (place, &vector) in eight.iter().enumerate() {
                give(8 * chunk + place, vector);
            }
        }
    }
}

/// Between vectors that are so far `apart`, exchanges every other field of `width` bits.
#[inline(always)]
fn exchange<S: Simd, const N: usize>(vectors: &mut [u32x16<S>; N], apart: usize, width: u32) {
    let low = u32::MAX / ((1 << width) + 1);
    for pair in 0..N / 2 {
        let place = pair / apart * 2 * apart + pair % apart;
        let (first, second) = (vectors[place], vectors[place + apart]);
        vectors[place] = first & low | (second << width) & !low;
        vectors[place + apart] = (first >> width) & low | second & !low;
    }
}
