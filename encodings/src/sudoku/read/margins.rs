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

/// What stands around the grids of a file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Margins {
    /// The number of empty fields left of the cells.
    pub(super) left: usize,
    /// Some title is padded with empty fields.
    is_titled: bool,
}

impl Margins {
    /// Whether these rows show a spreadsheet, whose grids may overhang the file. The rows are asked
    /// for each time, since only the end of a long file may tell that one of them is spare.
    fn is_sheet(self, is_inked: &[bool], side: usize) -> bool {
        let in_grids = inked_tops(is_inked, side).len() * side;
        let has_spare_row = is_inked.iter().skip(in_grids).any(|&is_inked| is_inked);
        self.is_titled || self.left > 0 || has_spare_row
    }
}

/// Cuts off the columns beside the grids. With `is_cut_short`, the ballots may end within a grid.
pub(super) fn trim_columns(
    ballots: &mut [Ballot],
    side: Option<usize>,
    is_cut_short: bool,
    is_titled: bool,
) -> Result<Margins, PuzzleError> {
    let Some(sheet) = Sheet::with_empty_edge(ballots, is_cut_short) else {
        return Ok(Margins { left: 0, is_titled });
    };
    let (width, size) = (sheet.width, sheet.grid_width(side)?);
    let left = sheet.inked.end.saturating_sub(size);
    let margins = Margins { left, is_titled };
    let may_overhang = sheet.inked.end == width && margins.is_sheet(&sheet.is_inked, size);
    let rightmost = match may_overhang {
        true => sheet.inked.start,
        false => sheet.inked.start.min(width - size),
    };
    if left != rightmost {
        return Err(LineFault::UnclearMargins.at(sheet.rows[0].line).into());
    }
    for Ballot { cells, .. } in ballots {
        if cells.len() == width {
            *cells = cells[left..left + size].to_vec();
        }
    }
    Ok(margins)
}

/// The first row of each grid among rows that are inked or bare. Other rows are margins.
pub(super) fn grid_tops(
    is_inked: &[bool],
    side: usize,
    margins: Margins,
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
    let may_overhang = is_inked.last() == Some(&true) && margins.is_sheet(is_inked, side);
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
