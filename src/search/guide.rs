//! The hook through which a search for cheap solutions steers the driver.

use crate::RowId;
use crate::engine::{Log, Residual};

pub(crate) enum Advice {
    /// No wanted solution is below this node.
    Abandon,
    /// No wanted solution below this node has any of these live rows. The guide is asked again.
    Leave(Vec<RowId>),
    /// Take this live row, and later leave it.
    Fork(RowId),
    /// Branch as usual.
    Nothing,
}

pub(crate) trait Guide: Send {
    /// Looks at a node that is `depth` forks down and has no forced row. Its effort goes in `log`.
    fn advise(&mut self, depth: usize, residual: &Residual, log: &mut Log) -> Advice;
}

/// Makes a guide for each thread.
pub(crate) type NewGuide = dyn Fn() -> Box<dyn Guide> + Send + Sync;
