//! The graph to be toured, and what can be said of its tours without a search.

use std::sync::OnceLock;

use super::leaper::neighbors;
use super::{KnightOptions, Leaper, order};
use crate::board::Point;
use crate::{Board, Obstacle, PuzzleError};

/// A board with its moves and the conditions on a tour. Squares are places of the board.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub(super) board: Board,
    pub(super) closed: bool,
    pub(super) start: Option<usize>,
    pub(super) end: Option<usize>,
    /// The squares, in the order in which a search should prefer them.
    pub(super) squares: Vec<usize>,
    leaps: Vec<Point>,
    /// Listed on demand, since an obstacle is found without them.
    moves: OnceLock<Vec<[usize; 2]>>,
    /// For each place, the parity of its distance from the first square, if it can be reached.
    /// Every leaper's graph is bipartite, so each move changes this color.
    colors: Vec<Option<bool>>,
    /// The number of squares of each color.
    shares: [usize; 2],
    dead_ends: Vec<usize>,
    /// The sides, shorter first, if a knight tours a full rectangle.
    classic: Option<(usize, usize)>,
}

impl Course {
    pub(super) fn new(board: Board, options: &KnightOptions) -> Result<Self, PuzzleError> {
        if board.layers().is_some() {
            return Err(PuzzleError::TourInBox);
        }
        let [start, end] = [options.start, options.end]
            .map(|square| square.map(|square| board.locate(square)).transpose());
        let leaps = options.leaper.leaps();
        let squares = order::squares(&board);
        let colors = two_color(&board, &leaps, squares[0]);
        let (rows, columns) = (board.rows(), board.columns());
        let is_classic = options.leaper == Leaper::KNIGHT && squares.len() == board.places();
        Ok(Self {
            closed: options.closed,
            start: start?,
            end: end?,
            moves: OnceLock::new(),
            shares: [false, true].map(|color| colors.iter().filter(|&&c| c == Some(color)).count()),
            dead_ends: board
                .cells()
                .filter(|&square| neighbors(&board, &leaps, square).take(2).count() == 1)
                .collect(),
            classic: is_classic.then_some((rows.min(columns), rows.max(columns))),
            leaps,
            colors,
            squares,
            board,
        })
    }

    /// Each move once, ordered by its squares' order.
    pub(super) fn moves(&self) -> &[[usize; 2]] {
        (self.moves).get_or_init(|| order::moves(&self.board, &self.leaps, &self.squares))
    }

    /// The number of moves in a tour.
    pub(super) fn steps(&self) -> usize {
        self.squares.len() - usize::from(!self.closed)
    }

    /// The square that a closed tour is followed from.
    pub(super) fn anchor(&self) -> usize {
        self.start
            .or(self.end)
            .or_else(|| self.board.cells().next())
            .unwrap_or_default()
    }

    /// The square from which a closed tour must return to the anchor.
    pub(super) fn homecoming(&self) -> Option<usize> {
        self.start.and(self.end)
    }

    pub(super) fn color(&self, square: usize) -> usize {
        usize::from(self.colors[square] == Some(true))
    }

    /// Whether an open tour has one end on each color.
    pub(super) fn is_balanced(&self) -> bool {
        self.shares[0] == self.shares[1]
    }

    /// Whether a square is on the middle two of a knight's four lines.
    ///
    /// The outer lines hold half the squares and no move joins two of them. A tour cannot simply
    /// alternate between outer and inner, for then all outer squares would have one color. So
    /// it has both ends outside, and exactly one move between two inner squares.
    pub(super) fn is_inner(&self, square: usize) -> bool {
        let [_, row, column] = self.board.point(square);
        let line = if self.board.rows() == 4 { row } else { column };
        self.has_four_lines() && (line == 1 || line == 2)
    }

    pub(super) fn has_four_lines(&self) -> bool {
        matches!(self.classic, Some((4, _) | (_, 4)))
    }

    /// Whether no theorem keeps an open tour from starting, and from ending, on a square.
    pub(super) fn may_be_ends(&self, square: usize) -> [bool; 2] {
        [(self.start, self.end), (self.end, self.start)].map(|(this, other)| {
            this.is_none_or(|this| this == square)
                && self.end_obstacle(square).is_none()
                && other.is_none_or(|other| self.can_pair(square, other))
        })
    }

    fn end_obstacle(&self, square: usize) -> Option<Obstacle> {
        let color = self.color(square);
        if self.shares[color] < self.shares[1 - color] {
            return Some(Obstacle::WrongColor(self.board.square(square)));
        }
        self.is_inner(square)
            .then(|| Obstacle::InnerEnd(self.board.square(square)))
    }

    fn can_pair(&self, start: usize, end: usize) -> bool {
        if self.closed {
            return neighbors(&self.board, &self.leaps, start).any(|next| next == end);
        }
        (start != end || self.squares.len() == 1)
            && (self.color(start) != self.color(end)) == self.is_balanced()
    }

    pub(super) fn obstacle(&self) -> Option<Obstacle> {
        let name = |place| self.board.square(place);
        if let Some(lost) = self
            .board
            .cells()
            .find(|&square| self.colors[square].is_none())
        {
            return Some(Obstacle::Unreachable(name(self.squares[0]), name(lost)));
        }
        let [first, second] = self.shares;
        if first.abs_diff(second) > usize::from(!self.closed) {
            return Some(Obstacle::UnevenColors(first, second));
        }
        match (self.closed, self.classic) {
            (true, Some((m @ (1 | 2 | 4), n) | (m @ 3, n @ (4 | 6 | 8)))) => {
                return Some(Obstacle::Schwenk(m, n));
            }
            (false, Some((m @ 3, n @ (5 | 6)) | (m @ 4, n @ 4))) => {
                return Some(Obstacle::NoOpenTour(m, n));
            }
            _ => {}
        }
        if let Some((start, end)) = self
            .start
            .zip(self.end)
            .filter(|&(start, end)| !self.can_pair(start, end))
        {
            return Some(Obstacle::WrongEnds(name(start), name(end)));
        }
        if self.closed {
            return self
                .dead_ends
                .first()
                .map(|&square| Obstacle::DeadEnd(name(square)));
        }
        let given: Vec<usize> = self.start.into_iter().chain(self.end).collect();
        let surplus = self
            .dead_ends
            .iter()
            .filter(|square| !given.contains(square))
            .nth(2 - given.len());
        let dead_end = surplus.map(|&square| Obstacle::DeadEnd(name(square)));
        dead_end.or_else(|| given.iter().find_map(|&square| self.end_obstacle(square)))
    }
}

fn two_color(board: &Board, leaps: &[Point], first: usize) -> Vec<Option<bool>> {
    let mut colors = vec![None; board.places()];
    colors[first] = Some(false);
    let mut pending = vec![(first, false)];
    while let Some((square, color)) = pending.pop() {
        for next in neighbors(board, leaps, square) {
            if colors[next].is_none() {
                colors[next] = Some(!color);
                pending.push((next, !color));
            }
        }
    }
    colors
}
