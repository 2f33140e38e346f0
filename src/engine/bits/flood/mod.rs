//! Searches a small subtree with no branch on the data.
//!
//! Depth-first search spends most of a small node waiting: each step needs the result of the last,
//! and the processor cannot guess which way it goes. Here a stack of open nodes is advanced
//! several at a time, so the steps overlap. Every node and solution is still reached, one by one.

mod nibbles;

use fearless_simd::{prelude::*, u32x16};

use super::Bits;
use super::degrees::ranks;
use super::table::{HowMany, Table};
use crate::engine::block::{Block, SHORT, first_common, lanes, remove, subtract, words};
use crate::engine::{Batch, Choice};
use crate::tuning::IS_TINY;
use nibbles::Nibbles;

/// Nodes advanced together: more overlap better, but fill up later in a small subtree.
const BATCH: usize = 32;
/// Nodes whose columns are counted together, in registers.
const TEAM: usize = 8;

/// The rank of a state with no open lane.
const SOLVED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Flood {
    /// The states that have rows left to try.
    forks: Vec<Block>,
    /// The rank of each one's chosen lane, and its number in the lineage.
    ranks: Vec<(u32, u32)>,
    children: Vec<Block>,
    nibbles: Nibbles,
}

#[inline(never)]
pub(super) fn flood<S: Simd>(
    simd: S,
    bits: &mut Bits,
    choice: Choice,
    batch: &mut Batch,
) -> Option<u64> {
    simd.vectorize(
        #[inline(always)]
        || {
            let table = &mut bits.tables[bits.top.table];
            let first_lane = table.lane_bit(0);
            table.effects.complete(simd, &table.masks, first_lane);
            let (state, flood) = (&bits.stack[bits.top.start..], &mut bits.flood);
            let rank = choice.degree << 16 | choice.column.0;
            match table.blocks {
                1 => flood.run::<S, 1>(simd, table, state, rank, batch),
                2 => flood.run::<S, 2>(simd, table, state, rank, batch),
                3 => flood.run::<S, 3>(simd, table, state, rank, batch),
                _ => flood.run::<S, SHORT>(simd, table, state, rank, batch),
            }
        },
    )
}

impl Flood {
    #[inline(always)]
    fn run<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        table: &Table,
        state: &[Block],
        rank: u32,
        batch: &mut Batch,
    ) -> Option<u64> {
        // The stack gains a batch for each level, and a lane closes at each.
        let room = BATCH * (table.quotas.len() + 3);
        super::grow(&mut self.forks, room * N);
        super::grow(&mut self.children, BATCH * N);
        super::grow(&mut self.ranks, room);
        let (forks, ranks) = (
            &mut self.forks.as_chunks_mut::<N>().0[..room],
            &mut self.ranks[..room],
        );
        let children = &mut self.children.as_chunks_mut::<N>().0[..BATCH];
        let (masks, effects) = (
            table.masks.as_chunks::<N>().0,
            table.effects.all().as_chunks::<N>().0,
        );
        forks[0].copy_from_slice(&state[..N]);
        ranks[0] = (rank, 0);
        // AVX2 has a lookup as wide as a batch, and no population count. Unit tests use both ways.
        let has_lookup = match IS_TINY {
            true => table.rows.len().is_multiple_of(2),
            false => S::u8s::LEN == BATCH,
        };
        let uses_nibbles = has_lookup && self.nibbles.plan(simd, table, &state[..N]);
        let budget = batch.until.saturating_sub(batch.log.work);
        let (mut rows, mut chosen) = ([0; BATCH], [0; BATCH]);
        let (mut height, mut solutions, mut nodes, mut work) = (1usize, 0, 0, 0);
        let team_work = TEAM * (3 * table.tile_count / 4 + 2 * table.spans.len() + 2);

        // Each step is a short loop of its own, or the processor could not see far enough ahead.
        while height > 0 && work < budget && height + BATCH <= room {
            let start = height.saturating_sub(BATCH);
            let count = height - start;
            for ((row, fork), &(rank, _)) in rows
                .iter_mut()
                .zip(&forks[start..height])
                .zip(&ranks[start..])
            {
                *row = first_common(simd, fork, &masks[rank as usize & 0xFFFF]);
            }
            let steps = ranks[start..height].iter().zip(&rows);
            let first = batch.lineage.as_mut().map_or(0, |lineage| {
                lineage.add(steps.map(|(&(_, parent), &row)| (parent, table.rows[row])))
            });
            // Each fork gives up its first row to a child, and stays if it has another.
            height = start;
            for (place, (child, &row)) in (start..).zip(children.iter_mut().zip(&rows[..count])) {
                let (mut fork, (rank, number)) = (forks[place], ranks[place]);
                *child = fork;
                subtract(simd, child, &effects[row]);
                if N == 1 {
                    remove(simd, &mut fork, row);
                    forks[height] = fork;
                } else {
                    forks[height] = fork;
                    remove(simd, &mut forks[height], row);
                }
                ranks[height] = (rank - (1 << 16), number);
                height += usize::from(rank >= 2 << 16);
            }
            if uses_nibbles {
                self.nibbles.rank(simd, children, &mut chosen);
            } else {
                let teams = children
                    .as_chunks::<TEAM>()
                    .0
                    .iter()
                    .take(count.div_ceil(TEAM));
                for (team, chosen) in teams.zip(chosen.as_chunks_mut::<TEAM>().0) {
                    chosen.copy_from_slice(&least_ranks(simd, table, team).0[..TEAM]);
                }
            }
            // A child that is neither dead nor solved becomes a fork.
            let numbers = first..;
            for ((child, &rank), number) in
                children.iter().zip(&chosen[..count]).zip(numbers.clone())
            {
                (forks[height], ranks[height]) = (*child, (rank, number));
                height += usize::from((1 << 16..SOLVED).contains(&rank));
                solutions += u64::from(rank == SOLVED);
            }
            if let Some(lineage) = &mut batch.lineage {
                let solved = chosen[..count]
                    .iter()
                    .zip(numbers)
                    .filter(|(rank, _)| **rank == SOLVED);
                lineage.add_solved(solved.map(|(_, number)| number));
            }
            nodes += count as u64;
            work += (100 + count * (4 + 4 * N) + count.div_ceil(TEAM) * team_work) as u64;
        }
        batch.log.work += work;
        batch.log.nodes += nodes;
        (height == 0).then_some(solutions)
    }
}

/// The least rank of each state.
#[inline(always)]
fn least_ranks<S: Simd, const N: usize>(
    simd: S,
    table: &Table,
    team: &[[Block; N]; TEAM],
) -> Block {
    let mut states = [&[][..]; TEAM];
    for (state, child) in states.iter_mut().zip(team) {
        *state = words(child);
    }
    let mut least = [u32x16::splat(simd, SOLVED); TEAM];
    for group in 0..table.spans.len() {
        let counts = table.count::<S, HowMany, TEAM>(simd, group, states);
        for child in 0..TEAM {
            let open = lanes(simd, table.open_lanes(states[child], group));
            least[child] = open.select(
                least[child].min(ranks(simd, counts[child], group)),
                least[child],
            );
        }
    }
    // Folding pairs of vectors reduces all of them for the price of two.
    let [a, b, c, d, e, f, g, h] = least;
    let all = fold(fold(fold(a, b), fold(c, d)), fold(fold(e, f), fold(g, h)));
    let mut block = Block::default();
    block.store(fold(all, all));
    block
}

/// The lesser of each pair of neighbours, in `left` and then in `right`.
#[inline(always)]
fn fold<S: Simd>(left: u32x16<S>, right: u32x16<S>) -> u32x16<S> {
    left.unzip_low(right).min(left.unzip_high(right))
}
