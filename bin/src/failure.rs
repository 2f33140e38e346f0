//! How a run ends.

use std::fmt::Display;

use pavane::SearchError;
use pavane_encodings::PuzzleError;
use thiserror::Error;

use crate::{output, stop};

/// The exit status. Of several, the greatest is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Finished = 0,
    /// No solution, or a failed check.
    Negative = 1,
    Refused = 2,
    TimedOut = 3,
    Interrupted = 130,
}

/// Why a verb did not run to its end.
#[derive(Clone, Debug, Error)]
pub enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error("timed out")]
    TimedOut,
    #[error("interrupted")]
    Interrupted,
    #[error("cannot write the output: {0}")]
    Unwritable(String),
    #[error("the output was closed")]
    ClosedPipe,
}

pub type Result<T = Status> = std::result::Result<T, Failure>;

impl Failure {
    pub fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> Status {
        output::meter::remove_bar();
        let status = match self {
            Self::ClosedPipe => return Status::Finished,
            Self::Refused(_) | Self::Unwritable(_) => Status::Refused,
            Self::TimedOut => Status::TimedOut,
            Self::Interrupted => Status::Interrupted,
        };
        output::complain(self);
        status
    }
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        match (error, stop::check()) {
            (SearchError::Cancelled, Err(cause)) => cause,
            (error, _) => Self::refused(error),
        }
    }
}

impl From<PuzzleError> for Failure {
    fn from(error: PuzzleError) -> Self {
        Self::refused(error)
    }
}

/// Turns any error into a refusal that says what it is about, usually a file.
pub trait About<T> {
    fn about(self, subject: impl Display) -> Result<T>;
}

impl<T, E: Display> About<T> for std::result::Result<T, E> {
    fn about(self, subject: impl Display) -> Result<T> {
        self.map_err(|error| Failure::Refused(format!("{subject}: {error}")))
    }
}
