//! Writes DLX that Knuth's programs can read, or says why there is none.

use super::rename::Renaming;
use crate::{Bounds, ColumnId, ColumnKind, Cost, Problem, Row, WriteError};

// His fixed arrays, less the places that the programs use themselves.
const COLUMNS: usize = 99_990;
const LINE_BYTES: usize = 900_000;
const NODES: usize = 9_000_000;
const BOUND: u32 = 9_999_999;

/// The whole text, so that a refusal comes before any output.
pub fn write(problem: &Problem) -> Result<String, WriteError> {
    at_most(problem.column_count(), COLUMNS, "columns")?;
    at_most(
        problem.entry_count() + problem.row_count(),
        NODES,
        "rows and entries together",
    )?;
    let summary = problem.summary();
    if summary.primary == 0 {
        return Err(WriteError::NoPrimary);
    }
    if summary.bounded > 0 && problem.rows().any(|row| row.cost() != Cost::ZERO) {
        return Err(WriteError::CostsWithBounds);
    }

    let renaming = Renaming::new(problem)?;
    let mut text = renaming.legend.clone();
    line(&mut text, |text| items(text, problem, &renaming))?;
    for row in problem.rows() {
        line(&mut text, |text| option(text, row, &renaming))?;
    }
    Ok(text)
}

fn at_most(size: usize, limit: usize, what: &'static str) -> Result<(), WriteError> {
    if size > limit {
        return Err(WriteError::TooLarge { what, limit });
    }
    Ok(())
}

/// Makes a line of the `tokens`, each of which is followed by a blank.
fn line(
    text: &mut String,
    tokens: impl FnOnce(&mut String) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    let start = text.len();
    tokens(text)?;
    text.pop();
    text.push('\n');
    at_most(text.len() - start, LINE_BYTES, "bytes in a line")
}

fn items(text: &mut String, problem: &Problem, renaming: &Renaming) -> Result<(), WriteError> {
    let mut sizes = vec![0; problem.column_count()];
    for column in problem.rows().flat_map(Row::columns) {
        sizes[column.index()] += 1;
    }
    let mut secondary = Vec::new();
    for (column, kind) in problem.columns() {
        match kind {
            ColumnKind::Primary(bounds) => {
                let prefix = prefix(bounds, sizes[column.index()])
                    .ok_or_else(|| bad_bounds(problem, column))?;
                text.extend([&prefix, renaming.name(column), " "]);
            }
            ColumnKind::Secondary => secondary.push(renaming.name(column)),
        }
    }
    if problem.rows().any(|row| row.columns().is_empty()) {
        secondary.push(&renaming.spare);
    }
    if !secondary.is_empty() {
        text.extend(["| ", &secondary.join(" "), " "]);
    }
    Ok(())
}

/// The bounds of a column that is in `size` rows, which stands in for a `max` too large to write.
fn prefix(Bounds { min, max }: Bounds, size: u32) -> Option<String> {
    let max = max
        .filter(|&max| max <= BOUND)
        .unwrap_or(size.max(min).max(1));
    match max {
        _ if max == 0 || max > BOUND => None,
        1 if min == 1 => Some(String::new()),
        _ if min == max => Some(format!("{max}|")),
        _ => Some(format!("{min}:{max}|")),
    }
}

fn bad_bounds(problem: &Problem, column: ColumnId) -> WriteError {
    let column = problem.column_name(column).into_owned();
    WriteError::Bounds { column }
}

fn option(text: &mut String, row: Row, renaming: &Renaming) -> Result<(), WriteError> {
    // A blank line would be skipped, and the rows after it renumbered.
    if row.columns().is_empty() {
        text.extend([&renaming.spare, " "]);
    }
    for entry in row.entries() {
        text.push_str(renaming.name(entry.column));
        if let Some(color) = entry.color {
            text.extend([':', renaming.color(entry.column, color)]);
        }
        text.push(' ');
    }
    let (row, cost) = (row.id(), row.cost());
    if cost != Cost::ZERO {
        let whole = cost.to_u64().ok_or(WriteError::Cost { row, cost })?;
        text.extend(["|", &whole.to_string(), " "]);
    }
    Ok(())
}
