//! Rows that every solution must contain: placed queens and a Sudoku's givens.

use std::borrow::Cow;

use pavane::{ColumnId, ColumnKind, Draft, Entry, Problem, RowId};

use crate::PuzzleError;

/// The problem, which has no colors, with one more primary column for each forced row. That row
/// alone covers it, so any solver must take the row, and no row changes its number.
pub(crate) fn pin<'p>(
    problem: &'p Problem,
    forced: &[RowId],
) -> Result<Cow<'p, Problem>, PuzzleError> {
    debug_assert_eq!(problem.color_count(), 0);
    if forced.is_empty() {
        return Ok(Cow::Borrowed(problem));
    }
    let mut draft = Draft::new();
    let mut pins = vec![None; problem.row_count()];
    for (number, row) in (1..).zip(forced) {
        pins[row.index()] = Some(draft.named_column(&format!("!{number}"), ColumnKind::ONCE)?);
    }
    let copy = |(column, kind)| draft.named_column(&problem.column_name(column), kind);
    let copies = problem.columns().map(copy).collect::<Result<Vec<_>, _>>()?;
    for (row, pin) in problem.rows().zip(pins) {
        let id = draft.row(
            row.entries()
                .map(|entry| copies[entry.column.index()])
                .chain(pin),
        )?;
        if let Some(name) = row.name() {
            draft.name_row(id, name);
        }
    }
    Ok(Cow::Owned(draft.build()))
}

/// A column that two of the rows share, and those two.
pub(crate) fn clash(problem: &Problem, forced: &[RowId]) -> Option<(ColumnId, [RowId; 2])> {
    let mut owners = vec![None; problem.column_count()];
    forced.iter().find_map(|&row| {
        let mut claim =
            |Entry { column, .. }| Some((column, [owners[column.index()].replace(row)?, row]));
        problem.row(row).entries().find_map(&mut claim)
    })
}

/// The permutations that map the forced rows, which are ascending, to themselves.
pub(crate) fn stabilizer(
    permutations: impl Iterator<Item = Vec<RowId>>,
    forced: &[RowId],
) -> Vec<Vec<RowId>> {
    let keeps = |image: &Vec<RowId>| {
        forced
            .iter()
            .all(|row| forced.binary_search(&image[row.index()]).is_ok())
    };
    permutations.filter(keeps).collect()
}
