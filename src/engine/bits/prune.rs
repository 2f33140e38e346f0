//! Domain consistency: a row that conflicts with every live row of an open column is in no
//! solution.
//!
//! Effects hold lane bits too, so the same intersection closes a column that every row of
//! another covers, which is redundant from then on.

use fearless_simd::{prelude::*, u32x16};

use super::degrees::SHUT;
use super::table::{Any, Frame, Table};
use super::{Bits, hunt};
use crate::engine::Log;
use crate::engine::block::{
    Block, LANES, SHORT, common, contains, first_common, last_common, nonzero, subtract, words,
};
use crate::tuning::{IS_TINY, threshold};

/// In a state that is not short, a lane with more rows than this is revised by a hunt.
const MANY_ROWS: u32 = threshold(24, 2) as u32;

/// The credit for pruning pairs: it must remove a row once in four times, and when it is off it is
/// still tried once in `-MISS`.
const HIT: i32 = 96;
const MISS: i32 = -32;
pub(super) const MOST_CREDIT: i32 = -16 * MISS;

/// Revises each open lane that has lost a row since the last time. Says whether anything changed.
#[inline(never)]
pub(super) fn prune<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) -> bool {
    simd.vectorize(
        #[inline(always)]
        || {
            list_changed_lanes(simd, bits, log);
            // The degree of a counted lane is less than its number of rows.
            let pair = if bits.table().spare.is_empty() { 2 } else { 0 };
            let is_changed = sift_short(simd, bits, log, |degree| degree == pair);
            is_changed
                | match bits.table().blocks {
                    1 => revise_all::<S, 1>(simd, bits, log),
                    2 => revise_all::<S, 2>(simd, bits, log),
                    3 => revise_all::<S, 3>(simd, bits, log),
                    _ => revise_all::<S, SHORT>(simd, bits, log),
                }
        },
    )
}

/// Revises the lanes that a ledger shows to have just come down to two rows. That is a small part
/// of the work of [`prune`], and often most of its gain. Says whether anything changed.
#[inline(always)]
pub(super) fn prune_pairs<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) -> bool {
    let table = &bits.tables[bits.top.table];
    if bits.pair_credit < 0 || table.blocks > SHORT || !table.spare.is_empty() {
        bits.pair_credit += i32::from(bits.pair_credit < 0);
        return false;
    }
    let (ledger, frame) = (
        &table.ledger,
        table.split_frame(&mut bits.stack[bits.top.start..]),
    );
    for (block, state) in frame.state[table.blocks - ledger.blocks..]
        .iter()
        .enumerate()
    {
        bits.spare_set[block].store(ledger.new_pairs(simd, block, state, frame.digits));
    }
    ledger.list(simd, &mut bits.spare_set, &mut bits.spare_lanes);
    log.work += 40;
    let is_changed = sift_short(simd, bits, log, |_| true);
    bits.pair_credit = (bits.pair_credit + if is_changed { HIT } else { MISS }).min(MOST_CREDIT);
    is_changed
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
    table.count_all::<S, Any>(simd, state, lost, &mut bits.losses);
    bits.spare_lanes.clear();
    for (chunk, groups) in bits.degrees[..table.spans.len()].chunks(4).enumerate() {
        let mut changed = 0;
        for (place, degrees) in groups.iter().enumerate() {
            let losses = bits.losses[4 * chunk + place].load(simd);
            changed |= (degrees.load(simd).simd_ne(SHUT).to_bitmask() & u64::from(nonzero(losses)))
                << (place * LANES);
        }
        bits.spare_lanes.push_ones(simd, changed, chunk);
    }
}

#[inline(always)]
fn sift_short<S: Simd>(
    simd: S,
    bits: &mut Bits,
    log: &mut Log,
    is_pair: impl Fn(u32) -> bool,
) -> bool {
    match bits.table().blocks {
        1 => sift::<S, 1>(simd, bits, log, is_pair),
        2 => sift::<S, 2>(simd, bits, log, is_pair),
        3 => sift::<S, 3>(simd, bits, log, is_pair),
        blocks => blocks == SHORT && sift::<S, SHORT>(simd, bits, log, is_pair),
    }
}

/// Tries the first and last row of each listed lane, with no branch. That settles a lane whose
/// degree says that it `is_pair`, and clears most others. Only the rest stay listed.
#[inline(always)]
fn sift<S: Simd, const N: usize>(
    simd: S,
    bits: &mut Bits,
    log: &mut Log,
    is_pair: impl Fn(u32) -> bool,
) -> bool {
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
    log.work += (lanes.len() * (8 + 5 * N)) as u64;
    // Two short loops overlap their rounds better than one long one.
    let ends = &mut bits.ends[..lanes.len()];
    for (ends, &lane) in ends.iter_mut().zip(lanes.iter()) {
        let mask = &masks[usize::from(lane)];
        *ends = [
            first_common(simd, state, mask),
            last_common(simd, state, mask, table.row_words),
        ]
        .map(|row| row as u16);
    }
    let mut removed = [Block::default(); N];
    lanes.retain(
        #[inline(always)]
        |place, lane| {
            let (lane, [first, last]) = (usize::from(lane), ends[place].map(usize::from));
            let is_pair = is_pair(words(&bits.degrees)[lane]);
            let (mut any, settled) = (u32x16::splat(simd, 0), u32::from(is_pair).wrapping_neg());
            for block in 0..N {
                let both = effects[first][block].load(simd) & effects[last][block].load(simd);
                let doomed = both & state[block].load(simd) & !masks[lane][block].load(simd);
                removed[block].store(removed[block].load(simd) | doomed & settled);
                any |= doomed;
            }
            !is_pair & (nonzero(any) != 0)
        },
    );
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
    for lane in bits.spare_lanes.iter().map(|&lane| usize::from(lane)) {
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
            log.work += 5 + N as u64 * table.block_work;
            let effects = &mut table.effects;
            let effect = effects.part::<S, N>(simd, (row, chunk * N), &table.masks, first_lane);
            let mut any = u32x16::splat(simd, 0);
            for (doomed, effect) in doomed.iter_mut().zip(effect) {
                *doomed &= effect;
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
