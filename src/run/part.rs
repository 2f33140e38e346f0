//! Shares of one count for separate machines, and putting their results together.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use crate::Count;

/// The format of [`PartResult`].
const VERSION: u32 = 1;
/// How many missing parts an error lists.
const MOST_LISTED: usize = 20;

/// One of several disjoint shares of a search, written `3/64` and numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Part {
    index: u32,
    of: u32,
}

/// Text that is not a [`Part`].
#[derive(Debug, thiserror::Error)]
#[error("a part is I/N, with I from 0 to N - 1")]
pub struct ParsePartError;

impl Part {
    pub(crate) const WHOLE: Self = Self { index: 0, of: 1 };

    /// Share `index` out of `of`, if there is such a one.
    pub fn new(index: u32, of: u32) -> Option<Self> {
        (index < of).then_some(Self { index, of })
    }

    /// Which share this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn of(self) -> u32 {
        self.of
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Part {
    type Err = ParsePartError;

    fn from_str(text: &str) -> Result<Self, ParsePartError> {
        let parse = || {
            let (index, of) = text.split_once('/')?;
            Self::new(index.trim().parse().ok()?, of.trim().parse().ok()?)
        };
        parse().ok_or(ParsePartError)
    }
}

impl From<Part> for String {
    fn from(part: Part) -> Self {
        part.to_string()
    }
}

impl TryFrom<String> for Part {
    type Error = ParsePartError;

    fn try_from(text: String) -> Result<Self, ParsePartError> {
        text.parse()
    }
}

/// The count of one [`Part`], with what it takes to check that it belongs with the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartResult {
    count: Count,
    complete: bool,
    part: Part,
    /// What the sum of all parts is divided by, when solutions are counted up to symmetry.
    divisor: u64,
    problem: Fingerprint,
    split: Fingerprint,
    version: u32,
}

/// Why results cannot be added up. Positions are in the slice given to [`PartResult::merge`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// There was nothing to merge.
    #[error("there are no results to merge")]
    Empty,
    /// The result at this position has a format version that this release does not read.
    #[error("part {1} has format version {2}, and this release reads version {VERSION}")]
    Version(usize, Part, u32),
    /// The result at this position was stopped by a limit.
    #[error("part {1} is unfinished")]
    Unfinished(usize, Part),
    /// The result at this position counts something other than the first does.
    #[error("part {1} is of another problem, or of other settings")]
    OtherProblem(usize, Part),
    /// The result at this position was cut from the search in another way than the first.
    #[error("part {1} is from another split: give every part the same N, flags and release")]
    OtherSplit(usize, Part),
    /// The results at these two positions are the same part.
    #[error("part {2} is given twice")]
    Repeated(usize, usize, Part),
    /// So many parts are missing, the first of which are listed.
    #[error("missing {}: {}{}", if *.0 == 1 { "part".into() } else { format!("{} parts", .0) },
        .1.iter().map(Part::to_string).collect::<Vec<_>>().join(", "), if *.0 > .1.len() { ", ..." } else { "" })]
    Missing(usize, Vec<Part>),
    /// The sum is not a multiple of the number of symmetries.
    #[error(
        "the parts do not add up to a whole number of distinct solutions, so one has been altered"
    )]
    Indivisible,
}

impl MergeError {
    /// The positions of the results at fault.
    pub fn culprits(&self) -> Vec<usize> {
        match *self {
            Self::Version(at, ..) | Self::Unfinished(at, _) => vec![at],
            Self::OtherProblem(at, _) | Self::OtherSplit(at, _) => vec![0, at],
            Self::Repeated(first, second, _) => vec![first, second],
            Self::Empty | Self::Missing(..) | Self::Indivisible => Vec::new(),
        }
    }
}

impl PartResult {
    pub(crate) fn new(
        part: Part,
        total: crate::Total,
        divisor: u64,
        problem: Fingerprint,
        split: Fingerprint,
    ) -> Self {
        Self {
            count: total.count,
            complete: total.complete,
            part,
            divisor,
            problem,
            split,
            version: VERSION,
        }
    }

    /// This part's term of the sum. It is weighted by symmetry, so alone it means little.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// Which part this is.
    pub fn part(&self) -> Part {
        self.part
    }

    /// The whole count, from every part of one split in any order.
    pub fn merge(results: &[Self]) -> Result<Count, MergeError> {
        let first = results.first().ok_or(MergeError::Empty)?;
        let mut positions = BTreeMap::new();
        for (at, result) in results.iter().enumerate() {
            let part = result.part;
            if result.version != VERSION {
                return Err(MergeError::Version(at, part, result.version));
            } else if (&result.problem, result.divisor) != (&first.problem, first.divisor) {
                return Err(MergeError::OtherProblem(at, part));
            } else if (&result.split, part.of) != (&first.split, first.part.of) {
                return Err(MergeError::OtherSplit(at, part));
            } else if !result.complete {
                return Err(MergeError::Unfinished(at, part));
            } else if let Some(earlier) = positions.insert(part.index, at) {
                return Err(MergeError::Repeated(earlier, at, part));
            }
        }
        let of = first.part.of;
        if positions.len() < of as usize {
            let missing = (0..of)
                .filter(|index| !positions.contains_key(index))
                .map(|index| Part { index, of });
            return Err(MergeError::Missing(
                of as usize - positions.len(),
                missing.take(MOST_LISTED).collect(),
            ));
        }
        let sum: Count = results.iter().map(|result| &result.count).sum();
        sum.exact_div(first.divisor).ok_or(MergeError::Indivisible)
    }
}
