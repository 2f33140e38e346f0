//! Looks for a lane that has starved, takes the rows that are forced, or else picks a lane.
//!
//! A lane is *tight* if it has no row to spare. One scan serves all tight lanes.

use fearless_simd::{prelude::*, u32x16};

use super::degrees::{self, SHUT, from_sizes, ranks, shut_idle};
use super::list::List;
use super::table::{HowMany, Table};
use super::{BitsOn, prune};
use crate::engine::block::{
    BLOCK_BITS, Block, LANES, common, contains, first_common, keep_rolled, nonzero, nonzero_words,
    pop_first, words,
};
use crate::engine::{Choice, Column, Log, Row, Scan, Subproblem};

/// The tight lanes that a narrow scan reads. A fixed number spares the processor a guess.
const NARROW_TIGHT: usize = 6;

impl<S: Simd> BitsOn<'_, S> {
    #[inline(always)]
    pub(super) fn scan_lanes(&mut self, log: &mut Log) -> Scan {
        if self.bits.table().is_narrow {
            return self.scan_narrow(log);
        } else if self.bits.table().ledger.is_kept()
            && let Some(scan) = self.scan_ledger(log)
        {
            return scan;
        }
        let rank = degrees::update(self.simd, self.bits, log);
        match rank >> 16 {
            0 => self.starve(rank as usize),
            1 => {
                degrees::list_tight(self.simd, self.bits);
                self.take_forced(log).unwrap_or(Scan::Forced)
            }
            _ => self.choose(rank),
        }
    }

    /// In a narrow table a scan is mostly waiting, so this one keeps all that it can in registers.
    #[inline(always)]
    fn scan_narrow(&mut self, log: &mut Log) -> Scan {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let table = &bits.tables[bits.top.table];
        let frame = &bits.stack[bits.top.start..];
        let (state, needs) = (&frame[0], &frame[2..][..table.spare.len()]);
        if nonzero(state.load(simd)) == 0 {
            return Scan::Solved;
        }
        log.work += (50 + table.tile_count + 6 * table.spans.len()) as u64;
        let (mut starved, mut tight, mut least) = (0, 0, u32x16::splat(simd, u32::MAX));
        for (group, block) in bits.degrees[..table.spans.len()].iter_mut().enumerate() {
            let ([sizes], needs) = (
                table.count::<S, HowMany, 1>(simd, group, [&state.0]),
                needs.get(group),
            );
            let degrees = shut_idle(
                simd,
                from_sizes(simd, sizes, needs),
                needs,
                table.open_lanes(&state.0, group),
            );
            block.store(degrees);
            starved |= degrees.simd_eq(0).to_bitmask() << (group * LANES);
            tight |= degrees.simd_eq(1).to_bitmask() << (group * LANES);
            least = least.min(ranks(simd, degrees, group));
        }
        if starved != 0 {
            return self.starve(starved.trailing_zeros() as usize);
        } else if tight == 0 {
            return self.choose(least.reduce_min());
        }
        let mut forced = u32x16::splat(simd, 0);
        for _ in 0..NARROW_TIGHT {
            // The mask after the lanes is empty.
            forced |=
                table.masks[(tight.trailing_zeros() as usize).min(table.quotas.len())].load(simd);
            tight &= tight.wrapping_sub(1);
        }
        forced &= state.load(simd) & table.row_bits(simd, 0);
        bits.spare_set[0].store(forced);
        log.work += 40;
        let Some(row) = self.take_gathered(0, nonzero(forced).into(), log) else {
            return Scan::Forced;
        };
        degrees::list_tight(simd, self.bits);
        self.blame(row)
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

    /// Takes every row of the listed lanes. To a ledger, a lane that has had just the rows that it
    /// needed is tight too, so there may be none.
    #[inline(always)]
    fn take_forced(&mut self, log: &mut Log) -> Option<Scan> {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let (table, tight) = (&bits.tables[bits.top.table], &bits.spare_lanes);
        let blocks = table.blocks;
        let (state, forced) = (
            &bits.stack[bits.top.start..][..blocks],
            &mut bits.spare_set[..blocks],
        );
        match blocks {
            1 => gather::<S, 1>(simd, table, tight, state, forced),
            2 => gather::<S, 2>(simd, table, tight, state, forced),
            3 => gather::<S, 3>(simd, table, tight, state, forced),
            _ => gather::<S, 4>(simd, table, tight, state, forced),
        }
        log.work += 50 + (tight.len() * blocks) as u64;
        let mut is_changed = false;
        for start in (0..blocks).step_by(4) {
            let in_use = nonzero_words(simd, &self.bits.spare_set[start..blocks]);
            if let Some(row) = self.take_gathered(start, in_use, log) {
                return Some(self.blame(row));
            }
            is_changed |= in_use != 0;
        }
        is_changed.then_some(Scan::Forced)
    }

    /// Takes the rows in the spare set's words that are `in_use`, from block `start`. Returns any
    /// that an earlier one has removed.
    #[inline(always)]
    fn take_gathered(&mut self, start: usize, mut in_use: u64, log: &mut Log) -> Option<usize> {
        while in_use != 0 {
            let row =
                start * BLOCK_BITS + pop_first(&mut self.bits.spare_set[start..], &mut in_use);
            if !contains(self.bits.state(), row) {
                return Some(row);
            }
            self.take(Row(row as u32), log);
        }
        None
    }

    /// Records a failure for the listed lane that forced `row`, which is gone.
    #[inline(always)]
    fn blame(&mut self, row: usize) -> Scan {
        let mut tight = self.bits.spare_lanes.iter().map(|&lane| usize::from(lane));
        let lane = tight.find(|&lane| contains(self.bits.table().mask(lane), row));
        lane.map_or(Scan::Dead, |lane| self.starve(lane))
    }

    #[inline(always)]
    fn starve(&mut self, lane: usize) -> Scan {
        let column = self.bits.table().quotas[lane].column;
        self.bits.failures.add(column, self.bits.top.table, lane);
        Scan::Dead
    }

    /// What the least rank means, if no lane is starved or tight.
    #[inline(always)]
    fn choose(&self, rank: u32) -> Scan {
        let (column, degree) = (Column(rank & 0xFFFF), rank >> 16);
        if degree != SHUT {
            return Scan::Open(Choice { column, degree });
        }
        let (state, rows) = (self.bits.state(), self.bits.table().rows.len());
        let optional = common(self.simd, state, state, rows).next();
        optional.map_or(Scan::Solved, |row| Scan::Optional(Row(row as u32)))
    }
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
