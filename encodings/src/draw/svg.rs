//! Grids as SVG.

use std::fmt;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Rgb;
use pavane::harmless;

use crate::Board;

/// The side of a cell, in the picture's units.
pub(crate) const CELL: i32 = 40;
/// The space around each picture, and between the layers of a box.
const GAP: i32 = 20;
/// A wider sheet is scaled down to this many pixels.
const MAX_WIDTH: i64 = 1200;

/// One solution, drawn. [`write_svg`] puts pictures on a sheet.
#[derive(Clone, Debug)]
pub struct Picture {
    width: i32,
    height: i32,
    elements: String,
}

/// Writes one SVG document with the pictures in rows.
pub fn write_svg(pictures: &[Picture], mut out: impl Write) -> io::Result<()> {
    let pitch = |side: fn(&Picture) -> i32| {
        i64::from(pictures.iter().map(side).max().unwrap_or(0) + 2 * GAP)
    };
    let (across, down) = (
        pitch(|picture| picture.width),
        pitch(|picture| picture.height),
    );
    let count = pictures.len().max(1) as i64;
    // About half as wide again as it is high, without a nearly empty last row.
    let rows = ((count * across * 2 / (down * 3)).isqrt()).clamp(1, count);
    let columns = (count + rows - 1) / rows;
    let (width, height) = (columns * across, (count + columns - 1) / columns * down);
    let shown = width.min(MAX_WIDTH);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown}" height="{}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#,
        (height * shown / width).max(1)
    )?;
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" rx="12" fill="{}"/>"#,
        Rgb::PAPER
    )?;
    for (index, picture) in (0..).zip(pictures) {
        let [x, y] = [index % columns * across, index / columns * down].map(|x| x + i64::from(GAP));
        writeln!(
            out,
            "<g transform=\"translate({x} {y})\">\n{}</g>",
            picture.elements
        )?;
    }
    writeln!(out, "</svg>")
}

/// Draws on the places of a board.
pub(crate) struct Canvas<'b> {
    board: &'b Board,
    elements: String,
}

impl<'b> Canvas<'b> {
    pub(crate) fn new(board: &'b Board) -> Self {
        Self {
            board,
            elements: String::new(),
        }
    }

    pub(crate) fn chessboard(board: &'b Board) -> Self {
        let mut canvas = Self::new(board);
        canvas.fill(board.cells(), Rgb::LIGHT_SQUARE);
        canvas.fill(
            board.cells().filter(|&place| board.is_dark(place)),
            Rgb::DARK_SQUARE,
        );
        canvas.borders(|_| 0, Rgb::INK, 2);
        canvas
    }

    pub(crate) fn finish(self) -> Picture {
        let [layers, rows, columns] = self.board.size();
        Picture {
            width: layers * (columns * CELL + GAP) - GAP,
            height: rows * CELL,
            elements: self.elements,
        }
    }

    pub(crate) fn center(&self, place: usize) -> (i32, i32) {
        let [layer, row, column] = self.board.point(place);
        let left = layer * (self.board.size()[2] * CELL + GAP);
        (left + column * CELL + CELL / 2, row * CELL + CELL / 2)
    }

    pub(crate) fn element(&mut self, element: fmt::Arguments<'_>) {
        self.elements += &format!("{element}\n");
    }

    pub(crate) fn fill(&mut self, places: impl IntoIterator<Item = usize>, color: Rgb) {
        let square = |(x, y)| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2);
        let path: String = places
            .into_iter()
            .map(|place| square(self.center(place)))
            .collect();
        self.element(format_args!(r#"<path d="{path}" fill="{color}"/>"#));
    }

    /// Draws the board's edge, and a line between neighbours in different areas.
    pub(crate) fn borders(&mut self, area: impl Fn(usize) -> usize, color: Rgb, width: i32) {
        let mut path = String::new();
        for place in self.board.cells() {
            let ([layer, row, column], (x, y)) = (self.board.point(place), self.center(place));
            for (down, right) in [(-1, 0), (0, -1), (1, 0), (0, 1)] {
                let neighbor = self.board.cell_at([layer, row + down, column + right]);
                if neighbor.is_none_or(|other| other > place && area(other) != area(place)) {
                    let [x, y] = [(x, right), (y, down)]
                        .map(|(at, step)| at + CELL / 2 * if step > 0 { 1 } else { -1 });
                    path += &format!("M{x} {y}{}{CELL}", if down == 0 { 'v' } else { 'h' });
                }
            }
        }
        self.element(format_args!(
            r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>"#
        ));
    }

    /// Centres text on a place, at `size` or smaller if that would not fit the cell.
    pub(crate) fn label(&mut self, place: usize, text: &str, size: i32, color: Rgb) {
        let (x, y) = self.center(place);
        let text = harmless::text(text);
        let size = size.min(CELL * 3 / 2 / text.width().clamp(1, 12) as i32);
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let baseline = y + size * 9 / 25;
        self.element(format_args!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{color}">{text}</text>"#
        ));
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
