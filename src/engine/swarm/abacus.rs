//! Counts, in every node at once, how many of some planes have its bit.

use fearless_simd::prelude::*;

use super::Nodes;
use crate::engine::block::Block;

/// The greatest count that can be told from those below it.
pub(super) const MOST_COUNT: usize = 16;

/// The nodes that have more than 0, 1, 2, ... of the planes at these `places`.
#[inline(always)]
pub(super) fn exceed<S: Simd, const N: usize>(
    simd: S,
    places: &[u32],
    planes: &[Block],
) -> [Nodes<S>; N] {
    let mut over = [Nodes::splat(simd, 0); N];
    for &place in places {
        let plane = planes[place as usize].load(simd);
        for count in (1..N).rev() {
            over[count] |= over[count - 1] & plane;
        }
        over[0] |= plane;
    }
    over
}

/// For counts that are known only at run time.
pub(super) struct Abacus([Block; MOST_COUNT + 1]);

impl Default for Abacus {
    fn default() -> Self {
        Self([Block::default(); MOST_COUNT + 1])
    }
}

impl Abacus {
    /// Counts at least as far as `most`, or as far as it can.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, places: &[u32], planes: &[Block], most: usize) {
        match most {
            ..=4 => self.count_to::<S, 4>(simd, places, planes),
            5..=8 => self.count_to::<S, 8>(simd, places, planes),
            _ => self.count_to::<S, MOST_COUNT>(simd, places, planes),
        }
    }

    #[inline(always)]
    fn count_to<S: Simd, const N: usize>(&mut self, simd: S, places: &[u32], planes: &[Block]) {
        for (rod, over) in self.0.iter_mut().zip(exceed::<S, N>(simd, places, planes)) {
            rod.store(over);
        }
    }

    /// The nodes with a count of this much or more, which is from 1 to what was asked for. Past
    /// [`MOST_COUNT`] there are none.
    #[inline(always)]
    pub fn at_least<S: Simd>(&self, simd: S, count: usize) -> Nodes<S> {
        self.0[(count - 1).min(MOST_COUNT)].load(simd)
    }
}

/// Modelled cycles to count so many planes as far as `most`.
pub(super) fn work(planes: usize, most: usize) -> usize {
    let rods = most.next_power_of_two().clamp(4, MOST_COUNT);
    10 + (planes + 2) * (1 + rods / 2)
}
