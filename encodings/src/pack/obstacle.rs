//! Counting arguments that rule a packing out.

use super::{Copies, Pack};
use crate::Obstacle;

impl Pack {
    pub(super) fn find_obstacle(&self) -> Option<Obstacle> {
        let board = self.board.cells().count() as u64;
        let pieces = self
            .kinds
            .iter()
            .map(|kind| kind.required() * kind.area)
            .sum();
        let unlimited = || self.kinds.iter().filter(|kind| kind.copies == Copies::Any);
        let unit = unlimited().map(|kind| kind.area).fold(0, gcd);
        if pieces > board || (pieces < board && unit == 0 && !self.gaps) {
            return Some(Obstacle::Area { pieces, board });
        }

        let (mut fits, mut coverable) = (
            vec![false; self.kinds.len()],
            vec![false; self.board.places()],
        );
        for (kind, cells) in self.model.rows().filter_map(|row| self.placement(row.id())) {
            fits[kind] = true;
            cells.for_each(|cell| coverable[cell] = true);
        }
        if let Some((kind, _)) = self
            .kinds
            .iter()
            .zip(fits)
            .find(|(kind, fits)| kind.required() > 0 && !fits)
        {
            return Some(Obstacle::PieceFitsNowhere(kind.name.clone()));
        }
        if self.gaps {
            return None;
        }
        if let Some(cell) = self.board.cells().find(|&cell| !coverable[cell]) {
            return Some(Obstacle::UncoveredCell(self.board.name(cell)));
        }
        if !(board - pieces).is_multiple_of(unit) {
            return Some(Obstacle::AreaUnit {
                unit,
                cells: board - pieces,
            });
        }

        // Each piece adds its imbalance to one color or the other. Pieces can shift the balance
        // by their sum at most, and turning one round changes it by twice its own.
        let dark = self
            .board
            .cells()
            .filter(|&cell| self.board.is_dark(cell))
            .count() as u64;
        let excess = board.abs_diff(2 * dark);
        let most: u64 = self
            .kinds
            .iter()
            .map(|kind| kind.required() * kind.imbalance())
            .sum();
        let stride = self
            .kinds
            .iter()
            .map(|kind| 2 * kind.imbalance())
            .fold(0, gcd);
        let reachable = most >= excess && (most - excess).is_multiple_of(stride);
        (!reachable && unlimited().all(|kind| kind.imbalance() == 0))
            .then_some(Obstacle::Checkering(dark, board - dark))
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
