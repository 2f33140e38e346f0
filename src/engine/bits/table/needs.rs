//! The *counted* lanes, which one bit cannot track: they need several rows, or have room for
//! several and can fill up.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::Table;
use crate::engine::Matrix;
use crate::engine::block::{Block, LANES, Ones, lane_numbers, lanes, subtract, words, words_mut};
use crate::tuning::threshold;

/// The spare room of a lane whose upper bound cannot be reached.
const BOUNDLESS: u32 = 1 << 30;
/// Up to this many counted lanes in a row, on average, are cheaper one by one.
const FEW: usize = threshold(3, 1) as usize;

/// The counted lanes that a row has in four groups in a row.
#[derive(Clone, Copy)]
struct Bump {
    first_group: usize,
    lanes: u64,
}

#[derive(Default)]
pub(super) struct Bumps {
    all: Vec<Bump>,
    starts: Vec<u32>,
    /// Whether each has one lane.
    are_single: bool,
}

impl Table {
    /// The bits of counted lanes are not cleared by a row's effect.
    pub(super) fn find_counted_lanes(&mut self, matrix: &Matrix) {
        self.spare.clear();
        let mut cells = 0;
        for (lane, quota) in self.quotas.iter().enumerate() {
            let can_fill = quota.room < self.sizes[lane];
            // A lane that one row closes and fills, or that nothing fills, is forgotten once closed.
            let is_plain = matrix.is_exclusive(quota.column)
                || quota.need == quota.room.min(1) && (quota.room == 1 || !can_fill);
            if !is_plain && (can_fill || quota.need > 1) {
                self.spare
                    .resize(self.spans.len(), Block([BOUNDLESS; LANES]));
                self.effects.keep_open(lane);
                cells += self.sizes[lane] as usize;
                if can_fill {
                    words_mut(&mut self.spare)[lane] = quota.room - quota.need;
                }
            }
        }
        if !self.spare.is_empty() {
            self.list_bumps(self.blocks == 1 && cells <= FEW * self.rows.len());
        }
    }

    fn list_bumps(&mut self, are_single: bool) {
        let Bumps { all, starts, .. } = &mut self.bumps;
        all.clear();
        starts.clear();
        starts.push(0);
        for row in 0..self.rows.len() {
            let start = all.len();
            let lanes = self
                .effects
                .terms(row)
                .iter()
                .map(|term| term.column as usize);
            for lane in lanes.filter(|&lane| self.effects.keeps_open(lane)) {
                let (first_group, lanes) = (lane / 64 * 4, 1 << (lane % 64));
                match all[start..].last_mut() {
                    Some(bump) if bump.first_group == first_group && !are_single => {
                        bump.lanes |= lanes
                    }
                    _ => all.push(Bump { first_group, lanes }),
                }
            }
            starts.push(all.len() as u32);
        }
        self.bumps.are_single = are_single;
    }

    /// Counts a taken row in its lanes, and removes the rows of any that it fills.
    #[inline(always)]
    pub fn lower_needs<S: Simd>(
        &self,
        simd: S,
        row: usize,
        state: &mut [Block],
        needs: &mut [Block],
    ) {
        let Bumps {
            all,
            starts,
            are_single,
        } = &self.bumps;
        let bumps = &all[starts[row] as usize..starts[row + 1] as usize];
        if *are_single {
            let mut live = state[0].load(simd);
            for bump in bumps {
                let lane = bump.first_group * LANES + bump.lanes.trailing_zeros() as usize;
                let (group, place) = (&mut needs[lane / LANES], lane % LANES);
                let is_full = group.0[place].wrapping_add(words(&self.spare)[lane]) == 1;
                // A narrower store would stall the scan, which loads the whole group.
                let is_bumped = lane_numbers(simd).simd_eq(place as u32);
                group.store(is_bumped.select(group.load(simd) - 1, group.load(simd)));
                // Whether a lane fills is hard to guess, and the mask after the lanes is empty.
                live &=
                    !self.masks[select_unpredictable(is_full, lane, self.quotas.len())].load(simd);
            }
            return state[0].store(live);
        }
        for bump in bumps {
            let mut full = 0;
            let groups = needs[bump.first_group..]
                .iter_mut()
                .zip(&self.spare[bump.first_group..]);
            for (place, (block, spare)) in groups.take(4).enumerate() {
                let bumped = lanes(simd, (bump.lanes >> (place * LANES)) as u16);
                let needs = bumped.select(block.load(simd) - 1, block.load(simd));
                block.store(needs);
                full |= (needs + spare.load(simd)).simd_eq(0).to_bitmask() << (place * LANES);
            }
            for lane in Ones(full & bump.lanes) {
                subtract(simd, state, self.mask(bump.first_group * LANES + lane));
            }
        }
    }
}
