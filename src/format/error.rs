//! What can go wrong in reading and writing.

use std::fmt::Display;
use std::io;

use thiserror::Error;

use crate::{Cost, RowId};

/// Where and why a text is not a problem.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}, column {column}: {cause}")]
pub struct ReadError {
    line: usize,
    column: usize,
    cause: String,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong. Names from the input are quoted, with control characters escaped.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// An error just past `before`, the start of the text.
    pub(super) fn after(before: &[u8], cause: impl Display) -> Self {
        let this_line = before.iter().rev().take_while(|&&byte| byte != b'\n');
        let starts_character = |byte: &&u8| !matches!(byte, 0x80..0xc0);
        Self {
            line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(),
            column: 1 + this_line.filter(starts_character).count(),
            cause: cause.to_string(),
        }
    }

    /// An error at the start of `part`, which is a slice of `text`.
    pub(super) fn at(text: &str, part: &[u8], cause: impl Display) -> Self {
        let offset = part.as_ptr().addr() - text.as_ptr().addr();
        Self::after(&text.as_bytes()[..offset], cause)
    }

    pub(super) fn with_note(mut self, note: impl Display) -> Self {
        self.cause = format!("{} ({note})", self.cause);
        self
    }
}

/// Why a problem was not written. All but [`Io`](Self::Io) are things that Knuth's programs cannot
/// read.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum WriteError {
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There is no primary column.
    #[error("DLX cannot state a problem with no primary column")]
    NoPrimary,
    /// A column has a `max` of 0, or a `min` of more than seven digits.
    #[error(
        "DLX cannot state the bounds of column {column:?}: it needs a max above 0 and a min of at most seven digits"
    )]
    Bounds { column: String },
    /// A column takes more colors than there are printable characters.
    #[error(
        "DLX cannot state the colors of column {column:?}: it has only {limit} for each column"
    )]
    TooManyColors { column: String, limit: usize },
    /// A cost is not an unsigned 64-bit integer.
    #[error(
        "DLX cannot state the cost {cost} of row {row}: it has only whole costs from 0 to 2^64 - 1"
    )]
    Cost { row: RowId, cost: Cost },
    /// There are both costs and bounds.
    #[error("none of Knuth's programs reads DLX with both costs and bounds")]
    CostsWithBounds,
    /// The problem has more of `what` than the `limit` that his arrays hold.
    #[error("Knuth's programs read at most {limit} {what}")]
    TooLarge { what: &'static str, limit: usize },
}

/// A name that is not that of a [`Format`](crate::Format).
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the formats are json and dlx")]
#[non_exhaustive]
pub struct UnknownFormat;
