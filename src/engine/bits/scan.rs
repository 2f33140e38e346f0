//! Finds each lane's degree, and takes the rows that are forced.

use fearless_simd::{i32x16, prelude::*, u32x16};

use super::block::{
    BLOCK_BITS, Block, LANES, contains, first_common, keep_rolled, lane_numbers, lanes, nonzero,
    nonzero_words, pop_first, words,
};
use super::list::List;
use super::table::Table;
use super::{Bits, BitsOn, prune};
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
        if self.bits.table().ledger.blocks > 0
            && let Some(scan) = self.scan_ledger(log)
        {
            return scan;
        }
        let rank = least_rank(self.simd, self.bits, log);
        let (degree, lane) = (rank >> 16, rank & 0xFFFF);
        match degree {
            0 => self.starve(lane as usize),
            1 => {
                self.list_tight_lanes();
                self.take_forced(log).unwrap_or(Scan::Forced)
            }
            SHUT => self.optional_row().map_or(Scan::Solved, Scan::Optional),
            _ => Scan::Open(Choice {
                column: Column(lane),
                degree,
            }),
        }
    }

    /// Brings the ledger up to date, and deals with any lane that is starved or forced.
    #[inline(always)]
    fn scan_ledger(&mut self, log: &mut Log) -> Option<Scan> {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let table = &bits.tables[bits.top.table];
        let (ledger, frame) = (
            &table.ledger,
            table.split_frame(&mut bits.stack[bits.top.start..]),
        );
        for ((died, entered), state) in bits
            .spare_set
            .iter_mut()
            .zip(frame.entered)
            .zip(&*frame.state)
        {
            keep_rolled();
            died.store(entered.load(simd) & !state.load(simd));
            entered.store(entered.load(simd) & state.load(simd));
        }
        bits.spare_rows
            .fill(simd, words(&bits.spare_set), table.row_words);
        log.work += (40 + table.row_words + ledger.work(bits.spare_rows.len())) as u64;
        let (died, mut any_tight) = (bits.spare_rows.groups(), 0);
        for (block, state) in frame.state[table.blocks - ledger.blocks..]
            .iter()
            .enumerate()
        {
            let (starved, tight) = ledger.enter(simd, block, died, state, frame.digits);
            if nonzero(starved) != 0 {
                let starved = [Block(starved.to_array())];
                let lane = block * BLOCK_BITS + first_common(simd, &starved, &starved)
                    - ledger.first_lane();
                return Some(self.starve(lane));
            }
            bits.spare_set[block].store(tight);
            any_tight |= nonzero(tight);
        }
        if any_tight == 0 {
            return (self.is_eager && prune::prune_pairs(simd, bits, log)).then_some(Scan::Forced);
        }
        ledger.list(simd, &mut bits.spare_set, &mut bits.spare_lanes);
        self.take_forced(log)
    }

    #[inline(always)]
    fn starve(&mut self, lane: usize) -> Scan {
        let column = self.bits.table().quotas[lane].column;
        self.bits.failures.add(column);
        Scan::Dead
    }

    #[inline(always)]
    fn list_tight_lanes(&mut self) {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let lanes = bits.table().quotas.len();
        bits.spare_lanes.clear();
        for (chunk, groups) in bits.degrees.as_chunks::<4>().0[..lanes.div_ceil(64)]
            .iter()
            .enumerate()
        {
            let mut tight = 0;
            for (group, degrees) in groups.iter().enumerate() {
                tight |= degrees.load(simd).simd_eq(1).to_bitmask() << (group * LANES);
            }
            bits.spare_lanes.push_ones(
                simd,
                tight & u64::MAX >> (64 * chunk + 64).saturating_sub(lanes),
                chunk,
            );
        }
    }

    /// Takes every row of every tight lane, so that one scan serves them all. In a ledger, a lane
    /// that has just the rows that it needed is tight too, so there may be none.
    #[inline(always)]
    fn take_forced(&mut self, log: &mut Log) -> Option<Scan> {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let table = &bits.tables[bits.top.table];
        let (state, forced) = (
            &bits.stack[bits.top.start..][..table.blocks],
            &mut bits.spare_set[..table.blocks],
        );
        match table.blocks {
            1 => gather::<S, 1>(simd, table, &bits.spare_lanes, state, forced),
            2 => gather::<S, 2>(simd, table, &bits.spare_lanes, state, forced),
            3 => gather::<S, 3>(simd, table, &bits.spare_lanes, state, forced),
            _ => gather::<S, 4>(simd, table, &bits.spare_lanes, state, forced),
        }
        log.work += 50 + (bits.spare_lanes.len() * table.blocks) as u64;
        let mut is_changed = false;
        for start in (0..table.blocks).step_by(4) {
            let forced = start..self.bits.table().blocks;
            let mut in_use = nonzero_words(simd, &self.bits.spare_set[forced]);
            is_changed |= in_use != 0;
            while in_use != 0 {
                let row =
                    start * BLOCK_BITS + pop_first(&mut self.bits.spare_set[start..], &mut in_use);
                if !contains(self.bits.state(), row) {
                    return Some(self.blame(row));
                }
                self.take(Row(row as u32), log);
            }
        }
        is_changed.then_some(Scan::Forced)
    }

    /// Records a failure for the lane that forced `row`, which another forced row has removed.
    #[inline(always)]
    fn blame(&mut self, row: usize) -> Scan {
        let mut tight = self.bits.spare_lanes.iter().map(|&lane| usize::from(lane));
        let lane = tight.find(|&lane| contains(self.bits.table().mask(lane), row));
        lane.map_or(Scan::Dead, |lane| self.starve(lane))
    }

    #[inline(always)]
    fn optional_row(&self) -> Option<Row> {
        let state = self.bits.state();
        super::block::common(self.simd, state, state, self.bits.table().rows.len())
            .next()
            .map(|row| Row(row as u32))
    }
}

/// Works out every lane's degree, from the ledger or by counting its rows.
#[inline(always)]
fn least_rank<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) -> u32 {
    let table = &bits.tables[bits.top.table];
    let frame = table.split_frame(&mut bits.stack[bits.top.start..]);
    let has_ledger = table.ledger.blocks > 0;
    if has_ledger {
        log.work += 30 + 8 * table.spans.len() as u64;
    } else {
        log.work += (60 + 3 * table.spans.len() + table.count_work()) as u64;
        table.count_all(simd, frame.state, frame.state, &mut bits.degrees);
    }
    let open: &[u16] = bytemuck::cast_slice(&words(frame.state)[table.lane_word..]);
    let shut = u32x16::splat(simd, SHUT);
    let (mut least, mut numbers) = (u32x16::splat(simd, u32::MAX), lane_numbers(simd));
    for (group, (block, &open)) in bits.degrees[..table.spans.len()]
        .iter_mut()
        .zip(open)
        .enumerate()
    {
        let mut degrees = if has_ledger {
            table.ledger.degrees(simd, group, frame.digits)
        } else {
            block.load(simd)
        };
        if let Some(needs) = frame.needs.get(group) {
            let needs = needs.load(simd);
            if !has_ledger {
                degrees = (degrees + 1).max(needs) - needs;
            }
            degrees = needs
                .bitcast::<i32x16<S>>()
                .simd_gt(0)
                .select(degrees, shut);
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
