//! Ends a run early: on a signal, at the timeout, or when the output fails.
//!
//! A stop first cancels the search, so that the verb can save and print what it has. Phases that
//! cannot be cancelled, such as reading, are ended by a watcher thread after a short grace.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use pavane::CancelToken;
use signal_hook::consts::{SIGABRT, SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{About, Failure, Result, Status};
use crate::output;

const POLL: Duration = Duration::from_millis(10);
/// Short enough that Ctrl-C takes under 100 ms.
const GRACE_FOR_SIGNAL: Duration = Duration::from_millis(25);
/// Long enough that a busy machine still prints all that was found before a timeout.
const GRACE: Duration = Duration::from_millis(250);
/// Leaves time for a slow network disk, yet ends a run whose save hangs.
const GRACE_TO_SAVE: Duration = Duration::from_secs(30);

pub static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static CAUSE: OnceLock<Failure> = OnceLock::new();
static HAS_WORK_TO_SAVE: AtomicBool = AtomicBool::new(false);

/// Starts the watcher.
pub fn watch(timeout: Option<Duration>) -> Result<()> {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, Arc::clone(&signalled)).about("cannot catch signals")?;
    }
    // Out of memory, the runtime says so and aborts. This makes that a refusal, with no core dump.
    flag::register_conditional_shutdown(SIGABRT, Status::Refused as i32, Arc::new(true.into()))
        .about("cannot catch signals")?;

    let start = Instant::now();
    spawn(move || {
        while CAUSE.get().is_none() {
            thread::sleep(POLL);
            if signalled.load(Ordering::Relaxed) {
                request(Failure::Interrupted);
            } else if timeout.is_some_and(|timeout| start.elapsed() >= timeout) {
                request(Failure::TimedOut);
            }
        }
        let cause = CAUSE.wait().clone();
        let grace = if matches!(cause, Failure::Interrupted) {
            GRACE_FOR_SIGNAL
        } else {
            GRACE
        };
        thread::sleep(grace);
        if HAS_WORK_TO_SAVE.load(Ordering::Relaxed) {
            thread::sleep(GRACE_TO_SAVE);
        }
        let _between_lines = output::PRINTING.try_lock_for(grace);
        process::exit(cause.report() as i32);
    })
}

/// Starts a thread that lasts as long as the run.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    thread::Builder::new()
        .spawn(work)
        .map(drop)
        .about("cannot start a thread")
}

/// Stops the run. The first cause is the one reported.
pub fn request(cause: Failure) {
    CAUSE.get_or_init(|| cause);
    TOKEN.cancel();
}

/// Says that from now on a stop must wait for the verb, which has work to save or print.
pub fn wait_for_verb() {
    HAS_WORK_TO_SAVE.store(true, Ordering::Relaxed);
}

/// Fails if the run is to stop.
pub fn check() -> Result<()> {
    CAUSE.get().cloned().map_or(Ok(()), Err)
}

/// Fails if results were lost. A signal or timeout that came too late to matter is no failure.
pub fn check_output() -> Result<()> {
    match check() {
        Err(Failure::Interrupted | Failure::TimedOut) => Ok(()),
        other => other,
    }
}
