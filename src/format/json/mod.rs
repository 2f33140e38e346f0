//! Pavane's JSON. Rows stream from the parser into a [`Draft`](crate::Draft), with no tree between.

mod backlog;
mod columns;
mod dense;
mod document;
mod embed;
mod keys;
mod lookup;
mod rows;
mod slips;
mod value;
mod write;

use backlog::{Backlog, Batch};
use dense::Matrix;
use lookup::Lookup;
use value::Place;
pub(super) use write::write;

use crate::{Problem, ReadError};

pub(super) fn read(text: &str) -> Result<Problem, ReadError> {
    if text.trim_ascii_start().starts_with('[') {
        read_bare_array(Place::new(text, 0))
    } else {
        document::read(text)
    }
}

/// Tries both readings. Whichever is wrong nearly always fails in the first row.
fn read_bare_array(start: Place) -> Result<Problem, ReadError> {
    let dense = start.read_last(|value| Matrix::default().read(value));
    let backlog = |batch| Backlog::new(Lookup::new(start.text_len()), batch);
    let listed = Batch::read(|batch| start.read_last(|value| rows::read(value, backlog(batch))));
    let place = |error: &ReadError| (error.line(), error.column());
    match (dense, listed) {
        (Ok(dense), Ok(_)) if dense.column_count() > 0 => Err(start.fault(
            r#"this array could be a 0/1 matrix or a list of rows; write {"matrix": [...]} or {"rows": [...]}"#,
        )),
        (Ok(problem), _) | (_, Ok(problem)) => Ok(problem),
        (Err(dense), Err(listed)) if place(&dense) > place(&listed) => {
            Err(dense.with_note(format_args!("nor is it a list of rows: {listed}")))
        }
        (_, Err(listed)) => Err(listed),
    }
}
