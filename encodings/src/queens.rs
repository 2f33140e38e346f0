//! N queens, none of which attacks another.

use pavane::{ColumnId, ColumnKind, Draft, Problem, RowId};

use crate::draw::svg::Canvas;
use crate::draw::{Rgb, text::Table};
use crate::{Board, Encoding, Grid, Ink, Limit, Obstacle, Picture, PuzzleError, Square, forced};

/// A crown on its base, around the centre of a square.
const CROWN: &str = "m-10 7l-4-16 7.5 8 1.5-12 5 11 5-11 1.5 12 7.5-8-4 16zm0 3h20v3h-20z";

/// The variants of [`Queens`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct QueensOptions {
    /// Diagonals wrap around the edges.
    pub toroidal: bool,
    /// Queens that already stand on the board.
    pub placed: Vec<Square>,
}

/// The queens puzzle. Row `k` of the matrix puts a queen on place `k`, and is named after its square.
#[derive(Clone, Debug)]
pub struct Queens {
    board: Board,
    toroidal: bool,
    model: Problem,
    placed: Vec<RowId>,
}

impl Queens {
    /// `n` queens on a board of side `n`.
    pub fn new(n: usize, options: &QueensOptions) -> Result<Self, PuzzleError> {
        Limit::Queens.check(n)?;
        let board = Board::of_any_size(n, n, None)?;
        let row = |&square| board.locate(square).map(|place| RowId::new(place as u32));
        let mut placed = options
            .placed
            .iter()
            .map(row)
            .collect::<Result<Vec<_>, _>>()?;
        placed.sort_unstable();
        placed.dedup();
        let model = encode(&board, options.toroidal)?;
        Ok(Self {
            board,
            toroidal: options.toroidal,
            model,
            placed,
        })
    }
}

fn encode(board: &Board, toroidal: bool) -> Result<Problem, PuzzleError> {
    let n = board.rows();
    let once = ColumnKind::ONCE;
    let mut draft = Draft::new();
    // Central lines come first, since a queen there attacks the most squares.
    let mut lines: Vec<usize> = (0..n).collect();
    lines.sort_by_key(|line| (2 * line + 1).abs_diff(n));
    let (mut ranks, mut files) = (vec![ColumnId::new(0); n], vec![ColumnId::new(0); n]);
    for line in lines {
        ranks[line] = draft.named_column(&format!("R{}", line + 1), once)?;
        files[line] = draft.named_column(&format!("F{}", board.square(line).file_name()), once)?;
    }
    // A torus has only n diagonals each way, so every one of them holds a queen.
    let (diagonals, kind) = if toroidal {
        (n, once)
    } else {
        (2 * n - 1, ColumnKind::Secondary)
    };
    let mut family = |letter: char| -> Result<Vec<_>, _> {
        (0..diagonals)
            .map(|k| draft.named_column(&format!("{letter}{k}"), kind))
            .collect()
    };
    let (falling, rising) = (family('A')?, family('B')?);
    for place in board.cells() {
        let square = board.square(place);
        let (rank, file) = (square.rank as usize, square.file as usize);
        let (sum, difference) = (rank + file, n - 1 - rank + file);
        let row = draft.row([
            ranks[rank],
            files[file],
            falling[sum % diagonals],
            rising[difference % diagonals],
        ])?;
        draft.name_row(row, &square.to_string());
    }
    Ok(draft.build())
}

impl Encoding for Queens {
    fn board(&self) -> &Board {
        &self.board
    }

    fn model(&self) -> &Problem {
        &self.model
    }

    fn forced(&self) -> &[RowId] {
        &self.placed
    }

    fn grid(&self, solution: &[RowId]) -> Grid {
        let mut grid = Grid::empty(&self.board);
        for row in solution {
            grid.cells[row.index()] = 1;
        }
        grid
    }

    fn obstacle(&self) -> Option<Obstacle> {
        if let Some((_, rows)) = forced::clash(&self.model, &self.placed) {
            let [first, second] = rows.map(|row| self.board.square(row.index()));
            return Some(Obstacle::QueensAttack(first, second));
        }
        let n = self.board.rows();
        (self.toroidal && (n.is_multiple_of(2) || n.is_multiple_of(3))).then_some(Obstacle::Polya)
    }

    fn symmetries(&self) -> Vec<Vec<RowId>> {
        let permutations = self.board.symmetries().map(|symmetry| {
            symmetry
                .image
                .iter()
                .map(|&place| RowId::new(place as u32))
                .collect()
        });
        forced::stabilizer(permutations, &self.placed)
    }

    fn write_text(&self, grid: &Grid, ink: Ink, out: &mut Vec<u8>) {
        let tint = |place| Some(Rgb::of_square(self.board.is_dark(place)));
        let marks = if ink == Ink::Plain { b".Q" } else { b" Q" };
        Table {
            board: &self.board,
            ink,
            width: 1,
        }
        .write(out, tint, |place, out| {
            out.push(marks[usize::from(grid.cells[place] != 0)]);
            1
        });
    }

    fn picture(&self, grid: &Grid) -> Picture {
        let mut canvas = Canvas::chessboard(&self.board);
        for place in self.board.cells().filter(|&place| grid.cells[place] != 0) {
            let is_placed = self.placed.binary_search(&RowId::new(place as u32)).is_ok();
            let color = if is_placed { Rgb::ACCENT } else { Rgb::INK };
            let (x, y) = canvas.center(place);
            canvas.element(format_args!(
                r#"<path d="M{x} {y}{CROWN}" fill="{color}" stroke="{color}" stroke-width="1.5"/>"#
            ));
        }
        canvas.finish()
    }
}
