//! The pieces of one packing puzzle, and where each can lie.

use std::collections::HashMap;

use super::shape::Shape;
use super::{Copies, PackOptions, Pieces};
use crate::board::Point;
use crate::board::isometry::{Isometry, add};
use crate::{Board, Limit, PuzzleError};

/// A kind of piece.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) name: String,
    pub(super) copies: Copies,
    pub(super) area: u64,
    /// Ascending, so the first stands for the shape.
    orientations: Vec<Shape>,
    mirrored: Shape,
}

impl Kind {
    /// The number of copies that every solution has.
    pub(super) fn required(&self) -> u64 {
        match self.copies {
            Copies::Exactly(count) => count.into(),
            Copies::Any => 0,
        }
    }

    /// How many more of its cells lie on one chessboard color than on the other, wherever it is.
    pub(super) fn imbalance(&self) -> u64 {
        let odd = self.orientations[0]
            .0
            .iter()
            .filter(|point| point.iter().sum::<i32>() % 2 == 1);
        self.area.abs_diff(2 * odd.count() as u64)
    }

    /// The cells, ascending, of each way to lay the piece on the board.
    pub(super) fn placements(&self, board: &Board) -> impl Iterator<Item = Vec<usize>> {
        self.orientations.iter().flat_map(move |shape| {
            let [layers, rows, columns] = room(shape, board);
            (0..layers * rows * columns).filter_map(move |position| {
                let shift = [
                    position / columns / rows,
                    position / columns % rows,
                    position % columns,
                ];
                shape
                    .0
                    .iter()
                    .map(|&point| board.cell_at(add(point, shift)))
                    .collect()
            })
        })
    }
}

/// The kinds of piece, without those that have no copies.
pub(super) fn kinds(
    pieces: &Pieces,
    options: &PackOptions,
    board: &Board,
) -> Result<Vec<Kind>, PuzzleError> {
    Limit::PieceCells.check(pieces.0.iter().map(|piece| piece.shape.0.len()).sum())?;
    if options.one_sided && board.size()[0] > 1 {
        return Err(PuzzleError::OneSidedInBox);
    }
    let kinds = pieces.0.iter().map(|piece| Kind {
        name: piece.name.clone(),
        copies: piece.copies.unwrap_or(options.copies),
        area: piece.shape.0.len() as u64,
        orientations: piece.shape.orientations(options.one_sided),
        mirrored: piece
            .shape
            .transformed(Isometry::MIRROR)
            .orientations(options.one_sided)
            .swap_remove(0),
    });
    Ok(kinds
        .filter(|kind| kind.copies != Copies::Exactly(0))
        .collect())
}

/// For each kind, the kind that a reflection turns it into, if the set has one with as many copies.
/// Kinds of the same shape are paired in order, so that two reflections undo each other.
pub(super) fn mirrors(kinds: &[Kind]) -> Vec<Option<usize>> {
    let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
    let mut positions = Vec::new();
    for (index, kind) in kinds.iter().enumerate() {
        let list = alike
            .entry((&kind.orientations[0], kind.copies))
            .or_default();
        positions.push(list.len());
        list.push(index);
    }
    let mirror = |(kind, position): (&Kind, usize)| {
        alike
            .get(&(&kind.mirrored, kind.copies))?
            .get(position)
            .copied()
    };
    kinds.iter().zip(positions).map(mirror).collect()
}

/// The cells that the pieces with a fixed number of copies cover.
pub(super) fn required_area(kinds: &[Kind]) -> u64 {
    kinds.iter().map(|kind| kind.required() * kind.area).sum()
}

/// The number of matrix entries if the board had no holes.
pub(super) fn most_entries(kinds: &[Kind], board: &Board) -> usize {
    let entries = |shape: &Shape| {
        let positions: usize = room(shape, board)
            .iter()
            .map(|&room| room as usize)
            .product();
        positions.saturating_mul(shape.0.len() + 1)
    };
    kinds
        .iter()
        .flat_map(|kind| &kind.orientations)
        .map(entries)
        .fold(0, usize::saturating_add)
}

/// The number of positions along each axis that keep a shape within the board's sides.
fn room(shape: &Shape, board: &Board) -> Point {
    std::array::from_fn(|axis| {
        let extent = shape.0.iter().map(|point| point[axis]).max().unwrap_or(0);
        (board.size()[axis] - extent).max(0)
    })
}
