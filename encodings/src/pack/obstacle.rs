//! Simple arguments that rule a packing out.

use super::stock::{Kind, required_area};
use super::{Copies, Pack};
use crate::{Board, Obstacle};

/// What areas and chessboard colors prove, without a look at any placement.
pub(super) fn by_counting(board: &Board, kinds: &[Kind], gaps: bool) -> Option<Obstacle> {
    let (cells, pieces) = (board.cells().count() as u64, required_area(kinds));
    let unlimited = || kinds.iter().filter(|kind| kind.copies == Copies::Any);
    let unit = unlimited().map(|kind| kind.area).fold(0, gcd);
    if pieces > cells || (pieces < cells && unit == 0 && !gaps) {
        return Some(Obstacle::Area {
            pieces,
            board: cells,
        });
    }
    if gaps {
        return None;
    }
    if !(cells - pieces).is_multiple_of(unit) {
        return Some(Obstacle::AreaUnit {
            unit,
            cells: cells - pieces,
        });
    }

    // Each piece adds its imbalance to one color or the other. Pieces can shift the balance
    // by their sum at most, and turning one round changes it by twice its own.
    let dark = board.cells().filter(|&cell| board.is_dark(cell)).count() as u64;
    let excess = cells.abs_diff(2 * dark);
    let most: u64 = (kinds.iter().map(|kind| kind.required() * kind.imbalance())).sum();
    let stride = kinds.iter().map(|kind| 2 * kind.imbalance()).fold(0, gcd);
    let reachable = most >= excess && (most - excess).is_multiple_of(stride);
    (!reachable && unlimited().all(|kind| kind.imbalance() == 0))
        .then_some(Obstacle::Checkering(dark, cells - dark))
}

impl Pack {
    /// A piece or a cell that no placement has.
    pub(super) fn misfit(&self) -> Option<Obstacle> {
        let mut fits = vec![false; self.kinds.len()];
        let mut coverable = vec![self.gaps; self.board.places()];
        for (kind, cells) in self.model.rows().filter_map(|row| self.placement(row.id())) {
            fits[kind] = true;
            cells.for_each(|cell| coverable[cell] = true);
        }
        let mut kinds = self.kinds.iter().zip(fits);
        if let Some((kind, _)) = kinds.find(|(kind, fits)| kind.required() > 0 && !fits) {
            return Some(Obstacle::PieceFitsNowhere(kind.name.clone()));
        }
        let cell = self.board.cells().find(|&cell| !coverable[cell])?;
        Some(Obstacle::UncoveredCell(self.board.name(cell)))
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
