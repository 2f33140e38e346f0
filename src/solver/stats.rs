//! What a search did.

use std::fmt;

/// The size of a search and the plan that it chose. It displays as one fact to a line.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub(crate) nodes: u64,
    pub(crate) threads: usize,
    pub(crate) used_links: bool,
    pub(crate) used_bits: bool,
    pub(crate) pruned: u64,
    pub(crate) flooded: u64,
    pub(crate) sieved: u64,
    pub(crate) swarmed: u64,
    pub(crate) components: usize,
    pub(crate) symmetries: f64,
    pub(crate) symmetric_branches: usize,
    pub(crate) swept: bool,
    pub(crate) layered: bool,
    pub(crate) cache_hits: u64,
}

impl Stats {
    /// The nodes of the search tree that were reached.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Adds the work of other threads.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.nodes += other.nodes;
        self.used_links |= other.used_links;
        self.used_bits |= other.used_bits;
        self.pruned += other.pruned;
        self.flooded += other.flooded;
        self.sieved += other.sieved;
        self.swarmed += other.swarmed;
        self.cache_hits += other.cache_hits;
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let engine = match (self.used_links, self.used_bits) {
            (true, true) => "links, then bits",
            (true, false) => "links",
            (false, _) => "bits",
        };
        write!(
            f,
            "nodes: {}\nengine: {engine}\nthreads: {}",
            self.nodes,
            self.threads.max(1)
        )?;
        if self.pruned > 0 {
            write!(f, "\ndomain consistency: at {} nodes", self.pruned)?;
        }
        if self.flooded > 0 {
            write!(f, "\nflooded: {} subtrees", self.flooded)?;
        }
        if self.sieved > 0 {
            write!(f, "\nsieved: {} subtrees", self.sieved)?;
        }
        if self.swarmed > 0 {
            write!(f, "\nswarmed: {} subtrees", self.swarmed)?;
        }
        if self.components > 0 {
            write!(f, "\ncomponents: {}", self.components)?;
        }
        if self.symmetric_branches > 0 {
            let order = if self.symmetries < 1e12 {
                format!("{}", self.symmetries)
            } else if self.symmetries.is_infinite() {
                "over 1e308".to_owned()
            } else {
                format!("{:.2e}", self.symmetries)
            };
            write!(
                f,
                "\nsymmetry: a group of order {order}, in {} branches",
                self.symmetric_branches
            )?;
        }
        if self.layered {
            write!(f, "\nsweep: layer by layer")?;
        } else if self.swept {
            write!(f, "\ncache: {} hits in a sweep", self.cache_hits)?;
        }
        if !self.swept && self.components + self.symmetric_branches == 0 {
            write!(f, "\ncounting shortcuts: none")?;
        }
        Ok(())
    }
}
