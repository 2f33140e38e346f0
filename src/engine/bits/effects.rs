//! The *effect* of a row: the bits of a state that taking it clears.
//!
//! All effects together are quadratic in the rows, so each is worked out when first wanted, and
//! only so many are kept.

use fearless_simd::{prelude::*, u32x16};

use crate::engine::Matrix;
use crate::engine::block::{Block, SHORT, insert, remove};
use crate::tuning::threshold;

/// The most memory for the effects of one table. Beyond it, rows share places.
const MOST_BYTES: usize = 8 << 20;
/// Beyond this much memory, a kept effect is further from the processor than its masks are.
const NEAR_BYTES: usize = threshold(1 << 20, 500) as usize;
const VACANT: u32 = u32::MAX;

/// A cell as two masks: the rows in its column, and those of them that it excludes.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub column: u32,
    pub excluded: u32,
}

#[derive(Clone, Copy)]
struct Place {
    owner: u32,
    /// Where the effect is among the sets.
    start: u32,
}

#[derive(Default)]
pub(super) struct Effects {
    terms: Vec<Term>,
    starts: Vec<u32>,
    blocks: usize,
    all_exclusive: bool,
    /// For each lane, whether its bit outlasts a row that is taken in it.
    kept_open: Vec<bool>,
    /// Each row has the place that its low bits name.
    places: Vec<Place>,
    /// It grows as places are first used, since fresh memory costs more than a short search.
    sets: Vec<Block>,
    completed: usize,
    is_far: bool,
}

impl Effects {
    pub fn clear(&mut self, rows: usize, blocks: usize, lanes: u32, matrix: &Matrix) {
        self.terms.clear();
        self.starts.clear();
        self.starts.push(0);
        self.blocks = blocks;
        self.completed = 0;
        self.is_far = is_far(rows, blocks);
        self.all_exclusive = matrix.is_exact();
        self.kept_open.clear();
        self.kept_open.resize(lanes as usize, false);
        let most = MOST_BYTES / size_of::<Block>() / blocks;
        let places = rows.next_power_of_two().min(1 << most.ilog2());
        let start = |place| {
            if blocks <= SHORT {
                (place * blocks) as u32
            } else {
                VACANT
            }
        };
        self.places.clear();
        self.places.extend((0..places).map(|place| Place {
            owner: VACANT,
            start: start(place),
        }));
        if blocks <= SHORT {
            super::grow(&mut self.sets, rows * blocks);
        } else {
            self.sets.clear();
            self.sets.reserve(places.min(rows) * blocks);
        }
    }

    #[inline]
    pub fn add_row(&mut self, terms: impl Iterator<Item = Term>) {
        self.terms.extend(terms);
        self.starts.push(self.terms.len() as u32);
    }

    #[inline(always)]
    pub fn terms(&self, row: usize) -> &[Term] {
        &self.terms[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    pub fn keep_open(&mut self, lane: usize) {
        self.kept_open[lane] = true;
    }

    #[inline(always)]
    pub fn keeps_open(&self, lane: usize) -> bool {
        self.kept_open.get(lane) == Some(&true)
    }

    /// The effect of `row`, in a table with these masks whose lane bits start at `first_lane`.
    #[inline(always)]
    pub fn of<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
        masks: &[Block],
        first_lane: usize,
    ) -> &[Block] {
        let place = row & (self.places.len() - 1);
        if self.places[place].owner != row as u32 {
            self.work_out(simd, row, masks, first_lane);
        }
        &self.sets[self.places[place].start as usize..][..self.blocks]
    }

    /// `N` blocks of an effect. Those of a far table are worked out afresh, and may keep lanes open.
    #[inline(always)]
    pub fn part<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        (row, start): (usize, usize),
        masks: &[Block],
        first_lane: usize,
    ) -> [u32x16<S>; N] {
        if self.is_far {
            return conflicts(simd, self.terms(row), &masks[start..], self.blocks);
        }
        let mut part = [u32x16::splat(simd, 0); N];
        let effect = &self.of(simd, row, masks, first_lane)[start..][..N];
        for (vector, block) in part.iter_mut().zip(effect) {
            *vector = block.load(simd);
        }
        part
    }

    /// Works out every effect, in a table with short states.
    #[inline(always)]
    pub fn complete<S: Simd>(&mut self, simd: S, masks: &[Block], first_lane: usize) {
        while self.completed + 1 < self.starts.len() {
            self.of(simd, self.completed, masks, first_lane);
            self.completed += 1;
        }
    }

    /// The effects in order, once they are complete.
    pub fn all(&self) -> &[Block] {
        debug_assert!(self.blocks <= SHORT);
        &self.sets[..self.completed * self.blocks]
    }

    #[inline(never)]
    fn work_out<S: Simd>(&mut self, simd: S, row: usize, masks: &[Block], first_lane: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (place, blocks) = (row & (self.places.len() - 1), self.blocks);
                let place = &mut self.places[place];
                if place.start == VACANT {
                    place.start = self.sets.len() as u32;
                    self.sets.resize(self.sets.len() + blocks, Block::default());
                }
                place.owner = row as u32;
                let terms = &self.terms[self.starts[row] as usize..self.starts[row + 1] as usize];
                let effect = &mut self.sets[place.start as usize..][..blocks];
                let (fours, rest) = effect.as_chunks_mut::<SHORT>();
                for (number, four) in fours.iter_mut().enumerate() {
                    let rows = conflicts::<S, SHORT>(simd, terms, &masks[number * SHORT..], blocks);
                    for (block, rows) in four.iter_mut().zip(rows) {
                        block.store(rows);
                    }
                }
                for (offset, block) in rest.iter_mut().enumerate() {
                    block.store(conflicts::<S, 1>(simd, terms, &masks[offset..], blocks)[0]);
                }
                // The mask of an exclusive lane has brought the row's bit and its own.
                if self.all_exclusive {
                    return;
                }
                insert(effect, row);
                for term in terms {
                    let lane = term.column as usize;
                    match self.kept_open.get(lane) {
                        Some(false) => insert(effect, first_lane + lane),
                        Some(true) => remove(simd, effect, first_lane + lane),
                        None => {}
                    }
                }
            },
        );
    }
}

fn is_far(rows: usize, blocks: usize) -> bool {
    rows * blocks * size_of::<Block>() > NEAR_BYTES
}

/// Modelled cycles to read one block of an effect, in a table of this size.
pub(super) fn block_work(rows: usize, blocks: usize, cells: usize) -> u64 {
    match is_far(rows, blocks) {
        true => (1 + 2 * cells / rows) as u64,
        false => 1,
    }
}

/// The first `N` blocks of the rows that a row with these terms conflicts with, in masks that are
/// `stride` apart.
#[inline(always)]
pub(super) fn conflicts<S: Simd, const N: usize>(
    simd: S,
    terms: &[Term],
    masks: &[Block],
    stride: usize,
) -> [u32x16<S>; N] {
    let mut rows = [u32x16::splat(simd, 0); N];
    for term in terms {
        for (rows, mask) in rows
            .iter_mut()
            .zip(&masks[term.excluded as usize * stride..][..N])
        {
            *rows |= mask.load(simd);
        }
    }
    rows
}
