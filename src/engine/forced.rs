//! Takes the rows that every solution has, before an engine is built.
//!
//! Nothing here is ever undone, so it needs a fraction of the memory of links. What is left of a
//! large matrix may then fit in bits.

use std::cell::LazyCell;

use super::matrix::Span;
use super::{Matrix, Residual};
use crate::RowId;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Live,
    Taken,
    Gone,
}

/// The live rows of a column, as their number and their exclusive or. That names a last row with
/// no list to read, and so no wait for memory.
#[derive(Clone, Copy)]
struct Digest {
    size: u32,
    sum: Span,
}

/// The size of a column that a taken row has settled.
const CLOSED: u32 = u32::MAX;

/// The forced rows, ascending, and what they leave. Nothing, if there are bounds.
pub(crate) fn take_forced(matrix: &Matrix) -> Option<(Vec<RowId>, Residual)> {
    let mut digests = matrix.is_exact().then(|| digest(matrix))?;
    let primaries = 0..matrix.quotas().len() as u32;
    let mut tight = Vec::from_iter(primaries.filter(|&column| digests[column as usize].size == 1));
    let rows_of = LazyCell::new(|| matrix.rows_by_column());
    let (mut fates, mut rivals) = (vec![Fate::Live; matrix.row_count()], Vec::new());
    while let Some(column) = tight.pop() {
        let Digest {
            size: 1,
            sum: taken,
        } = digests[column as usize]
        else {
            continue;
        };
        fates[taken.row.index()] = Fate::Taken;
        for cell in matrix.cells_at(taken) {
            let digest = &mut digests[cell.column as usize];
            match std::mem::replace(&mut digest.size, CLOSED) {
                1 | CLOSED => {}
                2 => rivals.push(xor(digest.sum, taken)),
                _ => {
                    let live = rows_of
                        .get(cell.column)
                        .iter()
                        .filter(|row| fates[row.index()] == Fate::Live);
                    rivals.extend(live.map(|&row| matrix.span(row)));
                }
            }
            for rival in rivals.drain(..) {
                let cells = matrix.cells_at(rival);
                if cell.shade != 0 && cells.binary_search(cell).is_ok() {
                    continue;
                }
                fates[rival.row.index()] = Fate::Gone;
                for other in cells {
                    let digest = &mut digests[other.column as usize];
                    digest.size -= u32::from(digest.size != CLOSED);
                    digest.sum = xor(digest.sum, rival);
                    if digest.size == 1 && matrix.is_primary(other.column) {
                        tight.push(other.column);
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
    let sum = Span {
        row: RowId::new(0),
        start: 0,
        end: 0,
    };
    let mut digests = vec![Digest { size: 0, sum }; matrix.column_count()];
    for span in matrix.usable_rows().map(|row| matrix.span(row)) {
        for cell in matrix.cells_at(span) {
            let digest = &mut digests[cell.column as usize];
            (digest.size, digest.sum) = (digest.size + 1, xor(digest.sum, span));
        }
    }
    digests
}

fn xor(left: Span, right: Span) -> Span {
    Span {
        row: RowId::new(left.row.get() ^ right.row.get()),
        start: left.start ^ right.start,
        end: left.end ^ right.end,
    }
}
