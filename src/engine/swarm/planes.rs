//! The nodes in hand, as one *plane* for each row: a bit for each node in which it is live.
//!
//! A taken row stays live, as the only one in its columns, so that is all there is to a node. Only
//! with bounds does each row need a second plane, for the nodes in which it is still *free*.

use std::convert::identity as inlined;

use fearless_simd::prelude::*;

use super::Nodes;
use super::abacus::{Abacus, exceed};
use super::net::Net;
use super::square::SIDE;
use crate::engine::block::{Block, LANES};

/// Columns with this many rows or more all look alike.
pub(super) const KNOWN_DEGREE: usize = 6;

#[derive(Default)]
pub(super) struct Planes {
    /// For each row, and as many more as fill the last word. Then the same for being free, if any.
    pub live: Vec<Block>,
    /// For each row and shade, the nodes that have it in every solution.
    pub sure: Vec<Block>,
    /// For each quota and floor, the nodes in which it has a row to spare.
    plural: Vec<Block>,
    /// The same for 2, 3, ... rows.
    larger: Vec<[Block; KNOWN_DEGREE - 2]>,
    /// For each column, the nodes in which its sure members fill it. For each shade, those in
    /// which another is sure.
    bars: Vec<Block>,
    /// For each floor, the nodes in which it has the sure rows that it needs.
    met: Vec<Block>,
    /// The nodes in which any row is free.
    undecided: Block,
    abacus: Abacus,
}

/// What a count of the rows in each quota shows.
pub(super) struct Census<S: Simd> {
    /// The nodes in which each has enough.
    pub fed: Nodes<S>,
    /// Those in which one has none to spare, and they are not yet sure.
    pub forced: Nodes<S>,
    /// Those in which one has 2 rows, at most 3, and so on, and at last 2 or more.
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
    /// Puts the root in every place.
    pub fn start(&mut self, net: &Net) {
        let (rows, empty) = (net.rows(), Block::default());
        self.live.clear();
        self.live.resize(rows, Block([u32::MAX; LANES]));
        self.live.resize(rows.next_multiple_of(SIDE), empty);
        if net.is_loose {
            self.live.extend_from_within(..);
        }
        self.sure.resize(self.live.len() + net.shades.len(), empty);
        let quotas = net.quotas.len() + net.floors.len();
        self.plural.resize(quotas, empty);
        self.larger.resize(quotas, Default::default());
        self.met.resize(net.floors.len(), empty);
        let columns = net.quotas.len() + net.others.len() + net.ranges.len();
        self.bars.resize(columns + net.shades.len(), empty);
    }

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

    /// Takes the rows of each column that had none to spare when they were counted, and the row of
    /// each of `choosers`. Returns the nodes in which they clash.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, net: &Net, choosers: Nodes<S>) -> Nodes<S> {
        self.make_sure(simd, net, choosers);
        let clashes = self.bar_columns(simd, net) | self.bar_bounded(simd, net);
        self.remove_barred(simd, net);
        if net.is_loose {
            self.find_free(simd, net);
        }
        clashes
    }

    #[inline(always)]
    fn make_sure<S: Simd>(&mut self, simd: S, net: &Net, choosers: Nodes<S>) {
        let (sure_rows, sure_shades) = self.sure.split_at_mut(net.rows());
        let (live, plural) = (&self.live[..sure_rows.len()], &self.plural[..]);
        net.quotas_of.each(
            #[inline(always)]
            |row, quotas| {
                let mut has_rivals = !(sure_rows[row].load(simd) & choosers);
                for &quota in quotas {
                    has_rivals &= plural[quota as usize].load(simd);
                }
                sure_rows[row].store(live[row].load(simd) & !has_rivals);
            },
        );
        if net.is_loose {
            let free = &self.live[self.live.len() / 2..];
            for ((sure, live), free) in sure_rows.iter_mut().zip(live).zip(free) {
                sure.store(sure.load(simd) | live.load(simd) & !free.load(simd));
            }
        }
        net.shades.each(
            #[inline(always)]
            |shade, rows| sure_shades[shade].store(union(simd, rows, sure_rows)),
        );
    }

    /// Returns the nodes in which a column has two members that are sure.
    #[inline(always)]
    fn bar_columns<S: Simd>(&mut self, simd: S, net: &Net) -> Nodes<S> {
        let none = Nodes::splat(simd, 0);
        let (sure, mut clashes) = (&self.sure[..], none);
        for (columns, start) in [(&net.quotas, 0), (&net.others, net.quotas.len())] {
            let bars = &mut self.bars[start..];
            columns.each(
                #[inline(always)]
                |column, members| {
                    let mut taken = none;
                    for &member in members {
                        let sure = sure[member as usize].load(simd);
                        clashes |= taken & sure;
                        taken |= sure;
                    }
                    bars[column].store(taken);
                },
            );
        }
        clashes
    }

    /// Returns the nodes in which a floor or ceiling has more sure rows than room.
    #[inline(always)]
    fn bar_bounded<S: Simd>(&mut self, simd: S, net: &Net) -> Nodes<S> {
        let none = Nodes::splat(simd, 0);
        let (bars, mut clashes) = (&mut self.bars[net.quotas.len() + net.others.len()..], none);
        let mut column = 0;
        for lists in [&net.floors, &net.ceilings] {
            for rows in lists.iter() {
                let range = net.ranges[column];
                self.abacus.count(simd, rows, &self.sure, range.most_sure());
                if let Some(met) = self.met.get_mut(column) {
                    met.store(self.abacus.at_least(simd, range.need));
                }
                bars[column].store(none);
                if let Some(room) = range.room {
                    bars[column].store(self.abacus.at_least(simd, room));
                    clashes |= self.abacus.at_least(simd, room + 1);
                }
                column += 1;
            }
        }
        clashes
    }

    #[inline(always)]
    fn find_free<S: Simd>(&mut self, simd: S, net: &Net) {
        let half = self.live.len() / 2;
        let (live, free) = self.live.split_at_mut(half);
        let mut undecided = Nodes::splat(simd, 0);
        for ((free, live), sure) in free.iter_mut().zip(live).zip(&self.sure[..net.rows()]) {
            let is_free = live.load(simd) & !sure.load(simd);
            free.store(is_free);
            undecided |= is_free;
        }
        self.undecided.store(undecided);
    }

    #[inline(always)]
    fn remove_barred<S: Simd>(&mut self, simd: S, net: &Net) {
        let (live, bars) = (&mut self.live[..net.rows()], &mut self.bars[..]);
        let (columns, shades) = bars.split_at_mut(bars.len() - net.shades.len());
        let columns = &columns[net.quotas.len()..];
        let (sure_rows, sure_shades) = self.sure.split_at(live.len());
        for ((bar, sure), &column) in shades.iter_mut().zip(sure_shades).zip(&net.shade_columns) {
            bar.store(columns[column as usize].load(simd) & !sure.load(simd));
        }
        net.bars_of.each(
            #[inline(always)]
            |row, own_bars| {
                let spared = live[row].load(simd) & !union(simd, own_bars, bars);
                live[row].store(spared | sure_rows[row].load(simd));
            },
        );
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

#[inline(always)]
fn union<S: Simd>(simd: S, places: &[u32], planes: &[Block]) -> Nodes<S> {
    let mut union = Nodes::splat(simd, 0);
    for &place in places {
        union |= planes[place as usize].load(simd);
    }
    union
}
