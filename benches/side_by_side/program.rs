//! Runs one program on one problem, against the clock.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

/// Runs longer than this are steady enough to be timed once.
const SHORT_RUN: Duration = Duration::from_secs(1);

pub enum Outcome {
    Counted { count: String, time: Duration },
    TimedOut(Duration),
    Failed,
}

impl Outcome {
    pub fn count(&self) -> Option<&str> {
        match self {
            Self::Counted { count, .. } => Some(count),
            _ => None,
        }
    }

    /// The time taken, which is a lower bound after a timeout.
    pub fn time(&self) -> Option<Duration> {
        match self {
            Self::Counted { time, .. } | Self::TimedOut(time) => Some(*time),
            Self::Failed => None,
        }
    }
}

pub struct Program {
    path: PathBuf,
    arguments: Vec<String>,
    /// What stands before the count on its line of output.
    lead_in: &'static str,
}

impl Program {
    pub fn pavane(path: &Path, flags: &str) -> Self {
        let words = ["count", "--quiet"]
            .into_iter()
            .chain(flags.split_whitespace());
        Self {
            path: path.into(),
            arguments: words.map(String::from).collect(),
            lead_in: "",
        }
    }

    pub fn peer(path: &Path) -> Self {
        Self {
            path: path.into(),
            arguments: Vec::new(),
            lead_in: "Altogether ",
        }
    }

    pub fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    /// The fastest of `repeats` runs, or a single run if that is long.
    pub fn measure(&self, problem: &Path, limit: Duration, repeats: u32) -> io::Result<Outcome> {
        let mut fastest = self.run(problem, limit)?;
        for _ in 1..repeats {
            if fastest.time().is_none_or(|time| time > SHORT_RUN) {
                break;
            }
            let next = self.run(problem, limit)?;
            if next.count().is_some() && next.time() < fastest.time() {
                fastest = next;
            }
        }
        Ok(fastest)
    }

    fn run(&self, problem: &Path, limit: Duration) -> io::Result<Outcome> {
        // A file, unlike a pipe, never stalls a program that prints a lot.
        let output = NamedTempFile::new()?;
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).stdin(File::open(problem)?);
        command
            .stdout(output.as_file().try_clone()?)
            .stderr(output.as_file().try_clone()?);

        let start = Instant::now();
        let mut child = command.spawn().map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", self.path.display()))
        })?;
        let Some(status) = child.wait_timeout(limit)? else {
            child.kill()?;
            child.wait()?;
            return Ok(Outcome::TimedOut(limit));
        };
        let time = start.elapsed();
        Ok(
            match self.find_count(&String::from_utf8_lossy(&fs::read(&output)?)) {
                Some(count) if status.success() => Outcome::Counted { count, time },
                _ => Outcome::Failed,
            },
        )
    }

    fn find_count(&self, output: &str) -> Option<String> {
        output
            .lines()
            .filter_map(|line| line.strip_prefix(self.lead_in)?.split_whitespace().next())
            .find(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            .map(String::from)
    }
}
