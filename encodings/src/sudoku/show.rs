//! A solved Sudoku as text and as a picture.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::{BoxShape, Geometry, Sudoku};
use crate::draw::Rgb;
use crate::draw::svg::Canvas;
use crate::draw::text::{RESET, Table};
use crate::{Grid, Ink, Picture};

const GIVEN: &[u8] = b"\x1b[1m";
const FOUND: &[u8] = b"\x1b[36m";

impl Sudoku<'_> {
    /// Appends the grid as one line without its newline, with spaces only if the symbols need them.
    pub fn write_line(&self, grid: &Grid, out: &mut Vec<u8>) {
        let symbols = &self.geometry.symbols;
        if let Some(bytes) = symbols.bytes() {
            return out.extend(grid.cells.iter().map(|&value| bytes[value as usize - 1]));
        }
        let names: Vec<&str> = grid
            .cells
            .iter()
            .map(|&value| symbols.name(value))
            .collect();
        out.extend_from_slice(
            names
                .join(if symbols.are_characters() { "" } else { " " })
                .as_bytes(),
        );
    }

    /// Appends a cell's symbol and returns its width.
    fn write_symbol(&self, value: u32, out: &mut Vec<u8>) -> usize {
        let symbols = &self.geometry.symbols;
        match symbols.bytes() {
            Some(bytes) => {
                out.push(bytes[value as usize - 1]);
                1
            }
            None => {
                out.extend_from_slice(symbols.name(value).as_bytes());
                symbols.name(value).width()
            }
        }
    }

    pub(super) fn write_boxed(&self, boxes: BoxShape, grid: &Grid, ink: Ink, out: &mut Vec<u8>) {
        let (side, width) = (self.geometry.side, self.geometry.symbols.width());
        for row in 0..side {
            if row > 0 && boxes.rows > 1 && row % boxes.rows == 0 {
                for _ in 0..boxes.rows {
                    out.extend(repeat_n(b'-', boxes.columns * (width + 1) - 1));
                    out.extend_from_slice(b"-+-");
                }
                out.truncate(out.len() - 3);
                out.push(b'\n');
            }
            for first in (row * side..(row + 1) * side).step_by(boxes.columns) {
                for cell in first..first + boxes.columns {
                    if ink == Ink::Color {
                        out.extend_from_slice(if self.values[cell] != 0 { GIVEN } else { FOUND });
                    }
                    let start = out.len();
                    for _ in self.write_symbol(grid.cells[cell], out)..width {
                        out.insert(start, b' ');
                    }
                    if ink == Ink::Color {
                        out.extend_from_slice(RESET);
                    }
                    out.push(b' ');
                }
                out.extend_from_slice(b"| ");
            }
            out.truncate(out.len() - 3);
            out.push(b'\n');
        }
    }

    pub(super) fn write_jigsaw(&self, grid: &Grid, ink: Ink, out: &mut Vec<u8>) {
        let Geometry {
            board,
            regions,
            symbols,
            ..
        } = self.geometry;
        let tint = |cell| Some(Rgb::nth(regions[cell]));
        Table {
            board,
            ink,
            width: symbols.width(),
        }
        .write(out, tint, |cell, out| {
            self.write_symbol(grid.cells[cell], out)
        });
    }

    pub(super) fn draw(&self, grid: &Grid) -> Picture {
        let Geometry {
            board,
            regions,
            symbols,
            ..
        } = self.geometry;
        let mut canvas = Canvas::new(board);
        let is_on_diagonal = |&cell: &usize| self.geometry.houses(cell).count() > 3;
        canvas.fill(board.cells().filter(is_on_diagonal), Rgb::LIGHT_SQUARE);
        canvas.borders(|cell| cell, Rgb::RULING, 1);
        canvas.borders(|cell| regions[cell], Rgb::INK, 3);
        for cell in board.cells() {
            let color = if self.values[cell] != 0 {
                Rgb::INK
            } else {
                Rgb::ACCENT
            };
            canvas.label(cell, symbols.name(grid.cells[cell]), 24, color);
        }
        canvas.finish()
    }
}
