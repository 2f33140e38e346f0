//! The boards that puzzles are played on.

pub(crate) mod drawing;
pub(crate) mod isometry;
mod square;

use std::str::FromStr;

pub use square::Square;

use crate::{Limit, LineFault, Notation, PuzzleError, lines};
use drawing::Paragraph;

/// A position as `[layer, row, column]`, with row 0 at the top.
pub(crate) type Point = [i32; 3];

/// A rectangle or a box, possibly with holes.
///
/// Its *places* are numbered layer by layer in reading order. A place is a *cell* or a hole.
/// Parse a size (`6x10` is rows by columns, `3x4x5` adds layers), or [`read`](Self::read) a drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// `None` for a flat board, which is not shown as a list of layers.
    layers: Option<usize>,
    /// One flag a place, or empty if there is no hole.
    holes: Vec<bool>,
}

impl Board {
    /// A flat board without holes.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        Self::full(rows, columns, None)
    }

    fn full(rows: usize, columns: usize, layers: Option<usize>) -> Result<Self, PuzzleError> {
        let area = rows.saturating_mul(columns);
        Limit::Squares.check(area.saturating_mul(layers.unwrap_or(1)))?;
        Self::of_any_size(rows, columns, layers)
    }

    /// For a puzzle that has checked a limit of its own.
    pub(crate) fn of_any_size(
        rows: usize,
        columns: usize,
        layers: Option<usize>,
    ) -> Result<Self, PuzzleError> {
        if rows == 0 || columns == 0 || layers == Some(0) {
            return Err(PuzzleError::EmptyBoard);
        }
        Ok(Self {
            rows,
            columns,
            layers,
            holes: Vec::new(),
        })
    }

    /// Reads a drawing of `#` and `.`, with `|` between layers. A title may stand above it.
    pub fn read(text: &str) -> Result<Self, PuzzleError> {
        let text = &*lines::as_typed(text);
        let is_read = |paragraph: &Paragraph| !matches!(paragraph, Paragraph::Remark { .. });
        let mut paragraphs = drawing::paragraphs(text)?
            .into_iter()
            .filter(is_read)
            .peekable();
        let is_text = |paragraph: &Paragraph| matches!(paragraph, Paragraph::Text { .. });
        let title = std::iter::from_fn(|| paragraphs.next_if(is_text)).last();
        let Some(Paragraph::Drawing(drawing)) = paragraphs.next() else {
            return Err(PuzzleError::NoBoard);
        };
        if let Some(Paragraph::Text { line, text }) = title {
            drawing.check_title(line, text)?;
        }
        if let Some(extra) = paragraphs.next() {
            return Err(LineFault::AfterBoard.at(extra.line()).into());
        }
        let [layers, rows, columns] = drawing.size;
        let mut board = Self::full(rows, columns, (layers > 1).then_some(layers))?;
        if drawing.points.len() < board.places() {
            board.holes = vec![true; board.places()];
            for point in drawing.points {
                let place = board.place(point);
                board.holes[place] = false;
            }
        }
        Ok(board)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of layers of a box, or `None` for a flat board.
    pub fn layers(&self) -> Option<usize> {
        self.layers
    }

    /// The number of places, holes included.
    pub fn places(&self) -> usize {
        self.rows * self.columns * self.layers.unwrap_or(1)
    }

    /// Whether the place is a hole.
    pub fn is_hole(&self, place: usize) -> bool {
        self.holes.get(place) == Some(&true)
    }

    /// The places that are not holes, ascending.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.places()).filter(|&place| !self.is_hole(place))
    }

    /// The place of a square in the first layer.
    pub fn locate(&self, square: Square) -> Result<usize, PuzzleError> {
        let (file, rank) = (square.file as usize, square.rank as usize);
        (file < self.columns && rank < self.rows)
            .then(|| (self.rows - 1 - rank) * self.columns + file)
            .filter(|&place| !self.is_hole(place))
            .ok_or(PuzzleError::OffBoard(square))
    }

    /// The square of a place, within its layer.
    pub fn square(&self, place: usize) -> Square {
        let [_, row, column] = self.point(place);
        Square {
            file: column as u32,
            rank: (self.rows - 1) as u32 - row as u32,
        }
    }

    /// `b3`, or `b3.2` in the second layer of a box.
    pub(crate) fn name(&self, place: usize) -> String {
        match self.layers {
            None => self.square(place).to_string(),
            Some(_) => format!("{}.{}", self.square(place), self.point(place)[0] + 1),
        }
    }

    pub(crate) fn size(&self) -> Point {
        [self.layers.unwrap_or(1), self.rows, self.columns].map(|side| side as i32)
    }

    pub(crate) fn point(&self, place: usize) -> Point {
        let line = place / self.columns;
        [line / self.rows, line % self.rows, place % self.columns].map(|x| x as i32)
    }

    /// The place of the cell at a point, which may lie outside the board.
    pub(crate) fn cell_at(&self, point: Point) -> Option<usize> {
        let inside = point
            .iter()
            .zip(self.size())
            .all(|(x, side)| (0..side).contains(x));
        inside
            .then(|| self.place(point))
            .filter(|&place| !self.is_hole(place))
    }

    fn place(&self, [layer, row, column]: Point) -> usize {
        (layer as usize * self.rows + row as usize) * self.columns + column as usize
    }

    /// The cells from one end of the longest side to the other, which keeps a search's frontier short.
    pub(crate) fn sweep(&self) -> Vec<usize> {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| -self.size()[axis]);
        let mut cells: Vec<usize> = self.cells().collect();
        cells.sort_by_cached_key(|&place| axes.map(|axis| self.point(place)[axis]));
        cells
    }

    /// Whether a place has the color of `a1` on a chessboard.
    pub(crate) fn is_dark(&self, place: usize) -> bool {
        (self.point(place).iter().sum::<i32>() + self.rows as i32) % 2 == 1
    }
}

impl FromStr for Board {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        match sides(text).as_deref() {
            Some(&[rows, columns]) => Self::full(rows, columns, None),
            Some(&[rows, columns, layers]) => Self::full(rows, columns, Some(layers)),
            _ => Err(PuzzleError::syntax(text, Notation::Board)),
        }
    }
}

/// The numbers of `3x4x5`. One that overflows saturates, to be refused as too large.
pub(crate) fn sides(text: &str) -> Option<Vec<usize>> {
    let side = |digits: &str| is_number(digits).then(|| digits.parse().unwrap_or(usize::MAX));
    text.split(['x', 'X', '×'])
        .map(str::trim)
        .map(side)
        .collect()
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
