//! Finds each lane's degree, and takes the rows that are forced.

use fearless_simd::{i32x16, prelude::*, u32x16};

use super::block::{Block, LANES, contains, keep_rolled, lane_numbers, lanes, words, words_mut};
use super::list::List;
use super::table::Table;
use super::{Bits, BitsOn};
use crate::engine::{Choice, Column, Engine, Log, Row, Scan};

/// The degree of a lane that needs no row.
pub(super) const SHUT: u32 = 0xFFFF;

/// A *rank* holds a degree above a lane, so the least rank names the earliest best lane.
#[inline(always)]
pub(super) fn ranks<S: Simd>(simd: S, degrees: u32x16<S>, group: usize) -> u32x16<S> {
    degrees << 16 | (lane_numbers(simd) + (group * LANES) as u32)
}

impl<S: Simd> BitsOn<'_, S> {
    #[inline(always)]
    pub(super) fn scan_lanes(&mut self, log: &mut Log) -> Scan {
        update_sizes(self.simd, self.bits, log);
        let rank = least_rank(self.simd, self.bits);
        let (degree, lane) = (rank >> 16, rank & 0xFFFF);
        match degree {
            0 => {
                self.bits
                    .failures
                    .add(self.bits.tables[self.bits.top.table].quotas[lane as usize].column);
                Scan::Dead
            }
            1 => self.take_forced(log),
            SHUT => self.optional_row().map_or(Scan::Solved, Scan::Optional),
            _ => Scan::Open(Choice {
                column: Column(lane),
                degree,
            }),
        }
    }

    /// Takes every row of every lane that has none to spare, so that one scan serves them all.
    #[inline(always)]
    fn take_forced(&mut self, log: &mut Log) -> Scan {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let table = &bits.tables[bits.top.table];
        let (state, forced) = (
            &bits.stack[bits.top.start..][..table.blocks],
            &mut bits.spare_set[..table.blocks],
        );
        bits.list.clear();
        for (chunk, groups) in bits.degrees.as_chunks::<4>().0[..table.spans.len().div_ceil(4)]
            .iter()
            .enumerate()
        {
            let mut tight = 0;
            for (group, degrees) in groups.iter().enumerate() {
                tight |= degrees.load(simd).simd_eq(1).to_bitmask() << (group * LANES);
            }
            bits.list.push_ones(
                simd,
                tight & u64::MAX >> (64 * chunk + 64).saturating_sub(table.quotas.len()),
                chunk,
            );
        }
        match table.blocks {
            1 => gather::<S, 1>(simd, table, &bits.list, state, forced),
            2 => gather::<S, 2>(simd, table, &bits.list, state, forced),
            3 => gather::<S, 3>(simd, table, &bits.list, state, forced),
            _ => gather::<S, 4>(simd, table, &bits.list, state, forced),
        }
        log.work += 50 + (bits.list.len() * table.blocks + table.row_words) as u64;
        bits.list.fill(simd, forced, table.row_words);
        for place in 0..self.bits.list.len() {
            let row = usize::from(self.bits.list[place]);
            if !contains(self.bits.state(), row) {
                self.blame(row);
                return Scan::Dead;
            }
            self.take(Row(row as u32), log);
        }
        Scan::Forced
    }

    /// Records a failure for the lane that forced `row`, which another forced row has removed.
    #[inline(always)]
    fn blame(&mut self, row: usize) {
        let table = &self.bits.tables[self.bits.top.table];
        let degrees = &words(&self.bits.degrees)[..table.quotas.len()];
        let mut lanes = table
            .effects
            .terms(row)
            .iter()
            .map(|term| term.column as usize);
        if let Some(lane) = lanes.find(|&lane| degrees.get(lane) == Some(&1)) {
            self.bits.failures.add(table.quotas[lane].column);
        }
    }

    #[inline(always)]
    fn optional_row(&self) -> Option<Row> {
        let state = self.bits.state();
        super::block::common(self.simd, state, state, self.bits.table().rows.len())
            .next()
            .map(|row| Row(row as u32))
    }
}

/// Brings the frame's sizes up to date: by the rows that have died if they are few, or afresh.
#[inline(always)]
fn update_sizes<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) {
    let table = &bits.tables[bits.top.table];
    let frame = table.split_frame(&mut bits.stack[bits.top.start..]);
    log.work += 60 + 3 * table.spans.len() as u64;
    if !frame.sized.is_empty() {
        let mut dead = u32x16::splat(simd, 0);
        for (place, ((died, sized), state)) in bits
            .spare_set
            .iter_mut()
            .zip(frame.sized)
            .zip(&*frame.state)
            .enumerate()
        {
            died.store(sized.load(simd) & !state.load(simd) & table.row_bits(simd, place));
            dead += died.load(simd).count_ones();
            *sized = *state;
        }
        let work = table.row_lanes.work(dead.reduce_sum() as usize) + table.row_words;
        if work < table.count_work() {
            log.work += work as u64;
            bits.list.fill(simd, &bits.spare_set, table.row_words);
            return table.row_lanes.subtract(&bits.list, words_mut(frame.sizes));
        }
    }
    log.work += table.count_work() as u64;
    table.count_all(simd, frame.state, frame.state, frame.sizes);
}

/// Works out every lane's degree from its size.
#[inline(always)]
fn least_rank<S: Simd>(simd: S, bits: &mut Bits) -> u32 {
    let table = &bits.tables[bits.top.table];
    let frame = table.split_frame(&mut bits.stack[bits.top.start..]);
    let open: &[u16] = bytemuck::cast_slice(&words(frame.state)[table.row_words..]);
    let shut = u32x16::splat(simd, SHUT);
    let (mut least, mut numbers) = (u32x16::splat(simd, u32::MAX), lane_numbers(simd));
    let groups = bits.degrees[..table.spans.len()]
        .iter_mut()
        .zip(&*frame.sizes)
        .zip(open);
    for (group, ((block, sizes), &open)) in groups.enumerate() {
        let mut degrees = sizes.load(simd);
        if let Some(needs) = frame.needs.get(group) {
            let needs = needs.load(simd);
            let needy = needs.bitcast::<i32x16<S>>().simd_gt(0);
            degrees = needy.select((degrees + 1).max(needs) - needs, shut);
        }
        degrees = lanes(simd, open).select(degrees, shut);
        block.store(degrees);
        least = least.min(degrees << 16 | numbers);
        numbers += LANES as u32;
    }
    least.reduce_min()
}

/// Sets `rows` to the live rows of the listed lanes.
#[inline(always)]
fn gather<S: Simd, const N: usize>(
    simd: S,
    table: &Table,
    lanes: &List,
    state: &[Block],
    rows: &mut [Block],
) {
    let (masks, stride) = (table.masks.as_chunks::<N>().0, table.blocks / N);
    for (chunk, (rows, state)) in rows
        .as_chunks_mut::<N>()
        .0
        .iter_mut()
        .zip(state.as_chunks::<N>().0)
        .enumerate()
    {
        let mut union = [u32x16::splat(simd, 0); N];
        for &lane in lanes.iter() {
            keep_rolled();
            for (union, mask) in union
                .iter_mut()
                .zip(&masks[usize::from(lane) * stride + chunk])
            {
                *union |= mask.load(simd);
            }
        }
        for place in 0..N {
            rows[place].store(
                union[place] & state[place].load(simd) & table.row_bits(simd, chunk * N + place),
            );
        }
    }
}
