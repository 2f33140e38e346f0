//! What the user sees: results on standard output, everything else on standard error.

mod gallery;
mod lane;
mod memo;
pub mod meter;
mod printer;
mod record;
pub mod rounded;
mod rows;
mod solution;

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use pavane::harmless;

pub use lane::Lane;
pub use printer::{PrintFlags, Printer, write_verdict};
pub use record::{Record, write_json};
pub use solution::{Caption, Standing, Verdict};

use crate::failure::Failure;
use crate::stop;

/// Held during each write of results, so that the run need not end in the middle of a line.
pub static PRINTING: Mutex<()> = Mutex::new(());
static QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
}

fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

/// Writes whole lines of results. If that fails, the run stops.
pub fn print(lines: &[u8]) {
    if lines.is_empty() {
        return;
    }
    let _printing = PRINTING.lock();
    if let Err(error) = meter::write_above_bar(io::stdout(), lines) {
        stop::request(write_failure(&error));
    }
}

pub fn write_failure(error: &io::Error) -> Failure {
    match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Unwritable(error.to_string()),
    }
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn log(message: impl Display) {
    let lines: String = message
        .to_string()
        .lines()
        .map(|line| format!("{}\n", harmless::text(line)))
        .collect();
    let _ = meter::write_above_bar(io::stderr(), lines.as_bytes());
}

/// Explains an exit status other than 0.
pub fn complain(message: impl Display) {
    log(format_args!("pavane: {message}"));
}

/// Says something that `--quiet` leaves out.
pub fn remark(message: impl Display) {
    if !is_quiet() {
        complain(message);
    }
}

/// `write!` to a `Vec<u8>`, which cannot fail.
macro_rules! append {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::io::Write::write_fmt($out, format_args!($($format)*));
    }};
}
pub(crate) use append;
