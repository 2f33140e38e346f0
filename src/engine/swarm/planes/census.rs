//! Counts the live rows of the columns that need some, and picks the row to fork on.

use std::convert::identity as inlined;

use fearless_simd::prelude::*;

use super::{KNOWN_DEGREE, Planes};
use crate::engine::block::Block;
use crate::engine::swarm::Nodes;
use crate::engine::swarm::abacus::exceed;
use crate::engine::swarm::net::Net;

/// What a count of the rows in each quota and floor shows.
pub(in crate::engine::swarm) struct Census<S: Simd> {
    /// The nodes in which each has enough.
    pub fed: Nodes<S>,
    /// Those in which one has none to spare, and they are not yet sure.
    pub forced: Nodes<S>,
    /// Those in which one has a degree of 2, at most 3, and so on, and at last any choice.
    forks: [Nodes<S>; KNOWN_DEGREE - 1],
}

impl<S: Simd> Census<S> {
    /// The nodes in which there is a choice of rows.
    #[inline(always)]
    pub fn open(&self) -> Nodes<S> {
        self.forks[KNOWN_DEGREE - 2]
    }

    /// A column that is `over` its need by 0, 1, 2, ... rows can be forked on in these `nodes`.
    #[inline(always)]
    fn add_fork(
        &mut self,
        nodes: Nodes<S>,
        over: [Nodes<S>; KNOWN_DEGREE],
        larger: &mut [Block; KNOWN_DEGREE - 2],
    ) {
        for (size, larger) in larger.iter_mut().enumerate() {
            larger.store(over[size + 2]);
            self.forks[size] |= nodes & !over[size + 2];
        }
        self.forks[KNOWN_DEGREE - 2] |= nodes;
    }
}

impl Planes {
    /// Counts the rows of each quota and floor. Unless `IN_FULL`, it finds only which nodes are fed.
    #[inline(always)]
    pub fn count<S: Simd, const IN_FULL: bool>(&mut self, simd: S, net: &Net) -> Census<S> {
        let none = Nodes::splat(simd, 0);
        let mut census = Census {
            fed: !none,
            forced: none,
            forks: [none; KNOWN_DEGREE - 1],
        };
        let live = &self.live[..];
        let (plural, floor_plural) = self.plural.split_at_mut(net.quotas.len());
        let (larger, floor_larger) = self.larger.split_at_mut(plural.len());
        let taken = &self.bars[..plural.len()];
        net.quotas.each(
            #[inline(always)]
            |quota, rows| {
                let over = exceed(simd, rows, live);
                plural[quota].store(over[1]);
                census.fed &= over[0];
                if IN_FULL {
                    census.forced |= !(over[1] | taken[quota].load(simd));
                    census.add_fork(over[1], over, &mut larger[quota]);
                }
            },
        );
        let degrees = if IN_FULL { KNOWN_DEGREE } else { 2 };
        for (floor, (rows, range)) in net.floors.iter().zip(&net.ranges).enumerate() {
            self.abacus
                .count(simd, rows, live, range.most_live(degrees));
            let mut over = [none; KNOWN_DEGREE];
            for (spare, over) in over[..degrees].iter_mut().enumerate() {
                *over = self.abacus.at_least(simd, range.need + spare);
            }
            floor_plural[floor].store(over[1]);
            census.fed &= over[0];
            if IN_FULL {
                let needy = !self.met[floor].load(simd);
                census.forced |= needy & !over[1];
                census.add_fork(needy & over[1], over, &mut floor_larger[floor]);
            }
        }
        if net.is_loose {
            census.forks[KNOWN_DEGREE - 2] = self.undecided.load(simd);
        }
        census
    }

    /// For each of `nodes`, makes sure of the first free row in the first quota or floor of least
    /// degree, or else of any, and of no other. Returns the work done.
    #[inline(always)]
    pub fn choose<S: Simd>(
        &mut self,
        simd: S,
        net: &Net,
        census: &Census<S>,
        mut nodes: Nodes<S>,
    ) -> u64 {
        self.sure.fill(Block::default());
        let free = &self.live[if net.is_loose { self.live.len() / 2 } else { 0 }..];
        let (sure, mut read) = (&mut self.sure[..], 0);
        let (plural, larger) = (&self.plural[..], &self.larger[..self.plural.len()]);
        let mut offer = inlined(
            #[inline(always)]
            |quota: usize, rows: &[u32], needy: Nodes<S>| {
                let mut choosers = nodes & needy & plural[quota].load(simd);
                for (larger, &has_smaller) in larger[quota].iter().zip(&census.forks) {
                    choosers &= !(larger.load(simd) & has_smaller);
                }
                if choosers.simd_eq(0).all_true() {
                    return;
                }
                nodes &= !choosers;
                read += rows.len();
                let rows = rows.iter().map(|&row| row as usize);
                pick_first(simd, choosers, rows, free, sure);
            },
        );
        net.quotas.each(
            #[inline(always)]
            |quota, rows| offer(quota, rows, Nodes::splat(simd, u32::MAX)),
        );
        for (floor, (rows, met)) in net.floors.iter().zip(&self.met).enumerate() {
            offer(net.quotas.len() + floor, rows, !met.load(simd));
        }
        if !nodes.simd_eq(0).all_true() {
            read += net.rows();
            pick_first(simd, nodes, 0..net.rows(), free, sure);
        }
        4 * read as u64
    }
}

/// Makes sure, for each of `choosers`, of the first of `rows` that is free in it.
#[inline(always)]
fn pick_first<S: Simd>(
    simd: S,
    mut choosers: Nodes<S>,
    rows: impl Iterator<Item = usize>,
    free: &[Block],
    sure: &mut [Block],
) {
    for row in rows {
        let (first, sure) = (choosers & free[row].load(simd), &mut sure[row]);
        sure.store(sure.load(simd) | first);
        choosers &= !first;
    }
}
