//! Each lane's degree in binary, one bitset for each digit, kept up to date as rows die.
//!
//! Where few rows die at a time, that beats counting afresh. A few operations then find every
//! starved or forced lane among 512. What is kept is minus the degree, so a death adds one.

use fearless_simd::{prelude::*, u32x16};

use super::effects::Effects;
use super::list::List;
use crate::engine::Quota;
use crate::engine::block::{BLOCK_BITS, Block, LANES, insert, keep_rolled, lanes, words};

/// Rows that are added together, and the digits that they are added in before a carry.
pub(super) const PARTY: usize = 8;
const LOW_DIGITS: usize = PARTY.ilog2() as usize;

/// Its bitsets match the last blocks of a state, which hold the lanes.
#[derive(Default)]
pub(super) struct Ledger {
    /// The length of one digit's bitset, or 0 if the table keeps no ledger.
    pub blocks: usize,
    /// The last is the sign.
    digits: usize,
    first_lane: usize,
    lanes: usize,
    /// For each block, the lanes of each row, and then those of a row that has none.
    rows: Vec<Block>,
    /// The bits that are lanes.
    all: Vec<Block>,
}

impl Ledger {
    /// `lane_bits` are the places of the lanes in a state, and `most` bounds the sizes and needs.
    pub fn build(
        &mut self,
        effects: &Effects,
        rows: usize,
        lane_bits: std::ops::Range<usize>,
        most: u32,
    ) {
        self.first_lane = lane_bits.start % BLOCK_BITS;
        self.lanes = lane_bits.len();
        self.blocks = (self.first_lane + lane_bits.len()).div_ceil(BLOCK_BITS);
        self.digits = ((most + 1).ilog2() as usize + 2).max(LOW_DIGITS + 1);
        for (blocks, length) in [(&mut self.rows, rows + 1), (&mut self.all, 1)] {
            blocks.clear();
            blocks.resize(length * self.blocks, Block::default());
        }
        (0..lane_bits.len()).for_each(|lane| insert(&mut self.all, self.first_lane + lane));
        for row in 0..rows {
            let lanes = effects.terms(row).iter().map(|term| term.column as usize);
            for bit in lanes
                .filter(|&lane| lane < lane_bits.len())
                .map(|lane| self.first_lane + lane)
            {
                insert(
                    &mut self.rows[bit / BLOCK_BITS * (rows + 1) + row..],
                    bit % BLOCK_BITS,
                );
            }
        }
    }

    pub fn clear(&mut self) {
        self.blocks = 0;
    }

    #[inline(always)]
    pub fn is_kept(&self) -> bool {
        self.blocks > 0
    }

    /// Its part of a frame: the digits of each block, and then the lanes that have been pairs.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.blocks * (self.digits + 1)
    }

    /// Fills empty `digits` for lanes of these sizes.
    pub fn open(&self, digits: &mut [Block], sizes: &[u32], quotas: &[Quota]) {
        for (bit, (size, quota)) in (self.first_lane..).zip(sizes.iter().zip(quotas)) {
            let value = quota.need.wrapping_sub(size + 1);
            for (digit, block) in digits[bit / BLOCK_BITS * self.digits..][..self.digits]
                .iter_mut()
                .enumerate()
            {
                block.0[bit / 32 % LANES] |= (value >> digit & 1) << (bit % 32);
            }
        }
    }

    /// Modelled cycles to enter so many deaths.
    #[inline(always)]
    pub fn work(&self, rows: usize) -> usize {
        self.blocks * (8 + rows.div_ceil(PARTY) * (10 + self.digits))
    }

    /// Enters the rows that have died in one block of lanes, of which `state` has the open ones.
    /// Returns those that have starved, and those that have no row to spare.
    #[inline(always)]
    pub fn enter<S: Simd>(
        &self,
        simd: S,
        block: usize,
        died: &[[u16; PARTY]],
        state: &Block,
        digits: &mut [Block],
    ) -> (u32x16<S>, u32x16<S>) {
        let stride = self.rows.len() / self.blocks;
        let rows = &self.rows[block * stride..][..stride];
        let (low, high) = digits[block * self.digits..][..self.digits].split_at_mut(LOW_DIGITS);
        let (mut ones, mut twos, mut fours) =
            (low[0].load(simd), low[1].load(simd), low[2].load(simd));
        for party in died {
            let row = |place: usize| rows[usize::from(party[place]).min(stride - 1)].load(simd);
            let (a, b) = (
                add(&mut ones, row(0), row(1)),
                add(&mut ones, row(2), row(3)),
            );
            let (c, d) = (
                add(&mut ones, row(4), row(5)),
                add(&mut ones, row(6), row(7)),
            );
            let mut carry = add(&mut fours, add(&mut twos, a, b), add(&mut twos, c, d));
            for digit in &mut *high {
                keep_rolled();
                let old = digit.load(simd);
                digit.store(old ^ carry);
                carry &= old;
            }
        }
        low[0].store(ones);
        low[1].store(twos);
        low[2].store(fours);
        let open = state.load(simd) & self.all[block].load(simd);
        let (mut tight, mut sign) = (open & ones & twos & fours, open);
        for digit in high {
            keep_rolled();
            sign = digit.load(simd);
            tight &= sign;
        }
        (open & !sign, tight)
    }

    /// The open lanes of one block that have degree 2, and did not the last time this was asked.
    #[inline(always)]
    pub fn new_pairs<S: Simd>(
        &self,
        simd: S,
        block: usize,
        state: &Block,
        digits: &mut [Block],
    ) -> u32x16<S> {
        let (digits, seen) = digits.split_at_mut(self.blocks * self.digits);
        let digits = &digits[block * self.digits..][..self.digits];
        let mut pairs = state.load(simd) & self.all[block].load(simd) & !digits[0].load(simd);
        for digit in &digits[1..] {
            keep_rolled();
            pairs &= digit.load(simd);
        }
        let old = seen[block].load(simd);
        seen[block].store(pairs);
        pairs & !old
    }

    /// Lists the lanes in a set that is laid out as a digit is, and has a block to spare.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, set: &mut [Block], lanes: &mut List) {
        set[self.blocks].0[0] = 0;
        lanes.fill(
            simd,
            &words(set)[self.first_lane / 32..],
            self.lanes.div_ceil(32),
        );
    }

    /// The bit of lane 0 in a digit.
    #[inline(always)]
    pub fn first_lane(&self) -> usize {
        self.first_lane
    }

    /// The degrees in one group, of the lanes that need rows and have them.
    #[inline(always)]
    pub fn degrees<S: Simd>(&self, simd: S, group: usize, digits: &[Block]) -> u32x16<S> {
        let bit = self.first_lane + group * LANES;
        let (mut degrees, mut weight) = (
            u32x16::splat(simd, 1 << (self.digits - 1)),
            u32x16::splat(simd, 1),
        );
        for digit in &digits[bit / BLOCK_BITS * self.digits..][..self.digits - 1] {
            keep_rolled();
            let halves: &[u16; 2 * LANES] = bytemuck::cast_ref(&digit.0);
            degrees =
                lanes(simd, halves[bit % BLOCK_BITS / LANES]).select(degrees - weight, degrees);
            weight += weight;
        }
        degrees
    }
}

/// A full adder in each bit: leaves the sum in `sum`, and returns the carry.
#[inline(always)]
fn add<S: Simd>(sum: &mut u32x16<S>, left: u32x16<S>, right: u32x16<S>) -> u32x16<S> {
    let carry = left & right | *sum & (left ^ right);
    *sum ^= left ^ right;
    carry
}
