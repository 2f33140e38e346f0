//! A problem as the engines read it: no names, no unused columns, primary columns first.

use foldhash::HashMap;

use super::{Quota, Residual};
use crate::{ColumnId, ColumnKind, Problem, RowId};

/// One entry of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub column: u32,
    /// A number from 1 for each pair of column and color, or 0 for no color.
    pub shade: u32,
}

/// Rows keep their ids. A row that can never be chosen is empty, and any other starts with a
/// primary column.
#[derive(Debug)]
pub(crate) struct Matrix {
    /// The bounds of the primary columns.
    quotas: Vec<Quota>,
    is_exact: bool,
    column_count: usize,
    shade_count: usize,
    starts: Vec<u32>,
    cells: Vec<Cell>,
}

impl Matrix {
    pub fn new(problem: &Problem) -> Self {
        let mut matrix = Self::empty();
        let used = UsedColumns::new(problem);
        let mut numbers = vec![0; used.len()];
        let mut secondaries = Vec::new();
        // No column can get more rows than there are, so greater bounds all mean the same.
        let beyond = problem.row_count() as u32 + 1;
        for (place, column) in used.iter().enumerate() {
            match problem.kind(column) {
                ColumnKind::Primary(bounds) => {
                    let room = bounds.max.unwrap_or(u32::MAX).min(beyond);
                    numbers[place] = matrix.add_primary(bounds.min.min(beyond), room);
                }
                ColumnKind::Secondary => secondaries.push(place),
            }
        }
        if matrix.quotas.iter().filter(|quota| quota.need > 0).count()
            < problem.required_column_count()
        {
            // One column stands for all those that need a row and are in none.
            matrix.add_primary(1, 1);
        }
        for place in secondaries {
            numbers[place] = matrix.add_secondary();
        }

        // Most problems are in this order already, and a large table is slow to read at random.
        let is_in_order = numbers.iter().copied().eq(0..used.len() as u32);

        let mut shades = HashMap::default();
        matrix.starts.reserve(problem.row_count());
        matrix.cells.reserve(problem.entry_count());
        for row in problem.rows() {
            matrix.add_row(row.entries().map(|entry| {
                let place = used.place(entry.column);
                let column = if is_in_order {
                    place as u32
                } else {
                    numbers[place]
                };
                let next = shades.len() as u32 + 1;
                let shade = entry
                    .color
                    .map_or(0, |color| *shades.entry((column, color)).or_insert(next));
                Cell { column, shade }
            }));
        }
        matrix.shade_count = shades.len();
        matrix
    }

    /// The subproblem as a matrix of its own, whose row `i` is `residual.rows[i]`.
    pub fn extract(&self, residual: &Residual) -> Self {
        let mut matrix = Self::empty();
        let mut columns = HashMap::default();
        let mut shades = HashMap::default();
        for quota in &residual.quotas {
            columns.insert(quota.column, matrix.add_primary(quota.need, quota.room));
        }
        // A primary column without a quota still makes its rows eligible.
        let all_cells = || residual.rows.iter().flat_map(|&row| self.cells(row));
        for cell in all_cells().filter(|cell| self.is_primary(cell.column)) {
            let room = if self.is_exclusive(cell.column) {
                1
            } else {
                residual.rows.len() as u32 + 1
            };
            columns
                .entry(cell.column)
                .or_insert_with(|| matrix.add_primary(0, room));
        }
        for cell in all_cells() {
            columns
                .entry(cell.column)
                .or_insert_with(|| matrix.add_secondary());
        }
        for &row in &residual.rows {
            matrix.add_row(self.cells(row).iter().map(|cell| {
                let next = shades.len() as u32 + 1;
                let shade = if cell.shade == 0 {
                    0
                } else {
                    *shades.entry(cell.shade).or_insert(next)
                };
                Cell {
                    column: columns[&cell.column],
                    shade,
                }
            }));
        }
        matrix.shade_count = shades.len();
        matrix
    }

    /// The same matrix with only `rows`, which ascend. The others keep their ids, and are empty.
    pub fn keeping(&self, rows: &[RowId]) -> Self {
        let mut matrix = Self {
            quotas: self.quotas.clone(),
            starts: Vec::with_capacity(self.starts.len()),
            cells: Vec::new(),
            ..*self
        };
        for &row in rows {
            matrix
                .starts
                .resize(row.index() + 1, matrix.cells.len() as u32);
            matrix.cells.extend_from_slice(self.cells(row));
        }
        matrix
            .starts
            .resize(self.starts.len(), matrix.cells.len() as u32);
        matrix
    }

    fn empty() -> Self {
        Self {
            quotas: Vec::new(),
            is_exact: true,
            column_count: 0,
            shade_count: 0,
            starts: vec![0],
            cells: Vec::new(),
        }
    }

    fn add_primary(&mut self, need: u32, room: u32) -> u32 {
        debug_assert_eq!(self.quotas.len(), self.column_count);
        let column = self.add_secondary();
        self.is_exact &= need == 1 && room == 1;
        self.quotas.push(Quota { column, need, room });
        column
    }

    fn add_secondary(&mut self) -> u32 {
        self.column_count += 1;
        self.column_count as u32 - 1
    }

    fn add_row(&mut self, cells: impl Iterator<Item = Cell>) {
        let start = self.cells.len();
        self.cells.extend(cells);
        let row = &mut self.cells[start..];
        row.sort_unstable_by_key(|cell| cell.column);
        let is_full = |quota: &Quota| quota.room == 0;
        let mut quotas = row
            .iter()
            .map_while(|cell| self.quotas.get(cell.column as usize))
            .peekable();
        if quotas.peek().is_none() || !self.is_exact && quotas.any(is_full) {
            self.cells.truncate(start);
        }
        self.starts.push(self.cells.len() as u32);
    }

    pub fn row_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn column_count(&self) -> usize {
        self.column_count
    }

    pub fn shade_count(&self) -> usize {
        self.shade_count
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// About how many cells so many rows have.
    pub fn cells_in(&self, rows: usize) -> usize {
        rows * self.cell_count() / self.row_count().max(1)
    }

    /// The cells of `row`, by ascending column.
    #[inline]
    pub fn cells(&self, row: RowId) -> &[Cell] {
        self.cells_at(self.span(row))
    }

    /// Where the cells of `row` start and end.
    #[inline]
    pub(super) fn span(&self, row: RowId) -> [u32; 2] {
        [self.starts[row.index()], self.starts[row.index() + 1]]
    }

    #[inline]
    pub(super) fn cells_at(&self, [start, end]: [u32; 2]) -> &[Cell] {
        &self.cells[start as usize..end as usize]
    }

    /// The rows that are not empty, ascending.
    #[inline]
    pub fn usable_rows(&self) -> impl DoubleEndedIterator<Item = RowId> {
        let ids = (0..self.row_count() as u32).map(RowId::new);
        ids.filter(|&row| !self.cells(row).is_empty())
    }

    pub fn quotas(&self) -> &[Quota] {
        &self.quotas
    }

    /// Whether every primary column takes exactly one row.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub fn is_primary(&self, column: u32) -> bool {
        (column as usize) < self.quotas.len()
    }

    /// Whether two rows in `column` exclude each other unless they agree on a color.
    #[inline]
    pub fn is_exclusive(&self, column: u32) -> bool {
        self.quotas
            .get(column as usize)
            .is_none_or(|quota| quota.room == 1)
    }
}

/// The columns worth numbering: all of them, unless most are declared and never used.
enum UsedColumns {
    All(usize),
    Some(Vec<ColumnId>),
}

impl UsedColumns {
    fn new(problem: &Problem) -> Self {
        if problem.column_count() <= problem.entry_count() {
            return Self::All(problem.column_count());
        }
        let entries = problem.rows().flat_map(|row| row.entries());
        let mut columns: Vec<_> = entries.map(|entry| entry.column).collect();
        columns.sort_unstable();
        columns.dedup();
        Self::Some(columns)
    }

    fn len(&self) -> usize {
        match self {
            Self::All(count) => *count,
            Self::Some(columns) => columns.len(),
        }
    }

    fn iter(&self) -> impl Iterator<Item = ColumnId> {
        (0..self.len()).map(move |place| match self {
            Self::All(_) => ColumnId::new(place as u32),
            Self::Some(columns) => columns[place],
        })
    }

    fn place(&self, column: ColumnId) -> usize {
        match self {
            Self::All(_) => column.index(),
            Self::Some(columns) => columns.partition_point(|&other| other < column),
        }
    }
}
