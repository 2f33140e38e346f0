//! Grids as JSON.

use crate::{Board, Grid};

/// Appends nested lists, with `null` for a hole and what `write_cell` appends for any other place.
pub(crate) fn write_grid(
    board: &Board,
    grid: &Grid,
    out: &mut Vec<u8>,
    write_cell: impl Fn(u32, &mut Vec<u8>),
) {
    let write_row = |row: usize, out: &mut Vec<u8>| {
        write_list(row, board.columns(), out, |place, out| {
            match board.is_hole(place) {
                true => out.extend_from_slice(b"null"),
                false => write_cell(grid.cells[place], out),
            }
        });
    };
    let write_layer =
        |layer: usize, out: &mut Vec<u8>| write_list(layer, board.rows(), out, write_row);
    match board.layers() {
        Some(layers) => write_list(0, layers, out, write_layer),
        None => write_layer(0, out),
    }
}

/// Appends the `nth` run of `length` items.
fn write_list(
    nth: usize,
    length: usize,
    out: &mut Vec<u8>,
    write_item: impl Fn(usize, &mut Vec<u8>),
) {
    let mut separator = b'[';
    for item in nth * length..(nth + 1) * length {
        out.push(separator);
        write_item(item, out);
        separator = b',';
    }
    out.push(b']');
}
