//! Prints what the threads have to say about a file's puzzles in the order of the file.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::failure::{Failure, Result, Status};
use crate::output;

/// What there is to print about some consecutive tasks.
#[derive(Default)]
pub struct Report {
    pub results: Vec<u8>,
    pub(super) complaints: Vec<String>,
    pub(super) status: Status,
    /// What cut these tasks short.
    pub(super) failure: Option<Failure>,
}

impl Report {
    pub(super) fn complain(&mut self, complaint: String, status: Status) {
        self.complaints.push(complaint);
        self.status = self.status.max(status);
    }
}

#[derive(Default)]
pub(super) struct Ordered {
    /// Tasks before this one have been printed.
    next: usize,
    /// Early reports by their first task, each with the task that follows it.
    waiting: BTreeMap<usize, (usize, Report)>,
    /// How many tasks have been handed in, printed or not.
    pub done: usize,
    status: Status,
    failure: Option<Failure>,
}

impl Ordered {
    pub fn hand_in(&mut self, tasks: Range<usize>, report: Report) {
        self.done += tasks.len();
        self.waiting.insert(tasks.start, (tasks.end, report));
        // Nothing is printed past a failure, so that line N still answers puzzle N.
        while self.failure.is_none()
            && let Some((end, report)) = self.waiting.remove(&self.next)
        {
            output::print(&report.results);
            report.complaints.iter().for_each(output::complain);
            self.next = end;
            self.status = self.status.max(report.status);
            self.failure = report.failure;
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn finish(self) -> Result {
        self.failure.map_or(Ok(self.status), Err)
    }
}
