//! A file or standard input.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use pavane::limits::INPUT_BYTES;
use pavane_encodings::PuzzleError;
use same_file::Handle;

use super::advice::with_advice;
use crate::failure::{About, Result};
use crate::output;

/// The size of a pipe's buffer on Linux.
const PIPE_BYTES: usize = 64 << 10;

pub type Stream = BufReader<Box<dyn Read + Send>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Stdin,
    File(PathBuf),
}

impl<P: AsRef<std::ffi::OsStr>> From<P> for Source {
    fn from(word: P) -> Self {
        if word.as_ref() == "-" {
            Self::Stdin
        } else {
            Self::File(word.as_ref().into())
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::File(path) => Some(path),
        }
    }

    pub fn is_missing(&self) -> bool {
        self.path().is_some_and(|path| !path.exists())
    }

    /// Whether this is the regular file at `path`, under any name. Opening a pipe could block.
    pub fn is_file_at(&self, path: &Path) -> bool {
        let of = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let own = self.path().map_or_else(|| Handle::stdin().ok(), of);
        own.is_some() && own == of(path)
    }

    pub fn open(&self) -> Result<Stream> {
        if *self == Self::Stdin && io::stdin().is_terminal() {
            output::remark("reading from standard input; end with Ctrl-D");
        }
        let reader: Box<dyn Read + Send> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => Box::new(File::open(path).about(self)?),
        };
        Ok(BufReader::with_capacity(PIPE_BYTES, reader))
    }

    /// The length of a file, which a pipe does not have.
    pub fn size(&self) -> Option<u64> {
        let file = self.path()?.metadata().ok()?;
        file.is_file().then_some(file.len())
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_rest(self.open()?, &mut bytes)?;
        Ok(bytes)
    }

    /// Appends all that follows `bytes`, the start of this source.
    pub fn read_rest(&self, reader: impl Read, bytes: &mut Vec<u8>) -> Result<()> {
        let size = self.size().unwrap_or(0);
        self.check_size(size)?;
        let more = (size as usize).saturating_sub(bytes.len());
        bytes.try_reserve_exact(more).about(self)?;
        (reader.take(INPUT_BYTES + 1).read_to_end(bytes)).about(self)?;
        self.check_size(bytes.len() as u64)
    }

    pub fn check_size(&self, bytes: u64) -> Result<()> {
        match bytes {
            ..=INPUT_BYTES => Ok(()),
            _ => Err(format_args!("the limit is {INPUT_BYTES} bytes")).about(self),
        }
    }

    /// The text of a part of this source that follows `lines_before` lines. Any line may start
    /// with a byte-order mark, since joining files leaves theirs in the middle.
    pub fn decode<'b>(&self, bytes: &'b [u8], lines_before: usize) -> Result<Cow<'b, str>> {
        let text = str::from_utf8(bytes).map_err(|error| {
            let lines = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
            let line = lines_before + lines.count();
            format!("line {line}: the text is not UTF-8; save it with that encoding")
        });
        Ok(match text.about(self)?.trim_start_matches('\u{feff}') {
            text if text.is_ascii() => text.into(),
            text => text.replace("\n\u{feff}", "\n").into(),
        })
    }

    /// Reads the text with one of the puzzles' readers.
    pub fn parse<T>(
        &self,
        reader: impl FnOnce(&str) -> std::result::Result<T, PuzzleError>,
    ) -> Result<T> {
        reader(&self.decode(&self.read()?, 0)?)
            .map_err(with_advice)
            .about(self)
    }
}
