//! A file or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use pavane::limits::INPUT_BYTES;
use pavane_encodings::PuzzleError;

use crate::failure::{About, Result};
use crate::output;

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

    pub fn open(&self) -> Result<Box<dyn BufRead>> {
        let Some(path) = self.path() else {
            if io::stdin().is_terminal() {
                output::remark("reading from standard input; end with Ctrl-D");
            }
            return Ok(Box::new(io::stdin().lock()));
        };
        Ok(Box::new(BufReader::new(File::open(path).about(self)?)))
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let within_limit = |size: u64| match size {
            ..=INPUT_BYTES => Ok(()),
            _ => Err(format_args!("the limit is {INPUT_BYTES} bytes")).about(self),
        };
        let size = self
            .path()
            .and_then(|path| path.metadata().ok())
            .map_or(0, |file| file.len());
        within_limit(size)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size as usize).about(self)?;
        self.open()?
            .take(INPUT_BYTES + 1)
            .read_to_end(&mut bytes)
            .about(self)?;
        within_limit(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Reads the text with one of the puzzles' readers.
    pub fn parse<T>(
        &self,
        reader: impl FnOnce(&str) -> std::result::Result<T, PuzzleError>,
    ) -> Result<T> {
        let bytes = self.read()?;
        let text = str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()]
                .split(|&byte| byte == b'\n')
                .count();
            format!("line {line}: the text is not UTF-8; save it with that encoding")
        });
        reader(text.about(self)?).about(self)
    }
}
