//! Takes the rows that every solution has, before an engine is built.
//!
//! Nothing here is ever undone, so it needs a fraction of the memory of links. What is left of a
//! large matrix may then fit in bits. In a long chain each row waits for memory that the one before
//! points to, so the layout is chosen for the fewest such waits.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::ops::BitXorAssign;

use super::matrix::Cell;
use super::{Matrix, Residual};
use crate::RowId;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Live,
    Taken,
    Gone,
}

/// A row, with its first and last columns if it has no others and no color, or else where its
/// cells are.
#[derive(Clone, Copy, Default)]
struct Gist {
    row: u32,
    words: [u32; 2],
}

/// Marks the first word of a gist that holds columns. The limits keep both kinds below it.
const PAIR: u32 = 1 << 31;

/// The live rows of a column, as their number and their exclusive or. That names a last row with
/// no list to read.
#[derive(Clone, Copy, Default)]
struct Digest {
    size: u32,
    sum: Gist,
}

/// The size of a column that a taken row has settled.
const CLOSED: u32 = u32::MAX;

/// The forced rows, ascending, and what they leave. Nothing, if there are bounds.
pub(crate) fn take_forced(matrix: &Matrix) -> Option<(Vec<RowId>, Residual)> {
    let mut digests = matrix.is_exact().then(|| digest(matrix))?;
    let primaries = 0..matrix.quotas().len() as u32;
    // In a queue, neighbours come from different chains, so their waits overlap.
    let mut tight =
        VecDeque::from_iter(primaries.filter(|&column| digests[column as usize].size == 1));
    let rows_of = LazyCell::new(|| matrix.rows_by_column());
    let (mut fates, mut rivals) = (vec![Fate::Live; matrix.row_count()], Vec::new());
    let [own_pair, rival_pair] = &mut [[Cell::default(); 2]; 2];
    while let Some(column) = tight.pop_front() {
        let Digest {
            size: 1,
            sum: taken,
        } = digests[column as usize]
        else {
            continue;
        };
        fates[taken.row as usize] = Fate::Taken;
        for cell in taken.cells(matrix, own_pair) {
            let digest = &mut digests[cell.column as usize];
            match std::mem::replace(&mut digest.size, CLOSED) {
                1 | CLOSED => {}
                2 => {
                    digest.sum ^= taken;
                    rivals.push(digest.sum);
                }
                _ => {
                    let live = rows_of
                        .get(cell.column)
                        .iter()
                        .filter(|row| fates[row.index()] == Fate::Live);
                    rivals.extend(live.map(|&row| Gist::of(matrix, row)));
                }
            }
            for rival in rivals.drain(..) {
                let cells = rival.cells(matrix, rival_pair);
                if cell.shade != 0 && cells.binary_search(cell).is_ok() {
                    continue;
                }
                fates[rival.row as usize] = Fate::Gone;
                for other in cells {
                    let digest = &mut digests[other.column as usize];
                    digest.size -= u32::from(digest.size != CLOSED);
                    digest.sum ^= rival;
                    if digest.size == 1 && matrix.is_primary(other.column) {
                        tight.push_back(other.column);
                    }
                }
            }
        }
    }
    let rows = |fate| {
        matrix
            .usable_rows()
            .filter(|row| fates[row.index()] == fate)
            .collect()
    };
    let quotas = matrix.quotas().iter().copied();
    let residual = Residual {
        rows: rows(Fate::Live),
        quotas: quotas
            .filter(|quota| digests[quota.column as usize].size != CLOSED)
            .collect(),
    };
    Some((rows(Fate::Taken), residual))
}

fn digest(matrix: &Matrix) -> Vec<Digest> {
    let mut digests = vec![Digest::default(); matrix.column_count()];
    for row in matrix.usable_rows() {
        let gist = Gist::of(matrix, row);
        for cell in matrix.cells(row) {
            let digest = &mut digests[cell.column as usize];
            digest.size += 1;
            digest.sum ^= gist;
        }
    }
    digests
}

impl Gist {
    #[inline]
    fn of(matrix: &Matrix, row: RowId) -> Self {
        let words = match matrix.cells(row) {
            // The first cell of a row is primary, and so has no color.
            [first @ last] | [first, last] if last.shade == 0 => [PAIR | first.column, last.column],
            _ => matrix.span(row),
        };
        let row = row.get();
        Self { row, words }
    }

    #[inline]
    fn cells<'a>(self, matrix: &'a Matrix, pair: &'a mut [Cell; 2]) -> &'a [Cell] {
        match self.words {
            [first, last] if first >= PAIR => {
                *pair = [first - PAIR, last].map(|column| Cell { column, shade: 0 });
                &pair[..1 + usize::from(first - PAIR != last)]
            }
            span => matrix.cells_at(span),
        }
    }
}

impl BitXorAssign for Gist {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.row ^= other.row;
        self.words = [0, 1].map(|place| self.words[place] ^ other.words[place]);
    }
}
