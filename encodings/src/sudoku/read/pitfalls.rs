//! Layouts that would be misread as a Sudoku of another size.

use super::ballot::{Ballot, elect, is_blank};
use crate::board::is_number;
use crate::{LineError, LineFault, PuzzleError};

/// Nine rows that are numbered or lettered must not pass for a Sudoku of side ten.
pub(super) fn refuse_labels(ballots: &[Ballot]) -> Result<(), LineError> {
    let Some(width @ 5..) = elect(ballots.iter()) else {
        return Ok(());
    };
    let rows: Vec<_> = ballots
        .iter()
        .filter(|ballot| ballot.cells.len() == width)
        .skip_while(|ballot| ballot.is_bare())
        .collect();
    let has_header =
        (rows.first()).is_some_and(|row| row.cells[0].is_empty() && is_run(&row.cells[1..]));
    let rows = &rows[usize::from(has_header)..];
    let labels: Vec<&str> = rows.iter().take(width).map(|row| row.cells[0]).collect();
    let is_labelled = match labels.get(width - 1) {
        Some(&next) => next == labels[0] && next != "0" && is_run(&labels[..width - 1]),
        None => labels.len() == width - 1 && is_run(&labels),
    };
    match is_labelled {
        true => Err(LineFault::RowLabels.at(rows[0].line)),
        false => Ok(()),
    }
}

/// Whether the cells count up from 0, 1 or A.
fn is_run(cells: &[&str]) -> bool {
    let counts_from = |first: usize, radix| {
        (first..)
            .zip(cells)
            .all(|(number, cell)| usize::from_str_radix(cell, radix) == Ok(number))
    };
    counts_from(0, 10) || counts_from(1, 10) || counts_from(10, 36)
}

/// Rows with nothing but givens, and with any number of them, are a grid whose gaps have been lost.
pub(super) fn refuse_spaces_as_blanks(ballots: &[Ballot]) -> Result<(), PuzzleError> {
    let rows = ballots.iter().filter(|ballot| !ballot.is_prose());
    let width = elect(rows.clone());
    let (count, regular) = (
        rows.clone().count(),
        rows.clone()
            .filter(|row| Some(row.cells.len()) == width)
            .count(),
    );
    let has_blanks = rows
        .flat_map(|row| &row.cells)
        .any(|cell| !is_number(cell) || is_blank(cell));
    match count >= 4 && 3 * regular <= 2 * count && width < Some(9) && !has_blanks {
        true => Err(PuzzleError::SpacesAsBlanks),
        false => Ok(()),
    }
}
