//! Grids as lines of text.

use super::Rgb;
use crate::Board;

/// Whether text may carry ANSI colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// No escape codes.
    Plain,
    /// The 256 colors of a terminal.
    Color,
}

/// Lays out a board with its layers side by side and its cells right-aligned.
pub(crate) struct Table<'b> {
    pub(crate) board: &'b Board,
    pub(crate) ink: Ink,
    /// The width of the widest cell.
    pub(crate) width: usize,
}

impl Table<'_> {
    /// `write_cell` appends a cell's text and returns its width. `tint` gives its background.
    pub(crate) fn write(
        &self,
        out: &mut Vec<u8>,
        tint: impl Fn(usize) -> Option<Rgb>,
        write_cell: impl Fn(usize, &mut Vec<u8>) -> usize,
    ) {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        for row in 0..rows {
            let start = out.len();
            for layer in 0..self.board.layers().unwrap_or(1) {
                if layer > 0 {
                    out.extend_from_slice(if self.ink == Ink::Plain { b"| " } else { b"  " });
                }
                let first = (layer * rows + row) * columns;
                for place in first..first + columns {
                    match (self.board.is_hole(place), self.ink) {
                        (true, _) => self.write_padded(out, |_| 0),
                        (false, Ink::Plain) => self.write_padded(out, |out| write_cell(place, out)),
                        (false, Ink::Color) => {
                            write_background(tint(place), out);
                            self.write_padded(out, |out| write_cell(place, out));
                            out.extend_from_slice(RESET);
                        }
                    }
                }
            }
            out.truncate(start + out[start..].trim_ascii_end().len());
            out.push(b'\n');
        }
    }

    #[inline]
    fn write_padded(&self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>) -> usize) {
        let start = out.len();
        // A colored cell has a margin on both sides, so that its text is centred.
        let margin = usize::from(self.ink == Ink::Color);
        for _ in write(out)..self.width + margin {
            out.insert(start, b' ');
        }
        out.push(b' ');
    }
}

pub(crate) const RESET: &[u8] = b"\x1b[0m";

/// Starts black text on the nearest color of the terminal's 6x6x6 cube.
fn write_background(tint: Option<Rgb>, out: &mut Vec<u8>) {
    let Some(Rgb(rgb)) = tint else { return };
    // The cube's levels are 0, 95, 135, 175, 215 and 255.
    let level = |shift: u32| (rgb >> shift & 0xff).saturating_sub(35) / 40;
    out.extend_from_slice(b"\x1b[38;5;16;48;5;");
    write_number(16 + 36 * level(16) + 6 * level(8) + level(0), out);
    out.push(b'm');
}

#[inline]
pub(crate) fn write_number(number: u32, out: &mut Vec<u8>) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

pub(crate) fn digits(number: u32) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}
