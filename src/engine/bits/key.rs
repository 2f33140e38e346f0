//! Writes a state as a short key for the cache of counts.
//!
//! In a sweep, everything behind the frontier is gone and everything ahead is as it was loaded, so
//! only the window between them is written. Each window says where it starts and how long it is.

use fearless_simd::{i32x16, prelude::*};

use super::Bits;
use super::table::HowMany;
use crate::engine::block::{LANES, Ones, remove, words};

#[inline(always)]
pub(super) fn write<S: Simd>(simd: S, bits: &mut Bits, key: &mut Vec<u8>) {
    debug_assert_eq!(bits.top.table, 0);
    write_uses(simd, bits, key);
    let table = bits.table();
    let (state, first) = (words(bits.state()), words(&bits.stack));
    write_window(&state[..table.row_words], first, key);
    write_window(&state[table.lane_word..], &first[table.lane_word..], key);
}

/// Lists the open counted lanes that have rows, by their gaps, with how many. First it closes any
/// that needs nothing and cannot overfill, since its past no longer matters.
#[inline(always)]
fn write_uses<S: Simd>(simd: S, bits: &mut Bits, key: &mut Vec<u8>) {
    let table = &bits.tables[0];
    let (first, top) = bits.stack.split_at_mut(bits.top.start);
    let (state, rest) = top.split_at_mut(table.blocks);
    let mut previous = 0;
    for (group, spare) in table.spare.iter().enumerate() {
        let (needs, first_needs) = (
            &rest[table.blocks + group],
            &first[2 * table.blocks + group],
        );
        let open = u64::from(table.open_lanes(words(state), group));
        let mut idle = open
            & needs
                .load(simd)
                .bitcast::<i32x16<S>>()
                .simd_le(0)
                .to_bitmask();
        if idle != 0 {
            let [live] = table.count::<S, HowMany, 1>(simd, group, [words(state)]);
            idle &= live
                .simd_le(needs.load(simd) + spare.load(simd))
                .to_bitmask();
            for lane in Ones(idle) {
                remove(simd, state, table.lane_bit(group * LANES + lane));
            }
        }
        for lane in Ones(
            open & !idle
                & needs
                    .load(simd)
                    .simd_ne(first_needs.load(simd))
                    .to_bitmask(),
        ) {
            let uses = first_needs.0[lane].wrapping_sub(needs.0[lane]);
            let next = (group * LANES + lane + 1) as u32;
            write_number((next - previous) << 1 | u32::from(uses > 1), key);
            if uses > 1 {
                write_number(uses, key);
            }
            previous = next;
        }
    }
    if !table.spare.is_empty() {
        key.push(0);
    }
}

#[inline(always)]
fn write_window(words: &[u32], first: &[u32], key: &mut Vec<u8>) {
    let start = words
        .iter()
        .position(|&word| word != 0)
        .unwrap_or(words.len());
    let end = words
        .iter()
        .zip(first)
        .rposition(|(word, first)| word != first)
        .map_or(0, |last| last + 1);
    let window = &words[start..end.max(start)];
    write_number(start as u32, key);
    write_number(window.len() as u32, key);
    key.extend_from_slice(bytemuck::cast_slice(window));
}

/// Seven bits a byte, low ones first.
#[inline(always)]
fn write_number(mut number: u32, key: &mut Vec<u8>) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}
