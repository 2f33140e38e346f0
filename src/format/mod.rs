//! Problems as text: JSON and Knuth's DLX.

mod dlx;
mod error;
mod json;

use std::fmt;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::str::FromStr;

pub use error::{ReadError, UnknownFormat, WriteError};

use crate::Problem;
use crate::limits::INPUT_BYTES;

/// A text format for a [`Problem`].
///
/// ```
/// use pavane::Format;
///
/// let problem = Format::Json.read(r#"{"rows": [["a", "b"], ["b"]]}"#)?;
/// let mut text = Vec::new();
/// Format::Dlx.write(&problem, &mut text)?;
/// assert_eq!(text, b"a b\na b\nb\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Pavane's JSON, which can hold every problem.
    Json,
    /// The input of Knuth's programs.
    Dlx,
}

impl Format {
    /// The format that the file's extension names, else JSON if the text starts with `{` or `[`,
    /// else DLX.
    pub fn detect(path: Option<&Path>, text: &[u8]) -> Self {
        let named = path.and_then(|path| path.extension()?.to_str()?.parse().ok());
        named.unwrap_or_else(|| match without_bom(text).trim_ascii_start() {
            [b'{' | b'[', ..] => Self::Json,
            _ => Self::Dlx,
        })
    }

    /// Reads a problem from UTF-8 text.
    pub fn read(self, text: impl AsRef<[u8]>) -> Result<Problem, ReadError> {
        let text = decode(without_bom(text.as_ref()))?;
        match self {
            Self::Json => json::read(text),
            Self::Dlx => dlx::read(text),
        }
    }

    /// Writes a problem, with buffering. Rows keep their numbers.
    ///
    /// DLX is written so that Knuth's programs can read it: columns and colors are renamed where
    /// they must be, and row names are left out. If that is not enough, nothing is written.
    pub fn write(self, problem: &Problem, out: impl Write) -> Result<(), WriteError> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match self {
            Self::Json => json::write(problem, &mut out)?,
            Self::Dlx => out.write_all(dlx::write(problem)?.as_bytes())?,
        }
        Ok(out.flush()?)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Dlx => "dlx",
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let is_named = |format: &Self| format.name().eq_ignore_ascii_case(name);
        [Self::Json, Self::Dlx]
            .into_iter()
            .find(is_named)
            .ok_or(UnknownFormat)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

fn decode(bytes: &[u8]) -> Result<&str, ReadError> {
    if bytes.len() as u64 > INPUT_BYTES {
        let cause = format_args!("a problem may have at most {INPUT_BYTES} bytes");
        return Err(ReadError::after(b"", cause));
    }
    str::from_utf8(bytes).map_err(|error| {
        let cause = "the text is not UTF-8; save it with that encoding";
        ReadError::after(&bytes[..error.valid_up_to()], cause)
    })
}
