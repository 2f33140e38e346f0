//! The compact model of a tour: a row for each move, and two moves at each square.
//!
//! An open tour has two more vertices, `start` and `end`, each with one link to a square. They
//! count as joined to each other, so that every tour is one cycle.

use std::collections::HashMap;

use pavane::{Bounds, ColumnId, ColumnKind, Draft, Problem, RowId};

use super::course::Course;
use crate::PuzzleError;
use crate::obstacle::unsolvable_model;

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) problem: Problem,
    /// The vertices that each row joins: the course's moves, then the links to `start` and `end`.
    pub(super) links: Vec<[usize; 2]>,
    /// The move that closes a tour whose start and end are both given.
    pub(super) forced: Option<RowId>,
}

impl Course {
    /// The vertices `start` and `end`, which follow the board's places.
    pub(super) fn terminals(&self) -> [usize; 2] {
        [self.board.places(), self.board.places() + 1]
    }
}

impl Model {
    pub(super) fn unsolvable() -> Result<Self, PuzzleError> {
        Ok(Self {
            problem: unsolvable_model()?,
            links: Vec::new(),
            forced: None,
        })
    }

    pub(super) fn new(course: &Course) -> Result<Self, PuzzleError> {
        let mut draft = Draft::new();
        let mut columns = vec![ColumnId::new(0); course.board.places() + 2];
        let twice = ColumnKind::Primary(Bounds {
            min: 2,
            max: Some(2),
        });
        for &square in &course.squares {
            columns[square] = draft.named_column(&course.board.name(square), twice)?;
        }
        let mut links = course.moves().to_vec();
        // These two follow from the others. Stating them saves the search from learning them the hard way.
        let (mut end_colors, mut crossing) = (None, None);
        if !course.closed {
            let mut once = |name| draft.named_column(name, ColumnKind::ONCE);
            let [start, end] = course.terminals();
            (columns[start], columns[end]) = (once("start")?, once("end")?);
            if course.is_balanced() {
                end_colors = Some([once("even end")?, once("odd end")?]);
            }
            if course.has_four_lines() {
                crossing = Some(once("crossing")?);
            }
            for &square in &course.squares {
                let terminals = [start, end].into_iter().zip(course.may_be_ends(square));
                links.extend(
                    terminals
                        .filter_map(|(terminal, allowed)| allowed.then_some([square, terminal])),
                );
            }
        }
        for (row, &[from, to]) in links.iter().enumerate() {
            let implied = match row < course.moves().len() {
                true => crossing.filter(|_| course.is_inner(from) && course.is_inner(to)),
                false => end_colors.map(|colors| colors[course.color(from)]),
            };
            draft.row([columns[from], columns[to]].into_iter().chain(implied))?;
        }
        let closing = course
            .homecoming()
            .filter(|_| course.closed)
            .map(|end| sorted([end, course.anchor()]));
        let forced =
            closing.and_then(|closing| links.iter().position(|&link| sorted(link) == closing));
        Ok(Self {
            problem: draft.build(),
            links,
            forced: forced.map(|row| RowId::new(row as u32)),
        })
    }

    /// Follows a solution from its first square. Each item is a square and the row that leaves it.
    pub(super) fn follow(
        &self,
        course: &Course,
        solution: &[RowId],
    ) -> impl Iterator<Item = (usize, usize)> {
        // With the XOR of a vertex's two rows, the row that arrives gives the row that leaves.
        let mut both = vec![0; course.board.places() + 2];
        for row in solution {
            for vertex in self.links[row.index()] {
                both[vertex] ^= row.get();
            }
        }
        let (mut square, mut row) = if course.closed {
            let anchor = course.anchor();
            let last = self.forced.or_else(|| {
                solution
                    .iter()
                    .copied()
                    .filter(|row| self.links[row.index()].contains(&anchor))
                    .max()
            });
            (anchor, last.map_or(0, RowId::index))
        } else {
            let row = both[course.terminals()[0]] as usize;
            (self.links[row][0], row)
        };
        (0..course.squares.len()).map(move |_| {
            row ^= both[square] as usize;
            let [a, b] = self.links[row];
            let next = a ^ b ^ square;
            (std::mem::replace(&mut square, next), row)
        })
    }

    pub(super) fn symmetries(&self, course: &Course) -> Vec<Vec<RowId>> {
        let rows: HashMap<_, _> = self
            .links
            .iter()
            .map(|&link| sorted(link))
            .zip((0..).map(RowId::new))
            .collect();
        let permutations = course.board.symmetries().filter_map(|symmetry| {
            let image = |vertex: usize| symmetry.image.get(vertex).copied().unwrap_or(vertex);
            let keeps_ends = course
                .start
                .iter()
                .chain(&course.end)
                .all(|&square| image(square) == square);
            let permutation = self
                .links
                .iter()
                .map(|link| rows.get(&sorted(link.map(image))).copied());
            keeps_ends.then(|| permutation.collect())?
        });
        permutations.collect()
    }
}

pub(super) fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}
