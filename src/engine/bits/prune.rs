//! Domain consistency: a row that conflicts with every live row of an open column is in no
//! solution.
//!
//! Effects hold lane bits too, so the same intersection closes a column that every row of
//! another covers, which is redundant from then on.

use fearless_simd::{prelude::*, u32x16};

use super::Bits;
use super::block::{Block, LANES, Ones, common, nonzero, words};
use super::scan::SHUT;
use super::table::Table;
use crate::engine::Log;

/// Revises each open lane that has lost a row since the last time. Says whether anything changed.
#[inline(never)]
pub(super) fn prune<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) -> bool {
    simd.vectorize(
        #[inline(always)]
        || match bits.table().blocks {
            1 => prune_by::<S, 1>(simd, bits, log),
            2 => prune_by::<S, 2>(simd, bits, log),
            3 => prune_by::<S, 3>(simd, bits, log),
            _ => prune_by::<S, 4>(simd, bits, log),
        },
    )
}

#[inline(always)]
fn prune_by<S: Simd, const N: usize>(simd: S, bits: &mut Bits, log: &mut Log) -> bool {
    let table = &mut bits.tables[bits.top.table];
    let (state, rest) = bits.stack[bits.top.start..].split_at_mut(table.blocks);
    let lost = &mut bits.spare_set[..table.blocks];
    // A state that was never pruned has an empty record, so all its rows count as lost.
    for ((lost, pruned), state) in lost.iter_mut().zip(rest).zip(&*state) {
        lost.store(pruned.load(simd) ^ state.load(simd));
        *pruned = *state;
    }
    log.work += 30 + table.tile_count as u64;
    let mut changed = false;
    for group in 0..table.spans.len() {
        let open = bits.degrees[group].load(simd).simd_ne(SHUT).to_bitmask();
        if open == 0 {
            continue;
        }
        let [losses] = table.count(simd, group, [words(lost)]);
        for lane in Ones(open & u64::from(nonzero(losses))) {
            if table.open_lanes(words(state), group) >> lane & 1 == 0 {
                continue;
            }
            match revise::<S, N>(simd, table, state, group * LANES + lane, log) {
                Some(removed) => changed |= removed,
                None => return true,
            }
        }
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
