//! Searches a small subtree with no branch on the data.
//!
//! Depth-first search spends most of a small node waiting: each step needs the result of the last,
//! and the processor cannot guess which way it goes. Here a stack of open nodes is advanced
//! several at a time, so the steps overlap. Every node and solution is still reached, one by one.

use fearless_simd::{prelude::*, u32x16};

use super::Bits;
use super::block::{Block, first_common, lanes, nonzero, remove, words};
use super::scan::ranks;
use super::table::Table;
use crate::engine::{Choice, Log};

/// The longest state. With longer ones the counting dwarfs the waiting.
pub(super) const MOST_BLOCKS: usize = 4;
/// Nodes advanced together: more overlap better, but fill up later in a small subtree.
const BATCH: usize = 8;

#[derive(Default)]
pub(super) struct Flood {
    /// The states that have rows left to try.
    forks: Vec<Block>,
    /// The rank of each one's chosen lane.
    ranks: Vec<u32>,
}

#[inline(never)]
pub(super) fn flood<S: Simd>(
    simd: S,
    bits: &mut Bits,
    choice: Choice,
    budget: u64,
    log: &mut Log,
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
                1 => flood.run::<S, 1>(simd, table, state, rank, budget, log),
                2 => flood.run::<S, 2>(simd, table, state, rank, budget, log),
                3 => flood.run::<S, 3>(simd, table, state, rank, budget, log),
                _ => flood.run::<S, MOST_BLOCKS>(simd, table, state, rank, budget, log),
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
        budget: u64,
        log: &mut Log,
    ) -> Option<u64> {
        let room = 2 * BATCH * (table.quotas.len() + 2);
        super::grow(&mut self.forks, room * N);
        self.ranks.resize(self.ranks.len().max(room), 0);
        let (forks, ranks) = (
            &mut self.forks.as_chunks_mut::<N>().0[..room],
            &mut self.ranks[..room],
        );
        let (masks, effects) = (
            table.masks.as_chunks::<N>().0,
            table.effects.all().as_chunks::<N>().0,
        );
        forks[0].copy_from_slice(&state[..N]);
        ranks[0] = rank;
        let mut children = [[Block::default(); N]; 2 * BATCH];
        let (mut fork_count, mut child_count, mut solutions, mut nodes, mut work) =
            (1usize, 0, 0, 0, 60);
        let batch_work = (BATCH * (3 * table.tile_count / 4 + 2 * table.spans.len() + 4)) as u64;

        while fork_count + child_count > 0 && work < budget && fork_count + BATCH <= room {
            // Each of the top forks gives up its first row to a child.
            let end = fork_count;
            fork_count = end.saturating_sub(BATCH);
            nodes += (end - fork_count) as u64;
            work += (20 + (end - fork_count) * (6 + 3 * N)) as u64;
            for fork in fork_count..end {
                let rank = ranks[fork];
                let row = first_common(simd, &forks[fork], &masks[rank as usize & 0xFFFF]);
                let mut left = u32x16::splat(simd, 0);
                for place in 0..N {
                    let block = forks[fork][place].load(simd);
                    let child = block & !effects[row][place].load(simd);
                    children[child_count % (2 * BATCH)][place].store(child);
                    forks[fork_count][place].store(block);
                    left |= child;
                }
                let solved = nonzero(left) == 0;
                solutions += u64::from(solved);
                child_count += usize::from(!solved);
                remove(simd, &mut forks[fork_count], row);
                ranks[fork_count] = rank - (1 << 16);
                fork_count += usize::from(rank >= 2 << 16);
            }
            if child_count < BATCH && fork_count > 0 || child_count == 0 {
                continue;
            }
            // The top children choose a lane, and those that are not dead become forks.
            let end = child_count;
            child_count = end.saturating_sub(BATCH);
            let batch = &children[child_count..][..BATCH];
            let chosen = least_ranks(simd, table, batch);
            work += batch_work;
            for (child, &rank) in batch[..end - child_count].iter().zip(&chosen.0) {
                forks[fork_count] = *child;
                ranks[fork_count] = rank;
                fork_count += usize::from(rank >= 1 << 16);
            }
        }
        log.work += work;
        log.nodes += nodes;
        (fork_count + child_count == 0).then_some(solutions)
    }
}

/// The least rank of each of [`BATCH`] states.
#[inline(always)]
fn least_ranks<S: Simd, const N: usize>(simd: S, table: &Table, batch: &[[Block; N]]) -> Block {
    let states: [&[u32]; BATCH] = std::array::from_fn(|child| words(&batch[child]));
    let mut least = [u32x16::splat(simd, u32::MAX); BATCH];
    for group in 0..table.spans.len() {
        let counts = table.count(simd, group, states);
        for child in 0..BATCH {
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
