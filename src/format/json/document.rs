//! The outer object, whose keys may come in any order.
//!
//! Rows cannot be read before the columns are declared. One pass reads them with the sections that
//! came before, and those that seem to follow. If it fails, for whatever reason, or the guess was
//! wrong, a second only finds the sections, which are then read in the order that they need.

use super::backlog::{Backlog, Batch};
use super::dense::Matrix;
use super::keys::Known;
use super::lookup::Lookup;
use super::value::{Place, Value, is_blank};
use super::{columns, rows};
use crate::{ColumnKind, Problem, ReadError};

pub fn read(text: &str) -> Result<Problem, ReadError> {
    let start = Place::new(text, 0);
    let streamed = outline(start, |earlier, form, body| {
        let assumed = earlier.with_last_in(text, form);
        Ok((assumed, assumed.read_body(form, body, Batch::QUICK)?))
    });
    if let Ok((sections, (assumed, problem))) = streamed
        && sections.offsets() == assumed.offsets()
    {
        return Ok(problem);
    }
    let (sections, (form, body)) = outline(start, |_, form, body| {
        body.skip().map(|_| (form, body.place()))
    })?;
    Batch::read(|batch| body.read(|body| sections.read_body(form, body, batch)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Rows,
    Matrix,
}

#[derive(Clone, Copy)]
enum Key {
    Primary,
    Secondary,
    Columns,
    Body(Form),
    Ignored,
}

impl Known for Key {
    const KEYS: &[(&str, Self)] = &[
        ("primary", Self::Primary),
        ("secondary", Self::Secondary),
        ("columns", Self::Columns),
        ("rows", Self::Body(Form::Rows)),
        ("matrix", Self::Body(Form::Matrix)),
        ("$schema", Self::Ignored),
        ("name", Self::Ignored),
        ("description", Self::Ignored),
        ("meta", Self::Ignored),
    ];
}

/// Finds the sections, and reads the body with the help of those before it.
fn outline<'t, T>(
    start: Place<'t>,
    mut read_body: impl FnMut(Sections<'t>, Form, &mut Value<'_, 't>) -> Result<T, ReadError>,
) -> Result<(Sections<'t>, T), ReadError> {
    let (mut sections, mut body) = (Sections::default(), None);
    let read_field = |key, value: &mut Value<'_, 't>| {
        match key {
            Key::Primary => sections.primary = Some(value.place()),
            Key::Secondary => sections.secondary = Some(value.place()),
            Key::Columns => sections.columns = Some(value.place()),
            Key::Ignored => {}
            Key::Body(_) if body.is_some() => {
                return Err(value.fault(r#"a problem has "rows" or "matrix", not both"#));
            }
            Key::Body(form) => {
                body = Some(read_body(sections, form, value)?);
                return Ok(());
            }
        }
        value.skip().map(drop)
    };
    start.read_last(|document| document.fields("a problem: an object or an array", read_field))?;
    let body = body.ok_or_else(|| start.fault(r#"a problem needs "rows" or "matrix""#))?;
    Ok((sections, body))
}

/// Where the columns are declared.
#[derive(Clone, Copy, Default)]
struct Sections<'t> {
    primary: Option<Place<'t>>,
    secondary: Option<Place<'t>>,
    columns: Option<Place<'t>>,
}

impl<'t> Sections<'t> {
    fn offsets(self) -> [Option<usize>; 3] {
        [self.primary, self.secondary, self.columns].map(|place| place.map(Place::offset))
    }

    /// Guesses at the missing sections from the end of the text, where sorted keys put some.
    fn with_last_in(mut self, text: &'t str, form: Form) -> Self {
        let end = &text[text.floor_char_boundary(text.len() - text.len() / 16)..];
        let last = |key: &str| {
            // Only `contains` is vectorised.
            let (_, rest) = end.contains(key).then(|| end.rsplit_once(key))??;
            let value = rest.trim_start_matches(is_blank).strip_prefix(':')?;
            Some(Place::new(text, text.len() - value.len()))
        };
        self.secondary = self.secondary.or_else(|| last(r#""secondary""#));
        match form {
            Form::Rows => self.primary = self.primary.or_else(|| last(r#""primary""#)),
            Form::Matrix => self.columns = self.columns.or_else(|| last(r#""columns""#)),
        }
        self
    }

    fn read_body(
        self,
        form: Form,
        body: &mut Value<'_, 't>,
        batch: Batch,
    ) -> Result<Problem, ReadError> {
        match (form, self.primary, self.columns) {
            (Form::Rows, _, Some(columns)) => Err(columns.fault(
                r#""columns" goes with "matrix"; with "rows", use "primary" and "secondary""#,
            )),
            (Form::Matrix, Some(primary), _) => Err(primary.fault(
                r#""primary" goes with "rows"; with "matrix", use "columns" and "secondary""#,
            )),
            (Form::Matrix, None, columns) => Matrix::declared(columns, self.secondary)?.read(body),
            (Form::Rows, primary, None) => {
                let mut backlog = Backlog::new(Lookup::new(body.place().text_len()), batch);
                backlog.lookup.infers = primary.is_none();
                for (section, kind) in [
                    (primary, ColumnKind::ONCE),
                    (self.secondary, ColumnKind::Secondary),
                ] {
                    if let Some(section) = section {
                        section.read(|section| columns::declare(section, kind, &mut backlog))?;
                    }
                }
                rows::read(body, backlog)
            }
        }
    }
}
