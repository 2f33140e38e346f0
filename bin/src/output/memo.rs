//! Remembers the text of each row, since a stream of solutions prints the same rows over and over.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use pavane::{Problem, RowId};

/// A copy of this fixed size is one instruction, where one of any size is a call.
const BLOCK: usize = 16;

/// Serves one matrix and one way of writing its rows.
#[derive(Default)]
pub struct Memo {
    rows_written: AtomicUsize,
    table: OnceLock<Table>,
}

struct Table {
    /// Every row's text, and then a spare block.
    text: Vec<u8>,
    starts: Vec<usize>,
}

impl Memo {
    /// Appends what `write` does for each of the rows.
    pub fn append(
        &self,
        matrix: &Problem,
        rows: &[RowId],
        out: &mut Vec<u8>,
        write: impl Fn(RowId, &mut Vec<u8>),
    ) {
        // The table is made only once as much work has been done without it.
        let is_worthwhile =
            || self.rows_written.fetch_add(rows.len(), Ordering::Relaxed) > matrix.row_count();
        if self.table.get().is_none() && !is_worthwhile() {
            return rows.iter().for_each(|&row| write(row, out));
        }
        let Table { text, starts } = self.table.get_or_init(|| Table::new(matrix, write));
        for row in rows {
            let (start, end) = (starts[row.index()], starts[row.index() + 1]);
            if end - start <= BLOCK {
                let length = out.len() + (end - start);
                out.extend_from_slice(&text[start..start + BLOCK]);
                out.truncate(length);
            } else {
                out.extend_from_slice(&text[start..end]);
            }
        }
    }
}

impl Table {
    fn new(matrix: &Problem, write: impl Fn(RowId, &mut Vec<u8>)) -> Self {
        let (mut text, mut starts) = (Vec::new(), vec![0]);
        for row in matrix.rows() {
            write(row.id(), &mut text);
            starts.push(text.len());
        }
        text.extend([0; BLOCK]);
        Self { text, starts }
    }
}
