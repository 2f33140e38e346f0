//! The order of columns and rows, which is the only hint that a search gets.

use super::leaper::neighbors;
use crate::Board;
use crate::board::Point;

/// Up to this width a board is swept from end to end. Wider ones have too many tours to count.
const THIN: usize = 8;

/// A sweep keeps few paths open at once, which suits counting. On a wide board, working from the
/// corners inward leaves the squares with the most moves for last, so a tour is found at first try.
pub(super) fn squares(board: &Board) -> Vec<usize> {
    let mut squares = board.sweep();
    if board.rows().min(board.columns()) > THIN {
        let offset =
            |axis: usize, square| i64::from(2 * board.point(square)[axis] + 1 - board.size()[axis]);
        squares
            .sort_by_cached_key(|&square| -(offset(1, square).pow(2) + offset(2, square).pow(2)));
    }
    squares
}

/// Each move once, so that every square's moves are in the order of the squares they lead to.
pub(super) fn moves(board: &Board, leaps: &[Point], squares: &[usize]) -> Vec<[usize; 2]> {
    let mut rank = vec![0; board.places()];
    for (position, &square) in squares.iter().enumerate() {
        rank[square] = position;
    }
    let mut moves = Vec::new();
    for &from in squares {
        let first = moves.len();
        let later = neighbors(board, leaps, from).filter(|&to| rank[from] < rank[to]);
        moves.extend(later.map(|to| [from, to]));
        moves[first..].sort_unstable_by_key(|&[_, to]| rank[to]);
    }
    moves
}
