//! The houses of a Sudoku, and the matrix that all puzzles with those houses share.

use std::fmt;
use std::str::FromStr;

use pavane::{ColumnId, ColumnKind, Draft, Problem, RowId};

use super::{Regions, SudokuOptions, Symbols};
use crate::board::sides;
use crate::{Board, Limit, Notation, PuzzleError};

/// The size of a Sudoku's boxes. Parses from `2x3`, which is rows by columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxShape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl BoxShape {
    /// The side of the Sudoku.
    pub(super) fn side(self) -> usize {
        self.rows * self.columns
    }

    /// The squarest boxes for a side, lying flat. There are none for a prime, or beyond the limit.
    pub(super) fn usual(side: usize) -> Option<Self> {
        let rows = (2..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
        (side <= Limit::Symbols.most()).then_some(Self {
            rows,
            columns: side / rows,
        })
    }
}

impl FromStr for BoxShape {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let Some(&[rows @ 1..=usize::MAX, columns @ 1..=usize::MAX]) = sides(text).as_deref()
        else {
            return Err(PuzzleError::syntax(text, Notation::BoxShape));
        };
        Limit::Symbols.check(rows.saturating_mul(columns))?;
        Ok(Self { rows, columns })
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Cells that hold each symbol once, with their number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum House {
    Row(usize),
    Column(usize),
    Box(usize),
    Region(usize),
    Diagonal(usize),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(number) => write!(f, "row {number}"),
            Self::Column(number) => write!(f, "column {number}"),
            Self::Box(number) => write!(f, "box {number}"),
            Self::Region(number) => write!(f, "region {number}"),
            Self::Diagonal(number) => write!(f, "diagonal {number}"),
        }
    }
}

/// Row `cell * side + value - 1` writes a value in a cell. The columns are the cells, then each
/// value in each row, column, box and diagonal.
#[derive(Clone, Debug)]
pub(super) struct Geometry {
    pub(super) side: usize,
    pub(super) board: Board,
    /// `None` for jigsaw regions.
    pub(super) boxes: Option<BoxShape>,
    /// The box or region of each cell.
    pub(super) regions: Vec<usize>,
    pub(super) diagonal: bool,
    pub(super) symbols: Symbols,
    pub(super) model: Problem,
}

impl Geometry {
    pub(super) fn new(
        symbols: Symbols,
        drawn: Option<BoxShape>,
        options: &SudokuOptions,
    ) -> Result<Self, PuzzleError> {
        let side = symbols.side();
        let (boxes, regions) = match &options.regions {
            Some(Regions(regions)) => (None, regions.clone()),
            None => {
                let shape = options
                    .box_shape
                    .or(drawn)
                    .or(BoxShape::usual(side))
                    .ok_or(PuzzleError::NoBoxes(side))?;
                let region =
                    |cell| cell / side / shape.rows * shape.rows + cell % side / shape.columns;
                (Some(shape), (0..side * side).map(region).collect())
            }
        };
        let board = Board::rectangle(side, side)?;
        let mut geometry = Self {
            side,
            board,
            boxes,
            regions,
            diagonal: options.diagonal,
            symbols,
            model: Problem::default(),
        };
        geometry.model = geometry.encode()?;
        Ok(geometry)
    }

    /// The houses that a cell belongs to, numbered through rows, columns, regions and diagonals.
    pub(super) fn houses(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (side, row, column) = (self.side, cell / self.side, cell % self.side);
        let falling = (self.diagonal && row == column).then_some(3 * side);
        let rising = (self.diagonal && row + column + 1 == side).then_some(3 * side + 1);
        [row, side + column, 2 * side + self.regions[cell]]
            .into_iter()
            .chain(falling)
            .chain(rising)
    }

    pub(super) fn describe(&self, house: usize) -> House {
        let number = house % self.side + 1;
        match house / self.side {
            0 => House::Row(number),
            1 => House::Column(number),
            2 if self.boxes.is_some() => House::Box(number),
            2 => House::Region(number),
            _ => House::Diagonal(house - 3 * self.side + 1),
        }
    }

    /// The row and column of a cell, from 1.
    pub(super) fn coordinates(&self, cell: usize) -> (usize, usize) {
        (cell / self.side + 1, cell % self.side + 1)
    }

    fn encode(&self) -> Result<Problem, PuzzleError> {
        let (side, cells) = (self.side, self.side * self.side);
        let mut draft = Draft::new();
        let names: Vec<String> = (0..cells)
            .map(|cell| self.coordinates(cell))
            .map(|(row, column)| format!("r{row}c{column}"))
            .collect();
        for name in &names {
            draft.named_column(name, ColumnKind::ONCE)?;
        }
        for house in 0..3 * side + 2 * usize::from(self.diagonal) {
            let family = (house / side).min(3);
            let (kind, number) = (['r', 'c', 'b', 'd'][family], house - family * side + 1);
            for value in 1..=side {
                draft.named_column(&format!("{kind}{number}={value}"), ColumnKind::ONCE)?;
            }
        }
        for (cell, name) in names.iter().enumerate() {
            for value in 0..side {
                let columns = [cell]
                    .into_iter()
                    .chain(self.houses(cell).map(|house| cells + house * side + value));
                let row = draft.row(columns.map(|column| ColumnId::new(column as u32)))?;
                draft.name_row(row, &format!("{name}={}", value + 1));
            }
        }
        Ok(draft.build())
    }

    /// The rotations and reflections that map regions to regions. They keep lines and diagonals anyway.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Vec<RowId>> {
        let keeps_regions = |image: &Vec<usize>| {
            let mut targets = vec![None; self.side];
            let mut pairs = self
                .regions
                .iter()
                .zip(image.iter().map(|&cell| self.regions[cell]));
            pairs.all(|(&from, to)| *targets[from].get_or_insert(to) == to)
        };
        let rows = |cell: usize| {
            (cell * self.side..(cell + 1) * self.side).map(|row| RowId::new(row as u32))
        };
        let images = self
            .board
            .symmetries()
            .map(|symmetry| symmetry.image)
            .filter(keeps_regions);
        images.map(move |image| image.into_iter().flat_map(rows).collect())
    }
}
