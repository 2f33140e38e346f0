//! The file that a count is saved in: a line that names the format, then a line with the count.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Frontier;
use super::fingerprint::{Fingerprint, Fingerprinter};
use crate::Part;
use crate::search::{Branch, Decision};

const FORMAT: &str = "pavane-checkpoint";
const VERSION: u32 = 1;

/// Why a checkpoint could not be used. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// Reading or saving failed.
    #[error("the checkpoint could not be read or saved: {0}")]
    Io(#[from] io::Error),
    /// Another search has it open.
    #[error("the checkpoint is in use by another process")]
    InUse,
    /// The file is something else.
    #[error("the file is not a checkpoint")]
    NotACheckpoint,
    /// A later release wrote it.
    #[error("the checkpoint has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// It has changed since it was saved.
    #[error("the checkpoint is damaged: its contents do not match its checksum")]
    Damaged,
    /// It belongs to another count.
    #[error("the checkpoint is for another problem, or for other settings")]
    OtherProblem,
    /// It belongs to another part of this count.
    #[error("the checkpoint is for {}", .0.map_or("the whole count".into(), |part| format!("part {part}")))]
    OtherPart(Option<Part>),
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    checksum: Option<Fingerprint>,
}

/// The count is the total, plus each branch's weight times the solutions that agree with the
/// prefix and with its decisions. That holds whatever plan or release made the branches.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub problem: Fingerprint,
    pub part: Option<Part>,
    pub split: Option<Fingerprint>,
    pub prefix: Vec<Decision>,
    /// Advice only: the branches are quicker with the cache.
    pub sweep: bool,
    #[serde(flatten)]
    pub frontier: Frontier,
}

impl Saved {
    /// Whether it holds more than the whole problem, as it does once the count has a plan.
    pub fn has_begun(&self) -> bool {
        let is_whole = matches!(&self.frontier.branches[..], [branch] if branch.decisions.is_empty() && branch.weight == 1);
        !(is_whole && self.frontier.total == 0 && self.split.is_none())
    }
}

pub(crate) struct CheckpointFile {
    path: PathBuf,
    /// The checkpoint itself is replaced at each save, so the lock is on a file beside it.
    _lock: File,
}

impl CheckpointFile {
    /// Claims the file, and reads any count in it, which must be for a problem of `row_count` rows.
    pub fn open(
        path: &Path,
        problem: &Fingerprint,
        part: Option<Part>,
        row_count: usize,
    ) -> Result<(Self, Option<Saved>), CheckpointError> {
        let load = || Self::load(path, problem, part, row_count);
        // Deleting a lock file would race with another process, so a refusal must come before it
        // is made. A save replaces the file in one step, and so it is whole without the lock.
        load()?;
        Ok((Self::lock(path)?, load()?))
    }

    fn lock(path: &Path) -> Result<Self, CheckpointError> {
        let lock = File::options()
            .append(true)
            .create(true)
            .open(path.with_added_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self {
                path: path.to_owned(),
                _lock: lock,
            }),
            Err(TryLockError::WouldBlock) => Err(CheckpointError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    fn load(
        path: &Path,
        problem: &Fingerprint,
        part: Option<Part>,
        row_count: usize,
    ) -> Result<Option<Saved>, CheckpointError> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
        let header = serde_json::from_str::<Header>(header)
            .ok()
            .filter(|header| header.format == FORMAT);
        let header = header.ok_or(CheckpointError::NotACheckpoint)?;
        if header.version != VERSION {
            return Err(CheckpointError::Version(header.version));
        } else if header.checksum != Some(checksum(body)) {
            return Err(CheckpointError::Damaged);
        }
        let saved: Saved = serde_json::from_str(body).map_err(|_| CheckpointError::Damaged)?;
        let mut decisions = saved
            .frontier
            .branches
            .iter()
            .flat_map(|branch| &branch.decisions)
            .chain(&saved.prefix);
        if saved.problem != *problem {
            Err(CheckpointError::OtherProblem)
        } else if saved.part != part {
            Err(CheckpointError::OtherPart(saved.part))
        } else if decisions.any(|decision| decision.row().index() >= row_count)
            || !saved.frontier.branches.iter().all(Branch::is_well_formed)
        {
            Err(CheckpointError::Damaged)
        } else {
            drop(decisions);
            Ok(Some(saved))
        }
    }

    /// Replaces the file in one step, so that a crash or a full disk leaves the last one whole.
    pub fn save(&self, saved: &Saved) -> Result<(), CheckpointError> {
        let body = serde_json::to_string(saved).map_err(io::Error::from)?;
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            checksum: Some(checksum(&body)),
        };
        let header = serde_json::to_string(&header).map_err(io::Error::from)?;
        let draft = self.path.with_added_extension("new");
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(format!("{header}\n{body}\n").as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &self.path)
        };
        Ok(write().inspect_err(|_| drop(fs::remove_file(&draft)))?)
    }
}

fn checksum(body: &str) -> Fingerprint {
    Fingerprinter::default().text(body.trim_end()).finish()
}
