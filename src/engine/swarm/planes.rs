//! The nodes in hand, as one *plane* for each row: a bit for each node in which it is live.
//!
//! A taken row stays live, as the only one in its columns. So that is all there is to a node.

use fearless_simd::prelude::*;

use super::Nodes;
use super::net::Net;
use super::square::SIDE;
use crate::engine::block::{Block, LANES};

/// Columns with this many rows or more all look alike.
const KNOWN_DEGREE: usize = 6;

#[derive(Default)]
pub(super) struct Planes {
    /// For each row, and as many more as fill the last word.
    pub live: Vec<Block>,
    /// For each row and shade, the nodes that have it in every solution.
    pub sure: Vec<Block>,
    /// For each quota, the nodes in which it has more than 1 row.
    plural: Vec<Block>,
    /// The same for more than 2, 3, ... rows.
    larger: Vec<[Block; KNOWN_DEGREE - 2]>,
    /// For each column, the nodes in which a member is sure. For each shade, those in which
    /// another is.
    bars: Vec<Block>,
}

/// What a count of the rows in each quota shows.
pub(super) struct Census<S: Simd> {
    /// The nodes in which each has a row.
    pub fed: Nodes<S>,
    /// Those in which one has a single row that is not yet sure.
    pub forced: Nodes<S>,
    /// Those in which one has 2 rows, at most 3, and so on, and at last 2 or more.
    forks: [Nodes<S>; KNOWN_DEGREE - 1],
}

impl<S: Simd> Census<S> {
    /// The nodes in which some quota has a choice of rows.
    #[inline(always)]
    pub fn open(&self) -> Nodes<S> {
        self.forks[KNOWN_DEGREE - 2]
    }
}

impl Planes {
    /// Puts the root in every place.
    pub fn start(&mut self, net: &Net) {
        let (rows, empty) = (net.rows(), Block::default());
        self.live.clear();
        self.live.resize(rows, Block([u32::MAX; LANES]));
        self.live.resize(rows.next_multiple_of(SIDE), empty);
        self.sure.resize(self.live.len() + net.shades.len(), empty);
        self.plural.resize(net.quotas.len(), empty);
        self.larger.resize(net.quotas.len(), Default::default());
        let columns = net.quotas.len() + net.others.len();
        self.bars.resize(columns + net.shades.len(), empty);
    }

    /// Counts the rows of each quota. Unless `IN_FULL`, it finds only which nodes are fed.
    #[inline(always)]
    pub fn count<S: Simd, const IN_FULL: bool>(&mut self, simd: S, net: &Net) -> Census<S> {
        let none = Nodes::splat(simd, 0);
        let mut census = Census {
            fed: !none,
            forced: none,
            forks: [none; KNOWN_DEGREE - 1],
        };
        let live = &self.live[..];
        let plural = &mut self.plural[..];
        let (larger, taken) = (&mut self.larger[..plural.len()], &self.bars[..plural.len()]);
        net.quotas.each(
            #[inline(always)]
            |quota, rows| {
                let mut over = [none; KNOWN_DEGREE];
                for &row in rows {
                    let live = live[row as usize].load(simd);
                    for size in (1..KNOWN_DEGREE).rev() {
                        over[size] |= over[size - 1] & live;
                    }
                    over[0] |= live;
                }
                census.fed &= over[0];
                plural[quota].store(over[1]);
                if IN_FULL {
                    census.forced |= !(over[1] | taken[quota].load(simd));
                    for (size, larger) in larger[quota].iter_mut().enumerate() {
                        larger.store(over[size + 2]);
                        census.forks[size] |= over[1] & !over[size + 2];
                    }
                    census.forks[KNOWN_DEGREE - 2] |= over[1];
                }
            },
        );
        census
    }

    /// For each of `nodes`, makes sure of the first row in the first quota of least degree, and
    /// of no other. Returns the work done.
    #[inline(always)]
    pub fn choose<S: Simd>(
        &mut self,
        simd: S,
        net: &Net,
        census: &Census<S>,
        mut nodes: Nodes<S>,
    ) -> u64 {
        self.sure.fill(Block::default());
        let (live, sure, mut read) = (&self.live[..], &mut self.sure[..], 0);
        let (plural, larger) = (&self.plural[..], &self.larger[..self.plural.len()]);
        net.quotas.each(
            #[inline(always)]
            |quota, rows| {
                let mut choosers = nodes & plural[quota].load(simd);
                for (larger, &has_smaller) in larger[quota].iter().zip(&census.forks) {
                    choosers &= !(larger.load(simd) & has_smaller);
                }
                if choosers.simd_eq(0).all_true() {
                    return;
                }
                nodes &= !choosers;
                read += rows.len();
                for &row in rows {
                    let (first, sure) = (
                        choosers & live[row as usize].load(simd),
                        &mut sure[row as usize],
                    );
                    sure.store(sure.load(simd) | first);
                    choosers &= !first;
                }
            },
        );
        4 * read as u64
    }

    /// Takes each row that was alone in a quota when they were counted, and the row of each of
    /// `choosers`. Returns the nodes in which two of them clash.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, net: &Net, choosers: Nodes<S>) -> Nodes<S> {
        self.make_sure(simd, net, choosers);
        let clashes = self.bar_columns(simd, net);
        self.remove_barred(simd, net);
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

    #[inline(always)]
    fn remove_barred<S: Simd>(&mut self, simd: S, net: &Net) {
        let (live, bars) = (&mut self.live[..net.rows()], &mut self.bars[..]);
        let (columns, shades) = bars.split_at_mut(net.quotas.len() + net.others.len());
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

#[inline(always)]
fn union<S: Simd>(simd: S, places: &[u32], planes: &[Block]) -> Nodes<S> {
    let mut union = Nodes::splat(simd, 0);
    for &place in places {
        union |= planes[place as usize].load(simd);
    }
    union
}
