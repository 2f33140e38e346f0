//! Prints what the threads have to say about a file's puzzles in the order of the file.

use std::collections::BTreeMap;
use std::ops::Range;

use parking_lot::{Condvar, Mutex};

use crate::failure::{Failure, Result, Status};
use crate::output;

/// How many puzzles the threads may get ahead of a slow one: memory, against idle cores.
const LONGEST_LEAD: usize = 1 << 17;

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

    pub(super) fn print(self) -> Result {
        output::print(&self.results);
        self.complaints.iter().for_each(output::complain);
        self.failure.map_or(Ok(self.status), Err)
    }
}

#[derive(Default)]
pub(super) struct Ordered {
    queue: Mutex<Queue>,
    advanced: Condvar,
}

#[derive(Default)]
struct Queue {
    /// Tasks before this one have been printed.
    next: usize,
    /// Early reports by their first task, each with the task that follows it.
    waiting: BTreeMap<usize, (usize, Report)>,
    /// How many tasks have been handed in, printed or not.
    done: usize,
    status: Status,
    failure: Option<Failure>,
    /// Why no more tasks could be read. Those before are still printed.
    ending: Option<Failure>,
}

impl Ordered {
    /// How many tasks are done, or `None` if the run has failed.
    pub fn hand_in(&self, tasks: Range<usize>, report: Report) -> Option<usize> {
        let mut queue = self.queue.lock();
        queue.done += tasks.len();
        queue.waiting.insert(tasks.start, (tasks.end, report));
        queue.print_ready();
        self.advanced.notify_all();
        self.advanced.wait_while(&mut queue, |queue| {
            queue.failure.is_none() && queue.done - queue.next > LONGEST_LEAD
        });
        queue.failure.is_none().then_some(queue.done)
    }

    pub fn end_with(&self, failure: Failure) {
        self.queue.lock().ending = Some(failure);
    }

    /// How the run ended, and how many tasks were done.
    pub fn finish(self) -> (Result, usize) {
        let queue = self.queue.into_inner();
        let failure = queue.failure.or(queue.ending);
        (failure.map_or(Ok(queue.status), Err), queue.done)
    }
}

impl Queue {
    /// Nothing is printed past a failure, so that line N still answers puzzle N.
    fn print_ready(&mut self) {
        while self.failure.is_none()
            && let Some((end, report)) = self.waiting.remove(&self.next)
        {
            self.next = end;
            match report.print() {
                Ok(status) => self.status = self.status.max(status),
                Err(failure) => self.failure = Some(failure),
            }
        }
    }
}
