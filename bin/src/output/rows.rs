//! A solution's rows as text and as JSON lists.

use pavane::harmless;
use pavane::{Problem, RowId};

use super::memo::Memo;
use super::{append, write_json};

const COMMA: &[u8] = b", ";

/// Writes the rows of one matrix.
#[derive(Default)]
pub struct RowWriter {
    numbers: Memo,
    names: Memo,
    lines: Memo,
}

impl RowWriter {
    pub fn numbers(&self, matrix: Option<&Problem>, rows: &[RowId], out: &mut Vec<u8>) {
        match matrix {
            Some(matrix) => write_list(&self.numbers, matrix, rows, out, write_json),
            None => write_json(rows, out),
        }
    }

    /// With `null` for a row that has no name.
    pub fn names(&self, matrix: &Problem, rows: &[RowId], out: &mut Vec<u8>) {
        write_list(&self.names, matrix, rows, out, |row, out| {
            write_json(matrix.row(row).name(), out)
        });
    }

    pub fn lines(&self, matrix: &Problem, rows: &[RowId], out: &mut Vec<u8>) {
        self.lines
            .append(matrix, rows, out, |row, out| write_line(matrix, row, out));
    }
}

fn write_list(
    memo: &Memo,
    matrix: &Problem,
    rows: &[RowId],
    out: &mut Vec<u8>,
    write_item: impl Fn(RowId, &mut Vec<u8>),
) {
    out.push(b'[');
    memo.append(matrix, rows, out, |row, out| {
        write_item(row, out);
        out.extend_from_slice(COMMA);
    });
    if !rows.is_empty() {
        out.truncate(out.len() - COMMA.len());
    }
    out.push(b']');
}

/// A row's name, or else its number and its columns.
fn write_line(matrix: &Problem, id: RowId, out: &mut Vec<u8>) {
    let row = matrix.row(id);
    if let Some(name) = row.name() {
        return append!(out, "{}\n", harmless::text(name));
    }
    append!(out, "{id}:");
    for entry in row.entries() {
        append!(
            out,
            " {}",
            harmless::text(&matrix.column_name(entry.column))
        );
        if let Some(color) = entry.color {
            append!(out, ":{}", harmless::text(matrix.color_name(color)));
        }
    }
    out.push(b'\n');
}
