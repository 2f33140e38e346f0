//! Searches a subtree with one node in each bit of a vector.
//!
//! Each node takes its own forced rows and chooses its own column, but all 512 do so in one pass
//! over the cells. That suits a sparse matrix, whose passes are short and whose chains of forced
//! rows are long. Every node and solution is still reached: none are merged.

mod abacus;
mod lists;
mod net;
mod planes;
mod square;
mod stack;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::block::{BLOCK_BITS, lane_numbers};
use super::{Batch, Matrix, Residual};
use net::Net;
use planes::Planes;
use stack::Stack;

/// A set of the nodes in hand.
type Nodes<S> = u32x16<S>;

/// About the rounds that it takes to fill the vectors, and to empty them again.
const IDLE_ROUNDS: usize = 20;
/// Past this many, the vectors are empty because the tree is thin, and a larger one would be too.
const MOST_IDLE_ROUNDS: u64 = 100;

pub(crate) struct Swarm {
    matrix: Arc<Matrix>,
    level: Level,
    net: Net,
    planes: Planes,
    waiting: Stack,
    solved: Stack,
}

impl Swarm {
    pub fn new(matrix: Arc<Matrix>, level: Level) -> Self {
        Self {
            matrix,
            level,
            net: Net::default(),
            planes: Planes::default(),
            waiting: Stack::default(),
            solved: Stack::default(),
        }
    }

    /// Modelled cycles for even a small subtree with so many rows.
    pub fn least_work(&self, rows: usize) -> u64 {
        let cells = self.matrix.cells_in(rows);
        (IDLE_ROUNDS * (6 * cells + 20 * rows)) as u64
    }

    /// Counts the solutions of a subproblem, unless its bounds are too large or the work is over budget.
    #[inline(never)]
    pub fn run(&mut self, residual: &Residual, batch: &mut Batch) -> Option<u64> {
        let built = self.net.build(&self.matrix, residual);
        batch.idle = 2000 + 70 * self.net.cell_count() as u64;
        batch.log.work += batch.idle;
        built?;
        self.planes.start(&self.net);
        self.waiting.start(self.planes.live.len());
        dispatch!(self.level, simd => self.search(simd, residual, batch))
    }

    /// A round takes forced rows twice. The nodes that had none the second time fork, and those
    /// that are finished make way for others.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, residual: &Residual, batch: &mut Batch) -> Option<u64> {
        let (net, planes, none) = (&self.net, &mut self.planes, Nodes::splat(simd, 0));
        let (round_work, mut solutions) = (net.round_work(), 0);
        let most_idle = batch.idle + MOST_IDLE_ROUNDS * round_work;
        let mut active = lane_numbers(simd).simd_eq(0).select(none + 1, none);
        while size(active) > 0 {
            batch.log.work += round_work;
            let vacant = round_work * size(!active) / BLOCK_BITS as u64;
            batch.idle = most_idle.min(batch.idle + vacant);
            if batch.log.work > batch.until.saturating_add(batch.idle) {
                return None;
            }
            active &= planes.count::<S, false>(simd, net).fed;
            active &= !planes.take(simd, net, none);

            let census = planes.count::<S, true>(simd, net);
            let forking = active & census.fed & census.open() & !census.forced;
            batch.log.work += planes.choose(simd, net, &census, forking);
            batch.log.nodes += 2 * size(forking);
            self.waiting
                .push(simd, forking, &planes.live, Some(&planes.sure));
            active &= census.fed & !planes.take(simd, net, forking);

            let solved = active & !census.open();
            solutions += size(solved);
            if let Some(lineage) = batch.lineage.as_mut().filter(|_| size(solved) > 0) {
                self.solved.start(net.rows());
                self.solved.push(simd, solved, &planes.live, None);
                batch.log.work += 10 * net.rows() as u64;
                for rows in self.solved.nodes() {
                    batch.log.work += 8 * lineage.add_solution(rows.map(|row| residual.rows[row]));
                }
            }
            active &= !solved;
            active |= self.waiting.pop(simd, !active, &mut planes.live);
        }
        Some(solutions)
    }
}

#[inline(always)]
fn size<S: Simd>(nodes: Nodes<S>) -> u64 {
    nodes.count_ones().reduce_sum().into()
}
