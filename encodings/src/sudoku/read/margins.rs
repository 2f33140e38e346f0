//! Empty rows and columns around a grid, as a spreadsheet saves them.
//!
//! Where an empty field is an empty cell, a margin looks like an empty edge of the puzzle. It is
//! cut off only if the givens leave the grid one place to lie. A spreadsheet saves nothing past its
//! last given, so where a margin or a title shows one, the grid may also overhang the file.

use std::ops::Range;

use super::ballot::{Ballot, WIDEST_ROW, elect, is_width, whole_side};
use super::tally::Tally;
use crate::{LineFault, PuzzleError};

/// So much more common than other sides that it settles a close call.
const USUAL_SIDE: usize = 9;

/// Cuts off the columns beside the grids, and says how many were on the left. With `is_cut_short`,
/// the ballots may end within a grid.
pub(super) fn trim_columns(
    ballots: &mut [Ballot],
    side: Option<usize>,
    is_cut_short: bool,
    is_titled: bool,
) -> Result<usize, PuzzleError> {
    let Some(sheet) = Sheet::with_empty_edge(ballots, is_cut_short) else {
        return Ok(0);
    };
    let (width, size) = (sheet.width, sheet.grid_width(side)?);
    let left = sheet.inked.end.saturating_sub(size);
    let is_sheet = is_titled || left > 0 || sheet.has_top_margin(size);
    if left != sheet.inked.start.min(width - size)
        || is_sheet && left < sheet.inked.start && sheet.inked.end == width
    {
        return Err(LineFault::UnclearMargins.at(sheet.rows[0].line).into());
    }
    for Ballot { cells, .. } in ballots {
        if cells.len() == width {
            *cells = cells[left..left + size].to_vec();
        }
    }
    Ok(left)
}

/// The first row of each grid among rows that are inked or bare. Other rows are margins.
pub(super) fn grid_tops(
    is_inked: &[bool],
    side: usize,
    is_sheet: bool,
) -> Result<Vec<usize>, LineFault> {
    let count = is_inked.len();
    if count.is_multiple_of(side) && !is_inked.contains(&true) {
        return Ok((0..count).step_by(side).collect());
    }
    let upside_down = Vec::from_iter(is_inked.iter().rev().copied());
    let (lowest, highest) = (lowest_tops(is_inked, side).zip(lowest_tops(&upside_down, side)))
        .ok_or(LineFault::RowCount {
            found: count,
            expected: side,
        })?;
    let highest = highest.iter().rev().map(|top| count - top - side);
    let is_sheet = is_sheet || lowest.len() * side < count;
    let may_overhang = is_sheet && is_inked.last() == Some(&true);
    let lowest = match may_overhang {
        true => inked_tops(is_inked, side),
        false => lowest,
    };
    match highest.eq(lowest.iter().copied()) {
        true => Ok(lowest),
        false => Err(LineFault::UnclearMargins),
    }
}

/// The fewest grids that hold the inked rows, if each starts at one.
fn inked_tops(is_inked: &[bool], side: usize) -> Vec<usize> {
    let mut tops = Vec::new();
    for row in (0..is_inked.len()).filter(|&row| is_inked[row]) {
        if tops.last().is_none_or(|top| top + side <= row) {
            tops.push(row);
        }
    }
    tops
}

/// The fewest grids that hold the inked rows, each as far down as it goes, if there is room.
fn lowest_tops(is_inked: &[bool], side: usize) -> Option<Vec<usize>> {
    let tops = inked_tops(is_inked, side);
    let spare = is_inked.len().checked_sub(tops.len() * side)?;
    let within = |(grid, top): (usize, usize)| top.min(spare + grid * side);
    Some(tops.into_iter().enumerate().map(within).collect())
}

/// The lines of the commonest width, without titles.
struct Sheet<'b> {
    width: usize,
    rows: Vec<&'b Ballot<'b>>,
    is_cut_short: bool,
    /// Whether each row has anything in it.
    is_inked: Vec<bool>,
    /// From the first column that has anything in it to the last.
    inked: Range<usize>,
    tally: Tally,
}

impl<'b> Sheet<'b> {
    /// `None` unless the first column or the last is empty.
    fn with_empty_edge(ballots: &'b [Ballot<'b>], is_cut_short: bool) -> Option<Self> {
        let width = elect(ballots.iter())?;
        let is_row = |ballot: &&Ballot| ballot.cells.len() == width && !ballot.is_title();
        let rows: Vec<_> = ballots.iter().filter(is_row).collect();
        let has_ink = |&column: &usize| rows.iter().any(|row| !row.cells[column].is_empty());
        let inked = match ((0..width).find(has_ink), (0..width).rfind(has_ink)) {
            (Some(first), Some(last)) => first..last + 1,
            _ => 0..0,
        };
        (inked.len() < width && !rows.is_empty()).then(|| Self {
            width,
            is_cut_short,
            is_inked: rows.iter().map(|row| !row.is_bare()).collect(),
            inked,
            tally: Tally::new(rows.iter().flat_map(|row| row.cells.iter().copied())),
            rows,
        })
    }

    /// Whether it starts with a bare row, and has more rows than its grids.
    fn has_top_margin(&self, side: usize) -> bool {
        !self.is_inked[0] && inked_tops(&self.is_inked, side).len() * side < self.rows.len()
    }

    /// The number of columns that are no margin.
    fn grid_width(&self, side: Option<usize>) -> Result<usize, PuzzleError> {
        let width = self.width;
        if self.rows.iter().any(|row| row.marks_blanks()) && is_width(self.inked.len(), side) {
            return Ok(self.inked.len());
        }
        let mut sizes = self.possible_sizes(side);
        let may_be_whole = sizes.pop_if(|size| *size == width).is_some();
        let ambiguous = |inner, outer| Err(PuzzleError::AmbiguousMargins { inner, outer });
        let likely = Vec::from_iter(sizes.iter().copied().filter(|&size| self.fills(size)));
        let is_offset = self.inked.start > 0 && !self.is_inked[0];
        match (&likely[..], &sizes[..]) {
            (&[USUAL_SIDE, ..], _) => Ok(USUAL_SIDE),
            (&[inner, outer, ..], _) => ambiguous(inner, outer),
            (&[inner], _) if may_be_whole => ambiguous(inner, width),
            (&[size], _) => Ok(size),
            // The givens are too few to show the side.
            (_, &[.., inner]) if may_be_whole && is_offset && width != USUAL_SIDE => {
                ambiguous(inner, width)
            }
            _ if may_be_whole => Ok(width),
            _ if sizes.contains(&USUAL_SIDE) => Ok(USUAL_SIDE),
            (_, &[.., size]) if !is_width(width, side) => Ok(size),
            _ => Ok(width),
        }
    }

    /// The widths of a row or a one-line puzzle that have room for the givens, ascending.
    fn possible_sizes(&self, side: Option<usize>) -> Vec<usize> {
        let givens = self.tally.givens(self.width);
        let numbers = givens.iter().filter_map(|(mark, _)| mark.parse().ok());
        let highest = numbers.filter(|&number| number <= WIDEST_ROW).max();
        let is_one_line =
            |size: usize| side.map_or(whole_side(size).is_some(), |side| size == side * side);
        let has_symbols = |size| side.is_some() || Some(size) >= highest;
        let has_rows = |size| {
            self.is_cut_short
                || size <= self.rows.len() && lowest_tops(&self.is_inked, size).is_some()
        };
        let sizes = (self.inked.len()..=self.width)
            .filter(|&size| is_width(size, side) && (is_one_line(size) || has_symbols(size)));
        let mut sizes: Vec<usize> = sizes.collect();
        // If no size has its rows, one grid is malformed and the others should still be read.
        let is_complete = |&size: &usize| is_one_line(size) || has_rows(size);
        if sizes.iter().any(is_complete) {
            sizes.retain(is_complete);
        }
        sizes
    }

    /// Whether there are as many symbols, givens and rows as a proper puzzle of this side has.
    fn fills(&self, side: usize) -> bool {
        let symbols = self.tally.givens(self.width);
        let givens: usize = symbols.iter().map(|&(_, count)| count).sum();
        let rows = self.is_inked.iter().filter(|&&is_inked| is_inked).count();
        (side - 1..=side).contains(&symbols.len()) && givens + 4 >= 2 * side && 2 * rows > side
    }
}
