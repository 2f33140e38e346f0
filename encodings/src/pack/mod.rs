//! Packing polyominoes and polycubes.

mod file;
mod heading;
mod labels;
mod obstacle;
mod pieces;
mod shape;
mod stock;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use pavane::{Bounds, ColumnId, ColumnKind, Draft, Problem, RowId};

pub use pieces::{Copies, Pieces};

use crate::draw::svg::Canvas;
use crate::draw::text::Table;
use crate::draw::{Rgb, json};
use crate::obstacle::unsolvable_model;
use crate::{Board, Encoding, Grid, Ink, Limit, Obstacle, Picture, PuzzleError};
use labels::Labels;
use stock::Kind;

/// The variants of [`Pack`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PackOptions {
    /// How often each piece is placed, unless it has its own number.
    pub copies: Copies,
    /// Flat pieces may not be turned over.
    pub one_sided: bool,
    /// Cells may stay empty.
    pub gaps: bool,
}

/// Pieces to be laid on a board without overlap.
///
/// A row is one placement of a kind of piece, so copies are never told apart. With gaps, each cell
/// also has a row that leaves it empty: the search can then branch on cells, as it does without.
#[derive(Clone, Debug)]
pub struct Pack {
    board: Board,
    kinds: Vec<Kind>,
    labels: Labels,
    gaps: bool,
    /// What counting cells proves. With it, the model is not the matrix, and has no rows.
    mismatch: Option<Obstacle>,
    model: Problem,
    /// The cell of each of the first columns.
    cells: Vec<usize>,
    /// The kind that each row places. The rows that follow are gaps.
    row_kinds: Vec<u16>,
}

impl Pack {
    /// The ways to lay the pieces on the board.
    pub fn new(board: Board, pieces: &Pieces, options: &PackOptions) -> Result<Self, PuzzleError> {
        let kinds = stock::kinds(pieces, options, &board)?;
        let mut pack = Self {
            mismatch: obstacle::by_counting(&board, &kinds, options.gaps),
            labels: Labels::new(&kinds),
            board,
            kinds,
            gaps: options.gaps,
            model: unsolvable_model()?,
            cells: Vec::new(),
            row_kinds: Vec::new(),
        };
        if pack.mismatch.is_none() {
            pack.encode()?;
        }
        Ok(pack)
    }

    fn encode(&mut self) -> Result<(), PuzzleError> {
        Limit::Entries.check(stock::most_entries(&self.kinds, &self.board))?;
        self.cells = self.board.sweep();
        let exactly = |count| {
            ColumnKind::Primary(Bounds {
                min: count,
                max: Some(count),
            })
        };
        let mut draft = Draft::new();
        let mut columns = vec![ColumnId::new(0); self.board.places()];
        for &cell in &self.cells {
            columns[cell] = draft.named_column(&self.board.name(cell), ColumnKind::ONCE)?;
        }
        let area = stock::required_area(&self.kinds);
        let spare = (self.cells.len() as u64).saturating_sub(area) as u32;
        // The board's area already fixes the copies of a lone kind, and a matrix without bounds is faster.
        let is_implied = !self.gaps && self.kinds.len() == 1 && area == self.cells.len() as u64;
        for (index, kind) in (0..).zip(&self.kinds) {
            let counter = match kind.copies {
                Copies::Exactly(count) if !is_implied => {
                    Some(draft.named_column(&format!("@{}", kind.name), exactly(count))?)
                }
                _ => None,
            };
            for cells in kind.placements(&self.board) {
                draft.row(cells.iter().map(|&cell| columns[cell]).chain(counter))?;
                self.row_kinds.push(index);
            }
        }
        let is_fixed = self.kinds.iter().all(|kind| kind.copies != Copies::Any);
        if self.gaps && (spare > 0 || !is_fixed) {
            let counter = is_fixed
                .then(|| draft.named_column("gaps", exactly(spare)))
                .transpose()?;
            for cell in self.board.cells() {
                draft.row([columns[cell]].into_iter().chain(counter))?;
            }
        }
        self.model = draft.build();
        Ok(())
    }

    /// The cells of a row, ascending.
    fn cells_of(&self, row: RowId) -> impl Iterator<Item = usize> {
        self.model
            .row(row)
            .entries()
            .map_while(|entry| self.cells.get(entry.column.index()).copied())
    }

    /// The kind and the cells of a row that is not a gap.
    fn placement(&self, row: RowId) -> Option<(usize, impl Iterator<Item = usize>)> {
        self.row_kinds
            .get(row.index())
            .map(|&kind| (kind.into(), self.cells_of(row)))
    }
}

impl Encoding for Pack {
    fn board(&self) -> &Board {
        &self.board
    }

    fn model(&self) -> &Problem {
        &self.model
    }

    fn matrix(&self) -> Result<Cow<'_, Problem>, PuzzleError> {
        if self.mismatch.is_none() {
            return Ok(Cow::Borrowed(&self.model));
        }
        let mut whole = self.clone();
        whole.encode()?;
        Ok(Cow::Owned(whole.model))
    }

    fn grid(&self, solution: &[RowId]) -> Grid {
        let mut grid = Grid::empty(&self.board);
        // Rows ascend, so the copies of a kind follow each other.
        let (mut previous, mut copy) = (None, 0);
        for (kind, cells) in solution.iter().filter_map(|&row| self.placement(row)) {
            copy = if previous.replace(kind) == Some(kind) {
                copy + 1
            } else {
                0
            };
            let number = self.labels.number(kind, copy);
            cells.for_each(|cell| grid.cells[cell] = number);
        }
        grid
    }

    fn obstacle(&self) -> Option<Obstacle> {
        self.mismatch.clone().or_else(|| self.misfit())
    }

    fn symmetries(&self) -> Vec<Vec<RowId>> {
        let describe = |row: RowId| {
            (
                self.placement(row).map(|(kind, _)| kind),
                self.cells_of(row).collect::<Vec<_>>(),
            )
        };
        let rows: Vec<_> = self.model.rows().map(|row| describe(row.id())).collect();
        let ids: HashMap<_, _> = rows.iter().zip((0..).map(RowId::new)).collect();
        let mirrors = stock::mirrors(&self.kinds);
        let permutations = self.board.symmetries().filter_map(|symmetry| {
            let image = |(kind, cells): &(Option<usize>, Vec<usize>)| {
                let kind = match *kind {
                    Some(kind) if !symmetry.is_rotation => Some(mirrors[kind]?),
                    kind => kind,
                };
                let mut cells: Vec<usize> =
                    cells.iter().map(|&cell| symmetry.image[cell]).collect();
                cells.sort_unstable();
                ids.get(&(kind, cells)).copied()
            };
            rows.iter().map(image).collect()
        });
        permutations.collect()
    }

    fn write_json(&self, grid: &Grid, out: &mut Vec<u8>) {
        json::write_grid(&self.board, grid, out, |number, out| {
            self.labels.write_json(number, out)
        });
    }

    fn write_text(&self, grid: &Grid, ink: Ink, out: &mut Vec<u8>) {
        let width = grid
            .cells
            .iter()
            .map(|&number| self.labels.width(number))
            .max()
            .unwrap_or(1);
        let tint = |place| self.labels.color(grid.cells[place]);
        Table {
            board: &self.board,
            ink,
            width,
        }
        .write(out, tint, |place, out| {
            self.labels.write_text(grid.cells[place], out);
            self.labels.width(grid.cells[place])
        });
    }

    fn picture(&self, grid: &Grid) -> Picture {
        let mut pieces: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for cell in self.board.cells() {
            pieces.entry(grid.cells[cell]).or_default().push(cell);
        }
        let mut canvas = Canvas::new(&self.board);
        for (&number, cells) in &pieces {
            canvas.fill(
                cells.iter().copied(),
                self.labels.color(number).unwrap_or(Rgb::SHADE),
            );
        }
        canvas.borders(|cell| grid.cells[cell] as usize, Rgb::INK, 3);
        for (&number, cells) in &pieces {
            let Some(kind) = self.labels.kind(number).filter(|_| self.kinds.len() > 1) else {
                continue;
            };
            for part in cells.chunk_by(|&a, &b| self.board.point(a)[0] == self.board.point(b)[0]) {
                canvas.label(part[part.len() / 2], &self.kinds[kind].name, 18, Rgb::INK);
            }
        }
        canvas.finish()
    }
}
