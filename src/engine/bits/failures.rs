//! How often each column has starved, as a guide to where the difficulty lies (Boussemart and
//! others, 2004).

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::degrees::SHUT;
use crate::engine::block::{Block, LANES, lane_numbers, words, words_mut};
use crate::engine::{Choice, Column, Quota};

/// Choices from one table before its copy of the counts learns of failures in the others.
const RENEWAL: u32 = 32;
/// Among columns of one degree, the order of the input stands against fewer times the failures.
/// But while they are few, they all come from the part of the search in hand, and each one tells.
const TIE_BREAK: u32 = 4;
const FEW: u32 = 32;

pub(super) struct Failures {
    /// For each primary column, from 1.
    counts: Vec<u32>,
    /// For each table, the counts in the order of its lanes, and the choices until they are renewed.
    copies: Vec<(Vec<Block>, u32)>,
}

impl Failures {
    pub fn new(columns: usize) -> Self {
        Self {
            counts: vec![1; columns],
            copies: Vec::new(),
        }
    }

    pub fn forget(&mut self) {
        self.counts.fill(1);
        self.copies.iter_mut().for_each(|copy| copy.1 = 0);
    }

    /// Call this when table `number` is built.
    pub fn forget_lanes(&mut self, number: usize) {
        self.copies
            .resize_with(self.copies.len().max(number + 1), Default::default);
        self.copies[number].1 = 0;
    }

    /// `column`, which is `lane` of table `number`, has starved.
    #[inline(always)]
    pub fn add(&mut self, column: u32, number: usize, lane: usize) {
        if let Some(count) = words_mut(&mut self.copies[number].0).get_mut(lane) {
            *count += 1;
        }
        let count = &mut self.counts[column as usize];
        *count += 1;
        if *count >= 1 << 24 {
            self.counts
                .iter_mut()
                .for_each(|count| *count = count.div_ceil(2));
        }
    }

    /// The open lane with the least degree for its failures.
    #[inline(always)]
    pub fn most_troubled<S: Simd>(
        &mut self,
        simd: S,
        number: usize,
        quotas: &[Quota],
        degrees: &[Block],
        fewest: Choice,
    ) -> Choice {
        let (copy, uses_left) = &mut self.copies[number];
        if *uses_left == 0 {
            *uses_left = RENEWAL;
            copy.resize(quotas.len().div_ceil(LANES), Block::default());
            for (count, quota) in words_mut(copy).iter_mut().zip(quotas) {
                *count = self.counts[quota.column as usize];
            }
        }
        *uses_left -= 1;
        let mut least = u32x16::splat(simd, u32::MAX);
        for (group, (counts, degrees)) in copy.iter().zip(degrees).enumerate() {
            let degrees = degrees.load(simd);
            let ratios =
                degrees.to_float::<f32x16<S>>() / counts.load(simd).to_float::<f32x16<S>>();
            // Positive floats sort as their bits do, and the low bits can be spared for the lane.
            let ranks =
                ratios.to_bits() << 1 & 0xFFFF_0000 | (lane_numbers(simd) + (group * LANES) as u32);
            least = degrees.simd_eq(SHUT).select(least, least.min(ranks));
        }
        let (lane, counts, degrees) = (
            (least.reduce_min() & 0xFFFF) as usize,
            words(copy),
            words(degrees),
        );
        let earliest = fewest.column.0 as usize;
        let is_close = degrees[lane] == fewest.degree
            && (FEW..TIE_BREAK * counts[earliest]).contains(&counts[lane]);
        if is_close {
            fewest
        } else {
            Choice {
                column: Column(lane as u32),
                degree: degrees[lane],
            }
        }
    }
}
