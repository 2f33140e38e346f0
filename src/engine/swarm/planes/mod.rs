//! The nodes in hand, as one *plane* for each row: a bit for each node in which it is live.
//!
//! A taken row stays live, as the only one in its columns, so that is all there is to a node. Only
//! with bounds does each row need a second plane, for the nodes in which it is still *free*.

mod census;
mod take;

use super::abacus::Abacus;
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
}
