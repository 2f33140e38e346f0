//! The pieces that tour a board.

use std::str::FromStr;

use crate::board::Point;
use crate::board::isometry::add;
use crate::{Board, Notation, PuzzleError};

/// A piece that moves `a` squares along one axis and `b` along the other. Parses from `1,3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaper {
    short: u16,
    long: u16,
}

impl Leaper {
    /// The (1, 2) leaper, which is the default.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    /// The (a, b) leaper, unless both are 0.
    pub fn new(a: u16, b: u16) -> Option<Self> {
        (a.max(b) > 0).then_some(Self {
            short: a.min(b),
            long: a.max(b),
        })
    }

    /// Each different move, as an offset.
    pub(super) fn leaps(self) -> Vec<Point> {
        let (a, b) = (i32::from(self.short), i32::from(self.long));
        let turns = [(a, b), (b, a), (a, -b), (b, -a)]
            .map(|(down, right)| [[0, down, right], [0, -down, -right]]);
        let mut leaps = turns.concat();
        leaps.sort_unstable();
        leaps.dedup();
        leaps
    }
}

/// The cells that are one leap away from a square.
pub(super) fn neighbors(
    board: &Board,
    leaps: &[Point],
    square: usize,
) -> impl Iterator<Item = usize> {
    let from = board.point(square);
    (leaps.iter()).filter_map(move |&leap| board.cell_at(add(from, leap)))
}

impl Default for Leaper {
    fn default() -> Self {
        Self::KNIGHT
    }
}

impl FromStr for Leaper {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let parse =
            |(a, b): (&str, &str)| Self::new(a.trim().parse().ok()?, b.trim().parse().ok()?);
        let leaper = text.split_once(',').and_then(parse);
        leaper.ok_or_else(|| PuzzleError::syntax(text, Notation::Leaper))
    }
}
