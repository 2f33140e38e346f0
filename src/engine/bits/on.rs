//! The moves of the bits engine, on one instruction set.

use fearless_simd::{prelude::*, u32x16};

use super::degrees::SHUT;
use super::{Bits, flood, key, prune, repack};
use crate::RowId;
use crate::engine::block::{
    LANES, Ones, SHORT, common, contains, first_common, keep_rolled, remove, subtract, words,
};
use crate::engine::{Batch, Choice, Column, Log, Mark, Residual, Row, Scan, Subproblem};

/// [`Bits`] with the proof that the processor has the instructions of `S`.
pub(crate) struct BitsOn<'a, S> {
    pub simd: S,
    pub bits: &'a mut Bits,
    /// Whether a scan may also prune a little, where that has been paying.
    pub is_eager: bool,
}

impl<S: Simd> BitsOn<'_, S> {
    /// The live rows and open lanes.
    #[inline(always)]
    fn ones(&self) -> u32 {
        let mut ones = u32x16::splat(self.simd, 0);
        for block in self.bits.state() {
            keep_rolled();
            ones += block.load(self.simd).count_ones();
        }
        ones.reduce_sum()
    }
}

impl<S: Simd> Subproblem for BitsOn<'_, S> {
    #[inline(always)]
    fn save(&mut self) -> Mark {
        self.bits.push_frame();
        Mark(self.bits.saved.len() as u32 - 1)
    }

    #[inline(always)]
    fn restore(&mut self, mark: Mark) {
        self.bits.restore(mark);
    }

    #[inline(always)]
    fn take(&mut self, row: Row, log: &mut Log) {
        let (simd, row) = (self.simd, row.0 as usize);
        let table = &mut self.bits.tables[self.bits.top.table];
        let (state, rest) = self.bits.stack[self.bits.top.start..].split_at_mut(table.blocks);
        log.taken.push(table.rows[row]);
        log.work += 12 + (1 + table.block_work) * table.blocks as u64;
        let first_lane = table.lane_bit(0);
        subtract(
            simd,
            state,
            table.effects.of(simd, row, &table.masks, first_lane),
        );
        if table.spare.is_empty() {
            return;
        }
        let (needs, rest) = rest[table.blocks..].split_at_mut(table.spare.len());
        table.lower_needs(simd, row, state, needs);
        if table.ledger.is_kept() {
            // The size falls with the need, so the degree stays.
            remove(simd, &mut rest[table.ledger.len()..], row);
        }
    }

    #[inline(always)]
    fn leave(&mut self, row: Row, log: &mut Log) {
        log.work += 10;
        remove(
            self.simd,
            &mut self.bits.stack[self.bits.top.start..],
            row.0 as usize,
        );
    }

    #[inline(always)]
    fn scan(&mut self, log: &mut Log) -> Scan {
        self.scan_lanes(log)
    }

    fn is_exclusive(&self, column: Column) -> bool {
        self.bits.table().quotas[column.0 as usize].room == 1
    }

    #[inline(always)]
    fn first_row(&self, column: Column) -> Row {
        Row(first_common(
            self.simd,
            self.bits.state(),
            self.bits.table().mask(column.0 as usize),
        ) as u32)
    }

    #[inline(always)]
    fn rows(&self, column: Column, mut each: impl FnMut(Row)) {
        let table = self.bits.table();
        for row in common(
            self.simd,
            self.bits.state(),
            table.mask(column.0 as usize),
            table.rows.len(),
        ) {
            each(Row(row as u32));
        }
    }

    fn competition(&self, row: Row) -> u64 {
        let table = self.bits.table();
        let degrees = &words(&self.bits.degrees)[..table.quotas.len()];
        let degrees = table
            .effects
            .terms(row.0 as usize)
            .iter()
            .filter_map(|term| degrees.get(term.column as usize));
        degrees
            .filter(|&&degree| degree != SHUT)
            .map(|&degree| u64::from(degree) - 1)
            .sum()
    }

    #[inline(always)]
    fn id(&self, row: Row) -> RowId {
        self.bits.table().rows[row.0 as usize]
    }

    #[inline(always)]
    fn find(&self, id: RowId) -> Option<Row> {
        let table = self.bits.table();
        let place = table.places[id.index()];
        (table.rows.get(place as usize) == Some(&id) && contains(self.bits.state(), place as usize))
            .then_some(Row(place))
    }

    fn residual(&self, residual: &mut Residual) {
        self.bits.residual(residual);
    }

    #[inline(always)]
    fn size(&self) -> (usize, usize) {
        let rows = &words(self.bits.state())[..self.bits.table().row_words];
        let rows = rows.iter().map(|word| word.count_ones()).sum::<u32>();
        (rows as usize, (self.ones() - rows) as usize)
    }

    const HAS_TACTICS: bool = true;

    #[inline(always)]
    fn bulk(&self) -> u32 {
        // Idle lanes stay open to the end, so they say nothing of what is left.
        let idle = self.bits.table().idle_lanes as u32;
        self.ones().saturating_sub(idle).max(1)
    }

    #[inline(always)]
    fn prune(&mut self, log: &mut Log) -> bool {
        prune::prune(self.simd, self.bits, log)
    }

    #[inline(always)]
    fn repack(&mut self, expected: u64, log: &mut Log) -> bool {
        repack::may_pay(self.bits.table(), expected) && {
            let (rows, open) = self.size();
            self.bits.repack(rows, open, expected, log)
        }
    }

    #[inline(always)]
    fn can_flood(&self) -> bool {
        self.bits.matrix.is_exact()
    }

    #[inline(always)]
    fn flood(&mut self, choice: Choice, batch: &mut Batch) -> Option<u64> {
        // With longer states the counting dwarfs the waiting.
        if self.bits.table().blocks > SHORT {
            return None;
        }
        flood::flood(self.simd, self.bits, choice, batch)
    }

    #[inline(always)]
    fn most_troubled(&mut self, fewest: Choice, log: &mut Log) -> Choice {
        let (number, bits) = (self.bits.top.table, &mut *self.bits);
        let table = &bits.tables[number];
        log.work += 40 + 8 * table.spans.len() as u64;
        bits.failures
            .most_troubled(self.simd, number, &table.quotas, &bits.degrees, fewest)
    }

    #[inline(always)]
    fn earliest(&self, fewest: Choice) -> Choice {
        for (group, degrees) in self.bits.degrees.iter().enumerate() {
            if let Some(lane) = Ones(degrees.load(self.simd).simd_ne(SHUT).to_bitmask()).next() {
                return Choice {
                    column: Column((group * LANES + lane) as u32),
                    degree: degrees.0[lane],
                };
            }
        }
        fewest
    }

    #[inline(always)]
    fn straggler(&self, column: Column) -> Option<Row> {
        let (state, table) = (self.bits.state(), self.bits.table());
        let row = common(self.simd, state, state, table.rows.len()).next()?;
        (!contains(table.mask(column.0 as usize), row)).then_some(Row(row as u32))
    }

    #[inline(always)]
    fn write_key(&mut self, key: &mut Vec<u8>) {
        key::write(self.simd, self.bits, key);
    }
}
