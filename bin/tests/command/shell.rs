//! A scratch folder in which to run command lines.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};
use wait_timeout::ChildExt;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs a line in a fresh folder.
pub fn run(line: &str) -> Ran {
    Shell::new().run(line)
}

/// A temporary folder that holds a link to the repository's examples.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        symlink(repository().join("examples"), shell.path("examples")).unwrap();
        shell
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.start(line).finish()
    }

    /// Starts a line of Bash, in which `pavane` is the program under test. Its standard input
    /// stays open and silent.
    pub fn start(&self, line: &str) -> Running {
        let programs = Path::new(env!("CARGO_BIN_EXE_pavane")).parent().unwrap();
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        let child = Command::new("bash")
            .args(["-o", "pipefail", "-c", line])
            .env(
                "PATH",
                format!("{}:{}", programs.display(), env::var("PATH").unwrap()),
            )
            .current_dir(&self.0)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(File::create(&stdout).unwrap())
            .stderr(File::create(&stderr).unwrap())
            .spawn()
            .unwrap();
        Running {
            line: line.into(),
            child,
            stdout,
            stderr,
        }
    }
}

pub struct Running {
    line: String,
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn stdout(&self) -> String {
        fs::read_to_string(&self.stdout).unwrap()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Signals every process of the line, as a terminal does.
    pub fn signal(&mut self, name: &str) {
        if !self.has_ended() {
            let kill = format!("kill -s {name} -- -{}", self.child.id());
            Command::new("bash").args(["-c", &kill]).output().unwrap();
        }
    }

    pub fn finish(mut self) -> Ran {
        // Waiting would close standard input, which some tests keep silent on purpose.
        let _stdin = self.child.stdin.take();
        let status = self.child.wait_timeout(PATIENCE).unwrap();
        let status = status
            .unwrap_or_else(|| panic!("`{}` hangs", self.line))
            .code();
        Ran {
            line: self.line.clone(),
            status,
            stdout: self.stdout(),
            stderr: self.stderr(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.signal("KILL");
    }
}

pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "the wait does not end");
        thread::sleep(Duration::from_millis(1));
    }
}

#[derive(Debug)]
pub struct Ran {
    pub line: String,
    /// `None` if a signal killed it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    /// Asserts the whole of standard output, but for its last newlines.
    #[track_caller]
    pub fn shows(self, expected: &str) -> Self {
        assert_eq!(
            self.stdout.trim_end_matches('\n'),
            expected,
            "`{}`: {}",
            self.line,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn prints(self, expected: &str) -> Self {
        self.exits(0).shows(expected)
    }

    /// Asserts a part of standard error.
    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no {part:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn refuses(self, reason: &str) -> Self {
        self.exits(2).shows("").says(reason)
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}
