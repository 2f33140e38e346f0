//! The plain matrix of a tour: a row for each move, in each direction, at each step.
//!
//! A row covers its step, leaves one square and enters another. It colors the positions before
//! and after the step with those squares, which chains the steps together.

use pavane::{BuildError, ColorId, ColumnId, ColumnKind, Draft, Entry, Problem, RowId};

use super::course::Course;
use crate::{DecodeError, Limit, PuzzleError};

/// The entries of a row that is neither the first step nor the last.
const ROW_LENGTH: usize = 5;

/// Numbers the rows by arithmetic, so that they can be written and read without the matrix.
pub(super) struct Plain<'c>(pub(super) &'c Course);

/// What a row says.
#[derive(Clone, Copy)]
struct Leap {
    step: usize,
    /// Its place among the course's moves.
    index: usize,
    from: usize,
    to: usize,
}

impl Plain<'_> {
    fn rows_per_step(&self) -> usize {
        2 * self.0.moves().len()
    }

    fn row_count(&self) -> usize {
        self.0.steps().saturating_mul(self.rows_per_step())
    }

    /// The rows of a tour that is given as each square with the move that leaves it.
    pub(super) fn rows(
        &self,
        tour: impl Iterator<Item = (usize, usize)>,
    ) -> Result<Vec<RowId>, PuzzleError> {
        Limit::TourRows.check(self.row_count())?;
        let row = |(step, (from, index)): (usize, (usize, usize))| {
            let backward = usize::from(self.0.moves()[index][0] != from);
            RowId::new((step * self.rows_per_step() + 2 * index + backward) as u32)
        };
        Ok(tour.take(self.0.steps()).enumerate().map(row).collect())
    }

    fn leap(&self, row: usize) -> Option<Leap> {
        let step = row.checked_div(self.rows_per_step())?;
        let (index, backward) = (row % self.rows_per_step() / 2, row % 2);
        let ends = self.0.moves()[index];
        Some(Leap {
            step,
            index,
            from: ends[backward],
            to: ends[1 - backward],
        })
    }

    fn starts(&self, Leap { step, from, .. }: Leap) -> bool {
        match self.0.closed {
            _ if step > 0 => false,
            true => from == self.0.anchor(),
            false => self.0.may_be_ends(from)[0],
        }
    }

    fn finishes(&self, Leap { step, from, to, .. }: Leap) -> bool {
        let is_way_home = self.0.homecoming().is_none_or(|square| square == from);
        match self.0.closed {
            _ if step + 1 != self.0.steps() => false,
            true => step > 1 && to == self.0.anchor() && is_way_home,
            false => self.0.may_be_ends(to)[1],
        }
    }

    /// Whether a tour counts in one direction only: that whose last move has the greater index.
    fn is_undirected(&self) -> bool {
        self.0.closed && self.0.homecoming().is_none()
    }

    /// The squares that the rows visit in turn, if they are a solution.
    pub(super) fn tour(&self, rows: &[RowId]) -> Result<Vec<usize>, DecodeError> {
        let (found, expected) = (rows.len(), self.0.steps());
        if found != expected {
            return Err(DecodeError::MoveCount { found, expected });
        }
        let mut rows = rows.to_vec();
        rows.sort_unstable();
        let Some(&row) = rows.first() else {
            return Ok(self.0.squares.clone());
        };
        let first = self.leap(row.index()).filter(|&leap| self.starts(leap));
        let first = first.ok_or(DecodeError::BrokenTour(row))?;

        let mut tour = vec![first.from];
        let mut visited = vec![false; self.0.board.places()];
        visited[first.from] = true;
        for (step, &row) in rows.iter().enumerate() {
            let continues = |&leap: &Leap| {
                let is_allowed = if step + 1 < expected {
                    !visited[leap.to]
                } else if self.0.closed {
                    self.finishes(leap) && (!self.is_undirected() || leap.index > first.index)
                } else {
                    self.finishes(leap) && !visited[leap.to]
                };
                is_allowed && (leap.step, leap.from) == (step, tour[step])
            };
            let leap = self.leap(row.index()).filter(continues);
            let Leap { to, .. } = leap.ok_or(DecodeError::BrokenTour(row))?;
            visited[to] = true;
            tour.push(to);
        }
        tour.truncate(self.0.squares.len());
        Ok(tour)
    }

    pub(super) fn matrix(&self) -> Result<Problem, PuzzleError> {
        Limit::Entries.check(self.row_count().saturating_mul(ROW_LENGTH))?;
        let mut draft = Draft::new();
        if self.0.steps() > 0 {
            let columns = Columns::declare(self, &mut draft)?;
            for leap in (0..self.row_count()).filter_map(|row| self.leap(row)) {
                draft.row(columns.entries(self, leap))?;
            }
        }
        Ok(draft.build())
    }
}

struct Columns {
    start: ColumnId,
    end: ColumnId,
    steps: Vec<ColumnId>,
    positions: Vec<ColumnId>,
    /// For each place: leaving it, entering it, and its color.
    squares: Vec<(ColumnId, ColumnId, ColorId)>,
    /// If direction does not count, a column for each move at the anchor. The first step takes
    /// those up to its own, and the last step needs its own.
    turns: Vec<(usize, ColumnId)>,
}

impl Columns {
    fn declare(plain: &Plain, draft: &mut Draft) -> Result<Self, BuildError> {
        let (course, once, secondary) = (plain.0, ColumnKind::ONCE, ColumnKind::Secondary);
        let start = draft.named_column("start", once)?;
        let end = draft.named_column("end", once)?;
        let step = |step| draft.named_column(&format!("#{step}"), once);
        let steps = (1..=course.steps()).map(step).collect::<Result<_, _>>()?;
        let mut squares = vec![(start, end, ColorId::new(0)); course.board.places()];
        for &square in &course.squares {
            let name = course.board.name(square);
            let leave = draft.named_column(&format!("{name}>"), once)?;
            let enter = draft.named_column(&format!(">{name}"), once)?;
            squares[square] = (leave, enter, draft.color(&name));
        }
        let (mut positions, mut turns) = (Vec::new(), Vec::new());
        for position in 1..=course.squares.len() {
            positions.push(draft.named_column(&format!("@{position}"), secondary)?);
        }
        let anchor = plain.is_undirected().then(|| course.anchor());
        for (index, ends) in course.moves().iter().enumerate() {
            if anchor.is_some_and(|anchor| ends.contains(&anchor)) {
                let name = format!("turn{}", turns.len() + 1);
                turns.push((index, draft.named_column(&name, secondary)?));
            }
        }
        Ok(Self {
            start,
            end,
            steps,
            positions,
            squares,
            turns,
        })
    }

    fn entries(&self, plain: &Plain, leap: Leap) -> impl Iterator<Item = Entry> {
        let (leave_from, enter_from, from) = self.squares[leap.from];
        let (leave_to, enter_to, to) = self.squares[leap.to];
        let is_open = !plain.0.closed;
        let mut columns = vec![self.steps[leap.step], leave_from, enter_to];
        if plain.starts(leap) {
            let turns = self.turns.iter().filter(|turn| turn.0 <= leap.index);
            columns.extend(turns.map(|turn| turn.1).chain([self.start]));
            columns.extend(is_open.then_some(enter_from));
        }
        if plain.finishes(leap) {
            let turns = self.turns.iter().filter(|turn| turn.0 == leap.index);
            columns.extend(turns.map(|turn| turn.1).chain([self.end]));
            columns.extend(is_open.then_some(leave_to));
        }
        let before = self.positions[leap.step];
        let after = self.positions[(leap.step + 1) % self.positions.len()];
        let colored = [(before, from), (after, to)].map(Entry::from);
        columns.into_iter().map(Entry::from).chain(colored)
    }
}
