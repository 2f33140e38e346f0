//! Streams results from many threads: in large writes when they come fast, and without delay
//! when they come slowly.

use std::sync::{Arc, Once, Weak};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::stop;

/// The size of a pipe's buffer on Linux.
const FULL: usize = 64 << 10;
const LONGEST_WAIT: Duration = Duration::from_millis(20);

type Buffer = Mutex<Vec<u8>>;

static LANES: Mutex<Vec<Weak<Buffer>>> = Mutex::new(Vec::new());

/// One thread's buffer for standard output. Only the sweeper ever contends for its lock.
pub struct Lane(Arc<Buffer>);

impl Lane {
    pub fn new() -> Self {
        static SWEEPER: Once = Once::new();
        SWEEPER.call_once(|| stop::spawn(sweep).unwrap_or_else(stop::request));
        let buffer = Arc::default();
        LANES.lock().push(Arc::downgrade(&buffer));
        Self(buffer)
    }

    /// What one call appends is never split by another thread's output.
    pub fn append<T>(&self, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        let mut buffer = self.0.lock();
        let result = write(&mut buffer);
        if buffer.len() >= FULL {
            flush(&mut buffer);
        }
        result
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        flush(&mut self.0.lock());
    }
}

fn sweep() {
    loop {
        thread::sleep(LONGEST_WAIT);
        LANES.lock().retain(|lane| {
            lane.upgrade()
                .map(|buffer| flush(&mut buffer.lock()))
                .is_some()
        });
    }
}

fn flush(buffer: &mut Vec<u8>) {
    super::print(buffer);
    buffer.clear();
}
