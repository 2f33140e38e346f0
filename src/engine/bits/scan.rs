//! Counts the live rows of sixteen columns at a time, and takes the rows that are forced.

use fearless_simd::{i32x16, prelude::*, u32x16};

use super::BitsOn;
use super::block::{Block, LANES, Ones, contains, lane_numbers, lanes, nonzero, words};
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
        let rank = self.least_rank(log);
        let (degree, lane) = (rank >> 16, rank & 0xFFFF);
        match degree {
            0 => {
                self.bits.failures[self.bits.tables[self.bits.top.table].quotas[lane as usize]
                    .column as usize] += 1.0;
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

    /// Works out every lane's degree.
    #[inline(always)]
    fn least_rank(&mut self, log: &mut Log) -> u32 {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let table = &bits.tables[bits.top.table];
        let (state, rest) = bits.stack[bits.top.start..].split_at(table.blocks);
        let (state, needs) = (words(state), &rest[table.blocks..][..table.spare.len()]);
        let shut = u32x16::splat(simd, SHUT);
        let mut least = u32x16::splat(simd, u32::MAX);
        log.work += 60 + table.tile_count as u64 + 4 * table.spans.len() as u64;
        for (group, block) in bits.degrees[..table.spans.len()].iter_mut().enumerate() {
            let open = table.open_lanes(state, group);
            if open == 0 {
                block.store(shut);
                continue;
            }
            let [mut degrees] = table.count(simd, group, [state]);
            if let Some(needs) = needs.get(group) {
                let needs = needs.load(simd);
                let needy = needs.bitcast::<i32x16<S>>().simd_gt(0);
                degrees = needy.select((degrees + 1).max(needs) - needs, shut);
            }
            degrees = lanes(simd, open).select(degrees, shut);
            block.store(degrees);
            least = least.min(ranks(simd, degrees, group));
        }
        least.reduce_min()
    }

    /// Takes every row of every lane that has none to spare, so that one scan serves them all.
    #[inline(always)]
    fn take_forced(&mut self, log: &mut Log) -> Scan {
        let (simd, bits) = (self.simd, &mut *self.bits);
        let table = &bits.tables[bits.top.table];
        let (rows, blocks) = (table.rows.len(), table.blocks);
        let (state, forced) = (
            &bits.stack[bits.top.start..][..blocks],
            &mut bits.spare_set[..blocks],
        );
        for (block, state) in forced.iter_mut().zip(state) {
            *block = *std::hint::black_box(state);
        }
        for (chunk, groups) in bits.degrees[..table.spans.len()].chunks(4).enumerate() {
            let mut tight = 0;
            for (group, degrees) in groups.iter().enumerate() {
                tight |= degrees.load(simd).simd_eq(1).to_bitmask() << (group * LANES);
            }
            for lane in Ones(tight) {
                super::block::subtract(simd, forced, table.mask(chunk * 64 + lane));
            }
        }
        for (block, state) in forced.iter_mut().zip(state) {
            block.store(state.load(simd) & !block.load(simd));
        }
        for place in 0..rows.div_ceil(32 * LANES) {
            let block: Block = self.bits.spare_set[place];
            for word in Ones(nonzero(block.load(simd)).into()) {
                for bit in Ones(block.0[word % LANES].into()) {
                    let row = (place * LANES + word) * 32 + bit;
                    if row >= rows {
                        return Scan::Forced;
                    } else if !contains(self.bits.state(), row) {
                        self.blame(row);
                        return Scan::Dead;
                    }
                    self.take(Row(row as u32), log);
                }
            }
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
            self.bits.failures[table.quotas[lane].column as usize] += 1.0;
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
