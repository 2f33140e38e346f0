//! Works out each lane's degree: how many of its rows can be the first one taken.

use fearless_simd::{i32x16, prelude::*, u32x16};

use super::Bits;
use super::table::{HowMany, InBytes};
use crate::engine::Log;
use crate::engine::block::{Block, LANES, lane_numbers, lanes, words};

/// The degree of a lane that needs no row.
pub(super) const SHUT: u32 = 0xFFFF;

/// A *rank* holds a degree above a lane, so the least rank names the earliest best lane.
#[inline(always)]
pub(super) fn ranks<S: Simd>(simd: S, degrees: u32x16<S>, group: usize) -> u32x16<S> {
    degrees << 16 | (lane_numbers(simd) + (group * LANES) as u32)
}

/// The degrees of lanes with these live rows and, if any lane is counted, these needs.
#[inline(always)]
pub(super) fn from_sizes<S: Simd>(simd: S, sizes: u32x16<S>, needs: Option<&Block>) -> u32x16<S> {
    match needs {
        Some(needs) => (sizes + 1).max(needs.load(simd)) - needs.load(simd),
        None => sizes,
    }
}

/// Shuts the lanes that are not `open`, or that need no more rows.
#[inline(always)]
pub(super) fn shut_idle<S: Simd>(
    simd: S,
    degrees: u32x16<S>,
    needs: Option<&Block>,
    open: u16,
) -> u32x16<S> {
    let mut needy = lanes(simd, open);
    if let Some(needs) = needs {
        needy &= needs.load(simd).bitcast::<i32x16<S>>().simd_gt(0);
    }
    needy.select(degrees, u32x16::splat(simd, SHUT))
}

/// Sets every degree, from the ledger or by counting rows. Returns the least rank.
#[inline(always)]
pub(super) fn update<S: Simd>(simd: S, bits: &mut Bits, log: &mut Log) -> u32 {
    let table = &bits.tables[bits.top.table];
    let frame = table.split_frame(&mut bits.stack[bits.top.start..]);
    let has_ledger = table.ledger.is_kept();
    if has_ledger {
        log.work += 30 + 8 * table.spans.len() as u64;
    } else {
        log.work += (60 + 3 * table.spans.len() + table.count_work()) as u64;
        if InBytes::suits::<S>(table) {
            table.count_all::<S, InBytes>(simd, frame.state, frame.state, &mut bits.degrees);
        } else {
            table.count_all::<S, HowMany>(simd, frame.state, frame.state, &mut bits.degrees);
        }
    }
    let open: &[u16] = bytemuck::cast_slice(&words(frame.state)[table.lane_word..]);
    let (mut least, mut numbers) = (u32x16::splat(simd, u32::MAX), lane_numbers(simd));
    let groups = bits.degrees[..table.spans.len()].iter_mut().zip(open);
    for (group, (block, &open)) in groups.enumerate() {
        let needs = frame.needs.get(group);
        let degrees = if has_ledger {
            table.ledger.degrees(simd, group, frame.digits)
        } else {
            from_sizes(simd, block.load(simd), needs)
        };
        let degrees = shut_idle(simd, degrees, needs, open);
        block.store(degrees);
        least = least.min(degrees << 16 | numbers);
        numbers += LANES as u32;
    }
    least.reduce_min()
}

/// Lists the lanes of degree 1.
#[inline(always)]
pub(super) fn list_tight<S: Simd>(simd: S, bits: &mut Bits) {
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
        let in_use = u64::MAX >> (64 * chunk + 64).saturating_sub(lanes);
        bits.spare_lanes.push_ones(simd, tight & in_use, chunk);
    }
}
