//! Progress: a bar on a terminal, or plain lines for a log.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use pavane::Progress;

use super::rounded::{quantity, time};

/// Shorter runs show nothing.
const FIRST_SHOWN: Duration = Duration::from_secs(1);
const LONGEST_BETWEEN_LINES: Duration = Duration::from_secs(60);
const BAR_STEPS: u64 = 1000;

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Writes with the bar out of the way, if both are on the screen.
pub fn write_above_bar(mut stream: impl Write + IsTerminal, lines: &[u8]) -> io::Result<()> {
    match BAR.get().filter(|_| stream.is_terminal()) {
        Some(bar) => bar.suspend(|| stream.write_all(lines)),
        None => stream.write_all(lines),
    }
}

pub struct Meter {
    start: Instant,
    /// With `--progress`, when the next line is due.
    next_line: Option<Mutex<Duration>>,
    /// The time and count of the first report, so that resumed work does not inflate the rate.
    baseline: OnceLock<(Duration, f64)>,
    /// A remark that is only true once the search is under way.
    opening: Mutex<Option<String>>,
}

impl Meter {
    pub fn new(plain_lines: bool) -> Self {
        let next_line = plain_lines.then(|| Mutex::new(FIRST_SHOWN));
        Self {
            start: Instant::now(),
            next_line,
            baseline: OnceLock::new(),
            opening: Mutex::default(),
        }
    }

    /// Holds a remark back until the search first reports progress.
    pub fn open_with(&self, remark: String) {
        *self.opening.lock() = Some(remark);
    }

    /// Makes the remark that is held back, if any.
    pub fn open(&self) {
        if let Some(remark) = self.opening.lock().take() {
            super::remark(remark);
        }
    }

    pub fn show_search(&self, progress: &Progress) {
        self.open();
        let now = (self.start.elapsed(), progress.solutions.to_f64());
        let baseline = *self.baseline.get_or_init(|| now);
        self.show(Some(progress.share), progress.remaining, || {
            match (progress.best, progress.bound) {
                (Some(best), Some(bound)) => format!("best {best}, bound {bound}"),
                (Some(best), None) => format!("best {best}"),
                (None, Some(bound)) => format!("no solution yet, bound {bound}"),
                (None, None) if now == baseline => format!("{} solutions", quantity(now.1)),
                (None, None) => {
                    let seconds = (now.0 - baseline.0).as_secs_f64();
                    let rate = (now.1 - baseline.1).max(0.0) / seconds;
                    format!("{} solutions, {}/s", quantity(now.1), quantity(rate))
                }
            }
        });
    }

    /// A pipe does not tell the total.
    pub fn show_puzzles(&self, done: usize, total: Option<usize>) {
        let elapsed = self.start.elapsed();
        let total = total.map(|total| total.max(done));
        let share = total.map(|total| done as f64 / total as f64);
        let remaining = total.map(|total| elapsed.mul_f64((total - done) as f64 / done as f64));
        self.show(share, remaining, || {
            let rate = quantity(done as f64 / elapsed.as_secs_f64());
            format!("{done} puzzles, {rate}/s")
        });
    }

    fn show(
        &self,
        share: Option<f64>,
        remaining: Option<Duration>,
        detail: impl FnOnce() -> String,
    ) {
        let elapsed = self.start.elapsed();
        if elapsed < FIRST_SHOWN || super::is_quiet() {
            return;
        }
        let line = || {
            let left = remaining.map(|left| format!(", {} left", time(left.as_secs_f64())));
            let done = share.map(|share| format!("{:.1}% done, ", 100.0 * share));
            done.unwrap_or_default() + &detail() + &left.unwrap_or_default()
        };
        if let Some(next_line) = &self.next_line {
            let mut due = next_line.lock();
            if elapsed >= *due {
                *due = elapsed + (elapsed / 10).clamp(FIRST_SHOWN, LONGEST_BETWEEN_LINES);
                super::log(format_args!(
                    "after {}: {}",
                    time(elapsed.as_secs_f64()),
                    line()
                ));
            }
        } else if io::stderr().is_terminal() {
            let bar = BAR.get_or_init(new_bar);
            bar.set_position((share.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
            bar.set_message(line());
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        remove_bar();
    }
}

pub fn remove_bar() {
    BAR.get().inspect(|bar| bar.finish_and_clear());
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is valid");
    ProgressBar::new(BAR_STEPS).with_style(style)
}
