//! A subproblem as lists that say which planes to combine.
//!
//! A *member* of a column is a row that gives it no color, or a shade, which stands for all the
//! rows that give it one color. A solution has at most one member of each column.

use super::abacus::{self, MOST_COUNT};
use super::lists::Lists;
use super::planes::KNOWN_DEGREE;
use crate::engine::{Matrix, Residual};

/// The bounds of a column that has room for several rows.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub need: usize,
    /// Nothing, if it cannot be overfilled.
    pub room: Option<usize>,
}

impl Range {
    /// How far its sure rows must be counted.
    #[inline(always)]
    pub fn most_sure(self) -> usize {
        self.room.map_or(self.need, |room| room + 1)
    }

    /// How far its live rows must be counted, to tell so many degrees apart.
    #[inline(always)]
    pub fn most_live(self, degrees: usize) -> usize {
        self.need + degrees - 1
    }
}

#[derive(Default)]
pub(super) struct Net {
    /// The rows of each column that takes exactly one.
    pub quotas: Lists,
    /// The rows of each column that needs some and has room for several.
    pub floors: Lists,
    /// The rows of each column that needs none and has room for several, but not for all.
    pub ceilings: Lists,
    /// The bounds of the floors, and then of the ceilings.
    pub ranges: Vec<Range>,
    /// Whether some row may be in no quota, so that being live does not tell if it is taken.
    pub is_loose: bool,
    /// The members of each other column that has several. Shades are numbered after the rows.
    pub others: Lists,
    /// The rows of each shade.
    pub shades: Lists,
    /// The quotas and floors of each row, numbered in that order.
    pub quotas_of: Lists,
    /// The quotas, other columns, floors, ceilings and shades of each row, numbered in that order.
    pub bars_of: Lists,
    /// The column of each shade, among the others.
    pub shade_columns: Vec<u32>,
    /// The column, shade and row of every cell.
    cells: Vec<(u32, u32, u32)>,
    /// The need and room of each column of the matrix that has a quota.
    bounds: Vec<Option<(u32, u32)>>,
}

impl Net {
    /// Fails if a bound is too large to count to.
    pub fn build(&mut self, matrix: &Matrix, residual: &Residual) -> Option<()> {
        self.cells.clear();
        for (place, &row) in (0..).zip(&residual.rows) {
            let cells = matrix.cells(row).iter();
            self.cells
                .extend(cells.map(|cell| (cell.column, cell.shade, place)));
        }
        self.cells.sort_unstable();
        self.bounds.resize(matrix.column_count(), None);
        for quota in &residual.quotas {
            self.bounds[quota.column as usize] = Some((quota.need, quota.room));
        }
        self.list_columns(matrix, residual.rows.len());
        for quota in &residual.quotas {
            self.bounds[quota.column as usize] = None;
        }
        let is_countable = |range: &Range| range.most_sure().max(range.need + 1) <= MOST_COUNT;
        self.ranges.iter().all(is_countable).then_some(())?;

        let Self {
            quotas,
            others,
            floors,
            ceilings,
            shades,
            quotas_of,
            bars_of,
            ..
        } = self;
        let rows = residual.rows.len();
        quotas_of.invert(&[quotas, floors], rows);
        bars_of.invert(&[quotas, others, floors, ceilings, shades], rows);
        self.is_loose = !matrix.is_exact();
        Some(())
    }

    fn list_columns(&mut self, matrix: &Matrix, rows: usize) {
        let Self {
            quotas,
            others,
            floors,
            ceilings,
            shades,
            ranges,
            shade_columns,
            ..
        } = self;
        for lists in [&mut *quotas, others, floors, ceilings, shades] {
            lists.clear();
        }
        ranges.clear();
        shade_columns.clear();
        let mut columns = Vec::from_iter(self.cells.chunk_by(|left, right| left.0 == right.0));
        // Loops of one length in a row are easy to predict.
        columns.sort_by_key(|cells| cells.len());
        for cells in columns {
            let (column, own_rows) = (cells[0].0, cells.iter().map(|cell| cell.2));
            let members = cells.chunk_by(|left, right| left.1 == right.1 && left.1 != 0);
            let idle = (
                0,
                if matrix.is_exclusive(column) {
                    1
                } else {
                    u32::MAX
                },
            );
            match self.bounds[column as usize].unwrap_or(idle) {
                (1, 1) => quotas.push(own_rows),
                (0, 1) if members.clone().nth(1).is_none() => {}
                (0, 1) => {
                    let column = others.len() as u32;
                    others.push(members.map(|member| match member {
                        [(.., row)] => *row,
                        _ => {
                            shades.push(member.iter().map(|cell| cell.2));
                            shade_columns.push(column);
                            (rows + shades.len() - 1) as u32
                        }
                    }));
                }
                (0, room) if room as usize >= cells.len() => {}
                (need, room) => {
                    let room = Some(room as usize).filter(|&room| room < cells.len());
                    let need = need as usize;
                    ranges.push(Range { need, room });
                    if need > 0 {
                        &mut *floors
                    } else {
                        &mut *ceilings
                    }
                    .push(own_rows);
                }
            }
        }
        // The sort is stable, so each range stays in step with its floor or ceiling.
        ranges.sort_by_key(|range| range.need == 0);
    }

    /// The floors, and then the ceilings.
    fn bounded(&self) -> impl Iterator<Item = (&[u32], Range)> {
        let lists = self.floors.iter().chain(self.ceilings.iter());
        lists.zip(self.ranges.iter().copied())
    }

    /// Modelled cycles for one round.
    pub fn round_work(&self) -> u64 {
        let cells = self.quotas_of.item_count() + self.bars_of.item_count();
        let quotas = self.quotas.len() + self.floors.len();
        let columns = 16 * quotas + 8 * self.others.len() + 12 * self.shades.len();
        let counting = self.bounded().map(|(rows, range)| {
            let live = [2, KNOWN_DEGREE].map(|degrees| range.most_live(degrees));
            let live = live.iter().filter(|_| range.need > 0);
            let counts = live.copied().chain([range.most_sure(); 2]);
            counts
                .map(|most| abacus::work(rows.len(), most) - rows.len())
                .sum::<usize>()
        });
        let row_work = if self.is_loose { 36 } else { 22 };
        (500 + 4 * cells + row_work * self.rows() + columns + counting.sum::<usize>()) as u64
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn rows(&self) -> usize {
        self.quotas_of.len()
    }
}
