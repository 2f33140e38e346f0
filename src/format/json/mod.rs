//! Pavane's JSON. Rows stream from the parser into a [`Draft`](crate::Draft), with no tree between.

mod backlog;
mod columns;
mod dense;
mod document;
mod embed;
mod lookup;
mod rows;
mod syntax;
mod write;

use backlog::{Backlog, Batch};
use dense::Matrix;
use lookup::Lookup;
use rows::Rows;
use syntax::{Any, Source};
pub(super) use write::write;

use crate::{Problem, ReadError};

pub(super) fn read(text: &str) -> Result<Problem, ReadError> {
    if text.trim_ascii_start().starts_with('[') {
        read_bare_array(Source(text))
    } else {
        document::read(Source(text))
    }
}

/// Tries both readings. Whichever is wrong nearly always fails in the first row.
fn read_bare_array(source: Source) -> Result<Problem, ReadError> {
    let dense = source.parse(source.0, Any(Matrix::default()));
    let rows = |batch| Rows(Backlog::new(Lookup::new(source), batch));
    let listed = Batch::read(|batch| source.parse(source.0, Any(rows(batch))));
    let place = |error: &ReadError| (error.line(), error.column());
    match (dense, listed) {
        (Ok(dense), Ok(_)) if dense.column_count() > 0 => {
            let cause = r#"this array could be a 0/1 matrix or a list of rows; write {"matrix": [...]} or {"rows": [...]}"#;
            Err(source.error(source.0.trim_ascii_start(), cause))
        }
        (Ok(dense), _) => Ok(dense),
        (_, Ok(listed)) => Ok(listed.problem),
        (Err(dense), Err(listed)) if place(&dense) > place(&listed) => {
            Err(dense.with_note(format_args!("nor is it a list of rows: {listed}")))
        }
        (_, Err(listed)) => Err(listed),
    }
}
