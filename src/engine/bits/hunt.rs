//! Domain consistency for a column with many rows, without reading them all.
//!
//! Every row outside the column starts as a suspect. For one suspect, hunt for a row of the column
//! that it can live with: that row clears many suspects at once. If there is none the suspect goes,
//! and if one of its cells is to blame, so does every row with that cell.

use fearless_simd::{prelude::*, u32x16};

use super::effects::{Term, conflicts};
use super::table::Table;
use crate::engine::Log;
use crate::engine::block::{BLOCK_BITS, Block, first_common, nonzero, remove};

/// The blocks of a set that are not empty, with their places.
type Sparse = Vec<(usize, Block)>;

#[derive(Default)]
pub(super) struct Scratch {
    members: Sparse,
    suspects: Sparse,
}

/// Says whether `lane` rules any row out, or `None` if it has starved.
#[inline(always)]
pub(super) fn revise<S: Simd>(
    simd: S,
    table: &Table,
    state: &mut [Block],
    lane: usize,
    scratch: &mut Scratch,
    log: &mut Log,
) -> Option<bool> {
    let Scratch { members, suspects } = scratch;
    members.clear();
    suspects.clear();
    for (place, (live, mask)) in state.iter().zip(table.mask(lane)).enumerate() {
        let live = live.load(simd) & table.row_bits(simd, place);
        push(members, place, live & mask.load(simd));
        push(suspects, place, live & !mask.load(simd));
    }
    log.work += 40 + 6 * state.len() as u64;
    if members.is_empty() {
        return None;
    }
    let (mut changed, mut turn) = (false, 0);
    while let Some(&(place, block)) = suspects.last() {
        let suspect = place * BLOCK_BITS + first_common(simd, &[block], &[block]);
        let terms = table.effects.terms(suspect);
        // Partners from all over the column clear more than neighbours would.
        turn = (turn * 5 + 3) % members.len();
        let partner = survivor(simd, table, terms, &members[turn..], log);
        let partner = if partner.is_some() {
            partner
        } else {
            survivor(simd, table, terms, &members[..turn], log)
        };
        if let Some(partner) = partner {
            let terms = table.effects.terms(partner);
            log.work += 30 + (suspects.len() * (3 + terms.len())) as u64;
            let mut kept = 0;
            for at in 0..suspects.len() {
                let (place, block) = suspects[at];
                let left = block.load(simd) & excluded(simd, table, terms, place);
                suspects[kept].0 = place;
                suspects[kept].1.store(left);
                kept += usize::from(nonzero(left) != 0);
            }
            suspects.truncate(kept);
            continue;
        }
        changed = true;
        remove(simd, state, suspect);
        let mut culprit = None;
        for &term in terms {
            if table.knows_rows_with(term) && survivor(simd, table, &[term], members, log).is_none()
            {
                culprit = Some(term);
                break;
            }
        }
        // Without a culprit, only the last block has changed.
        let first = culprit.map_or(suspects.len() - 1, |_| 0);
        let mut kept = first;
        for at in first..suspects.len() {
            let (place, block) = suspects[at];
            if let Some(term) = culprit {
                let alike = block.load(simd) & table.rows_with(simd, term, place);
                state[place].store(state[place].load(simd) & !alike);
            }
            let left = block.load(simd) & state[place].load(simd);
            suspects[kept].0 = place;
            suspects[kept].1.store(left);
            kept += usize::from(nonzero(left) != 0);
        }
        suspects.truncate(kept);
        log.work += 30 + culprit.map_or(0, |_| 4 * kept as u64);
    }
    Some(changed)
}

#[inline(always)]
fn push<S: Simd>(set: &mut Sparse, place: usize, vector: u32x16<S>) {
    if nonzero(vector) != 0 {
        set.push((place, Block(vector.to_array())));
    }
}

/// The rows in one block that a row with these terms conflicts with.
#[inline(always)]
fn excluded<S: Simd>(simd: S, table: &Table, terms: &[Term], place: usize) -> u32x16<S> {
    conflicts::<S, 1>(simd, terms, &table.masks[place..], table.blocks)[0]
}

/// A row of `set` that a row with these terms can live with.
#[inline(always)]
fn survivor<S: Simd>(
    simd: S,
    table: &Table,
    terms: &[Term],
    set: &[(usize, Block)],
    log: &mut Log,
) -> Option<usize> {
    log.work += 15;
    for &(place, block) in set {
        log.work += 3 + terms.len() as u64;
        let left = block.load(simd) & !excluded(simd, table, terms, place);
        if nonzero(left) != 0 {
            let left = [Block(left.to_array())];
            return Some(place * BLOCK_BITS + first_common(simd, &left, &left));
        }
    }
    None
}
