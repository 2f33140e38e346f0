//! Domain consistency: a row that conflicts with every live row of an open column is in no
//! solution.
//!
//! Effects hold lane bits too, so the same intersection closes a column that every row of
//! another covers, which is redundant from then on.

use fearless_simd::{prelude::*, u32x16};

use super::block::{
    Block, LANES, Ones, common, contains, first_common, last_common, nonzero, subtract, words,
};
use super::scan::SHUT;
use super::table::{Frame, Table};
use super::{Bits, hunt};
use crate::engine::Log;
use crate::tuning::{IS_TINY, threshold};

/// The longest state that is held in registers.
const SHORT: usize = 4;
/// In a longer one, a lane with more rows than this is revised by a hunt.
const MANY_ROWS: u32 = threshold(24, 2) as u32;

/// Revises each open lane that has lost a row since the last time. Says whether anything changed.
#[inline(never)]
pub(super) fn prune<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) -> bool {
    simd.vectorize(
        #[inline(always)]
        || {
            list_changed_lanes(simd, bits, log);
            match bits.table().blocks {
                1 => sift::<S, 1>(simd, bits, log) | revise_all::<S, 1>(simd, bits, log),
                2 => sift::<S, 2>(simd, bits, log) | revise_all::<S, 2>(simd, bits, log),
                3 => sift::<S, 3>(simd, bits, log) | revise_all::<S, 3>(simd, bits, log),
                blocks => {
                    (blocks == SHORT && sift::<S, SHORT>(simd, bits, log))
                        | revise_all::<S, SHORT>(simd, bits, log)
                }
            }
        },
    )
}

#[inline(always)]
fn list_changed_lanes<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) {
    let table = &bits.tables[bits.top.table];
    let Frame { state, pruned, .. } = table.split_frame(&mut bits.stack[bits.top.start..]);
    let lost = &mut bits.spare_set[..table.blocks];
    // A state that was never pruned has an empty record, so all its rows count as lost.
    for ((lost, pruned), state) in lost.iter_mut().zip(pruned).zip(&*state) {
        lost.store(pruned.load(simd) ^ state.load(simd));
        *pruned = *state;
    }
    log.work += 60 + table.tile_count as u64 + 4 * table.spans.len() as u64;
    table.count_all(simd, state, lost, &mut bits.losses);
    bits.spare_lanes.clear();
    for (chunk, groups) in bits.degrees[..table.spans.len()].chunks(4).enumerate() {
        let mut changed = 0;
        for (place, degrees) in groups.iter().enumerate() {
            let losses = bits.losses[4 * chunk + place].load(simd);
            changed |= (degrees.load(simd).simd_ne(SHUT).to_bitmask() & u64::from(nonzero(losses)))
                << (place * LANES);
        }
        for lane in Ones(changed) {
            bits.spare_lanes.push((64 * chunk + lane) as u32);
        }
    }
}

/// Tries the first and last row of each listed lane, with no branch. That settles a lane of two
/// rows and clears most others, and only the rest stay listed.
#[inline(always)]
fn sift<S: Simd, const N: usize>(simd: S, bits: &mut Bits, log: &mut Log) -> bool {
    let table = &mut bits.tables[bits.top.table];
    let first_lane = table.lane_bit(0);
    table.effects.complete(simd, &table.masks, first_lane);
    let (masks, effects) = (
        table.masks.as_chunks::<N>().0,
        table.effects.all().as_chunks::<N>().0,
    );
    let (state, lanes) = (
        &mut bits.stack[bits.top.start..][..N],
        &mut bits.spare_lanes,
    );
    // The degree of a counted lane is less than its number of rows.
    let pair = if table.spare.is_empty() { 2 } else { 0 };
    let (mut removed, mut kept) = ([Block::default(); N], 0);
    let mut ends = [(0, 0); 32];
    log.work += (lanes.len() * (8 + 5 * N)) as u64;
    for start in (0..lanes.len()).step_by(ends.len()) {
        for (ends, &lane) in ends.iter_mut().zip(&lanes[start..]) {
            let mask = &masks[lane as usize];
            *ends = (
                first_common(simd, state, mask),
                last_common(simd, state, mask, table.row_words),
            );
        }
        for (place, &(first, last)) in (start..lanes.len()).zip(&ends) {
            let lane = lanes[place];
            let is_pair = words(&bits.degrees)[lane as usize] == pair;
            let (mut any, settled) = (u32x16::splat(simd, 0), u32::from(is_pair).wrapping_neg());
            for block in 0..N {
                let both = effects[first][block].load(simd) & effects[last][block].load(simd);
                let doomed =
                    both & state[block].load(simd) & !masks[lane as usize][block].load(simd);
                removed[block].store(removed[block].load(simd) | doomed & settled);
                any |= doomed;
            }
            lanes[kept] = lane;
            kept += usize::from(!is_pair & (nonzero(any) != 0));
        }
    }
    lanes.truncate(kept);
    // Two equal lanes would close each other, so lanes are closed only one at a time, by `revise`.
    let mut any = u32x16::splat(simd, 0);
    for (place, block) in removed.iter_mut().enumerate() {
        block.store(block.load(simd) & table.row_bits(simd, place));
        any |= block.load(simd);
    }
    subtract(simd, state, &removed);
    nonzero(any) != 0
}

#[inline(always)]
fn revise_all<S: Simd, const N: usize>(simd: S, bits: &mut Bits, log: &mut Log) -> bool {
    let table = &mut bits.tables[bits.top.table];
    let state = &mut bits.stack[bits.top.start..][..table.blocks];
    let mut changed = false;
    for lane in bits.spare_lanes.iter().map(|&lane| lane as usize) {
        let outcome = if !contains(state, table.lane_bit(lane)) {
            Some(false)
        } else if (table.blocks > SHORT || IS_TINY) && words(&bits.degrees)[lane] > MANY_ROWS {
            hunt::revise(simd, table, state, lane, &mut bits.hunt, log)
        } else {
            revise::<S, N>(simd, table, state, lane, log)
        };
        let Some(removed) = outcome else { return true };
        changed |= removed;
    }
    changed
}

/// Says whether `lane` rules anything out, or `None` if it has starved.
#[inline(always)]
fn revise<S: Simd, const N: usize>(
    simd: S,
    table: &mut Table,
    state: &mut [Block],
    lane: usize,
    log: &mut Log,
) -> Option<bool> {
    let (first_lane, rows) = (table.lane_bit(0), table.rows.len());
    let mask = &table.masks[lane * table.blocks..][..table.blocks];
    let mut changed = false;
    'chunks: for (chunk, own) in mask.as_chunks::<N>().0.iter().enumerate() {
        log.work += 25;
        let mut doomed = [u32x16::splat(simd, 0); N];
        for (place, doomed) in doomed.iter_mut().enumerate() {
            *doomed = state[chunk * N + place].load(simd) & !own[place].load(simd);
        }
        let mut starved = true;
        for row in common(simd, state, mask, rows) {
            starved = false;
            log.work += 5 + N as u64;
            let effect = &table.effects.of(simd, row, &table.masks, first_lane)[chunk * N..][..N];
            let mut any = u32x16::splat(simd, 0);
            for (doomed, effect) in doomed.iter_mut().zip(effect) {
                *doomed &= effect.load(simd);
                any |= *doomed;
            }
            if nonzero(any) == 0 {
                continue 'chunks;
            }
        }
        if starved {
            return None;
        }
        for (block, doomed) in state[chunk * N..].iter_mut().zip(doomed) {
            block.store(block.load(simd) & !doomed);
        }
        changed = true;
    }
    Some(changed)
}
