//! What a search that is underway says of its whole.

use crate::run::Job;

pub(super) struct Outlook {
    /// The likely total work.
    pub size: f64,
    /// Weighted solutions for each unit of work.
    pub rate: f64,
}

impl Outlook {
    /// Probes overrate a tree that pruning shrinks, and the share done overrates one that is
    /// heavy at first. The lesser of the two risks least.
    pub fn of(job: &Job, probed: f64) -> Self {
        let spent = (job.search.work() - job.started_at).max(1) as f64;
        Self {
            size: probed.min(extrapolate(job)).max(spent),
            rate: (job.found().to_f64() + 1.0) / spent,
        }
    }
}

/// The total work of `job`, to judge by the share that it has done.
pub(super) fn extrapolate(job: &Job) -> f64 {
    (job.search.work() - job.started_at).max(1) as f64 / (1.0 - job.share_left()).max(0.0)
}
