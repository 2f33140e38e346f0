//! Tours of a knight or another leaper.

mod course;
mod leaper;
mod model;
mod order;
mod plain;
mod rule;

use std::borrow::Cow;
use std::sync::OnceLock;

use pavane::{Problem, RowId, Solver};

pub use leaper::Leaper;

use crate::draw::Rgb;
use crate::draw::svg::Canvas;
use crate::draw::text::{Table, digits, write_number};
use crate::{Board, DecodeError, Encoding, Grid, Ink, Obstacle, Picture, PuzzleError, Square};
use course::Course;
use model::Model;
use plain::Plain;
use rule::OneCycle;

/// A picture of a longer tour shows only its line, since the numbers would be too small to read.
const MOST_NUMBERED: usize = 400;

/// The variants of [`Knight`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct KnightOptions {
    /// The last square is one move from the first.
    pub closed: bool,
    /// The square numbered 1.
    pub start: Option<Square>,
    /// The square with the last number.
    pub end: Option<Square>,
    /// The piece that moves.
    pub leaper: Leaper,
}

/// Tours that visit every square of a flat board once.
///
/// An open tour is a numbered board, so its direction counts. A closed tour counts once, whatever
/// its start and direction.
#[derive(Clone, Debug)]
pub struct Knight {
    course: Course,
    /// Built on demand, since only a search needs it.
    compact: OnceLock<Model>,
    obstacle: Option<Obstacle>,
}

impl Knight {
    /// The tours of a board.
    pub fn new(board: Board, options: &KnightOptions) -> Result<Self, PuzzleError> {
        let course = Course::new(board, options)?;
        Ok(Self {
            obstacle: course.obstacle(),
            compact: OnceLock::new(),
            course,
        })
    }

    fn compact(&self) -> &Model {
        self.compact.get_or_init(|| {
            let model = match self.obstacle {
                Some(_) => Model::unsolvable(),
                None => Model::new(&self.course),
            };
            model.expect("the largest board's moves are within the limits of a matrix")
        })
    }

    fn number(&self, tour: impl Iterator<Item = usize>) -> Grid {
        let Course {
            closed,
            start,
            end,
            board,
            squares,
            ..
        } = &self.course;
        // Such a tour was followed from its end.
        let backward = *closed && start.is_none() && end.is_some();
        let mut grid = Grid::empty(board);
        for (step, square) in tour.enumerate() {
            grid.cells[square] = if backward {
                squares.len() - step
            } else {
                step + 1
            } as u32;
        }
        grid
    }
}

impl Encoding for Knight {
    fn board(&self) -> &Board {
        &self.course.board
    }

    fn model(&self) -> &Problem {
        &self.compact().problem
    }

    fn forced(&self) -> &[RowId] {
        self.compact().forced.as_slice()
    }

    fn solver(&self) -> Solver<'_> {
        let mut solver = self.model().solver();
        solver
            .force(self.compact().forced)
            .rule(OneCycle::new(&self.course, &self.compact().links));
        solver
    }

    fn matrix(&self) -> Result<Cow<'_, Problem>, PuzzleError> {
        Plain(&self.course).matrix().map(Cow::Owned)
    }

    fn matrix_rows<'s>(&self, solution: &'s [RowId]) -> Result<Cow<'s, [RowId]>, PuzzleError> {
        let tour = (!solution.is_empty()).then(|| self.compact().follow(&self.course, solution));
        let rows = Plain(&self.course).rows(tour.into_iter().flatten());
        rows.map(Cow::Owned)
    }

    fn grid(&self, solution: &[RowId]) -> Grid {
        self.number(
            self.compact()
                .follow(&self.course, solution)
                .map(|(square, _)| square),
        )
    }

    fn decode(&self, rows: &[RowId]) -> Result<Grid, DecodeError> {
        Ok(self.number(Plain(&self.course).tour(rows)?.into_iter()))
    }

    fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle.clone()
    }

    fn symmetries(&self) -> Vec<Vec<RowId>> {
        self.compact().symmetries(&self.course)
    }

    fn write_text(&self, grid: &Grid, ink: Ink, out: &mut Vec<u8>) {
        let (board, last) = (self.board(), self.course.squares.len() as u32);
        let tint = |place| match grid.cells[place] {
            1 => Some(Rgb::START),
            number if number == last => Some(Rgb::END),
            _ => Some(Rgb::of_square(board.is_dark(place))),
        };
        Table {
            board,
            ink,
            width: digits(last),
        }
        .write(out, tint, |place, out| {
            write_number(grid.cells[place], out);
            digits(grid.cells[place])
        });
    }

    fn picture(&self, grid: &Grid) -> Picture {
        let mut tour = self.course.squares.clone();
        tour.sort_unstable_by_key(|&square| grid.cells[square]);
        let mut canvas = Canvas::chessboard(self.board());
        let points: String = tour
            .iter()
            .map(|&square| canvas.center(square))
            .map(|(x, y)| format!("{x},{y} "))
            .collect();
        let shape = if self.course.closed {
            "polygon"
        } else {
            "polyline"
        };
        let (numbered, line) = (tour.len() <= MOST_NUMBERED, Rgb::ACCENT);
        let width = if numbered { 2 } else { 5 };
        canvas.element(format_args!(
            r#"<{shape} points="{points}" fill="none" stroke="{line}" stroke-width="{width}"/>"#
        ));
        for (number, &square) in (1..).zip(&tour) {
            let fill = match number {
                1 => Rgb::START,
                _ if number == tour.len() => Rgb::END,
                _ if numbered => Rgb::PAPER,
                _ => continue,
            };
            let (x, y) = canvas.center(square);
            canvas.element(format_args!(
                r#"<circle cx="{x}" cy="{y}" r="10" fill="{fill}" stroke="{line}"/>"#
            ));
            if numbered {
                canvas.label(square, &number.to_string(), 10, Rgb::INK);
            }
        }
        canvas.finish()
    }
}
