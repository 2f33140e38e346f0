//! The outer object, whose keys may come in any order.
//!
//! Rows cannot be read before the columns are declared. Most files declare them first, and are read
//! in one pass. If that pass fails, for whatever reason, a second only finds the sections, which are
//! then read in the order that they need.

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::backlog::{Backlog, Batch};
use super::dense::Matrix;
use super::rows::{Filled, RepeatedKeyAt, Rows};
use super::syntax::{Any, Keys, Known, Source, expecting};
use crate::{Problem, ReadError};

pub fn read(source: Source) -> Result<Problem, ReadError> {
    let outline = |streaming| source.parse(source.0, Any(Outline::new(source, streaming)));
    let first_pass = (!ends_with_columns(source.0)).then(|| outline(true));
    let streamed = first_pass.and_then(|outline| outline.ok()?.streamed);
    let Filled { problem, is_keyed } = match streamed {
        Some(filled) => filled,
        None => {
            let outline = outline(false)?;
            let (form, text) = outline.body()?;
            Batch::read(|batch| source.parse(text, outline.declare(form, batch)?))?
        }
    };
    if is_keyed && let Some(row) = problem.repeated_row_name() {
        source.parse(outline(false)?.body()?.1, Any(RepeatedKeyAt(row)))?;
    }
    Ok(problem)
}

/// A guess at whether the first pass would be in vain, as it is if the keys are sorted.
fn ends_with_columns(text: &str) -> bool {
    let end = &text[text.floor_char_boundary(text.len() - text.len() / 16)..];
    end.contains(r#""secondary""#) || end.contains(r#""primary""#)
}

#[derive(Clone, Copy)]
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

/// The text of each section.
struct Outline<'t> {
    source: Source<'t>,
    primary: Option<&'t str>,
    secondary: Option<&'t str>,
    columns: Option<&'t str>,
    body: Option<(Form, &'t str)>,
    /// Whether to read the body on meeting it.
    streaming: bool,
    streamed: Option<Filled>,
}

impl<'t> Outline<'t> {
    fn new(source: Source<'t>, streaming: bool) -> Self {
        Self {
            source,
            primary: None,
            secondary: None,
            columns: None,
            body: None,
            streaming,
            streamed: None,
        }
    }

    fn body(&self) -> Result<(Form, &'t str), ReadError> {
        let start = self.source.0.trim_ascii_start();
        self.body.ok_or_else(|| {
            self.source
                .error(start, r#"a problem needs "rows" or "matrix""#)
        })
    }

    fn declare(&self, form: Form, batch: Batch) -> Result<Body<'t>, ReadError> {
        let source = self.source;
        match (form, self.primary, self.columns) {
            (Form::Rows, _, Some(columns)) => Err(source.error(
                columns,
                r#""columns" goes with "matrix"; with "rows", use "primary" and "secondary""#,
            )),
            (Form::Matrix, Some(primary), _) => Err(source.error(
                primary,
                r#""primary" goes with "rows"; with "matrix", use "columns" and "secondary""#,
            )),
            (Form::Rows, primary, None) => {
                let backlog = Backlog::declared(source, primary, self.secondary, batch)?;
                Ok(Body::Rows(Rows(backlog)))
            }
            (Form::Matrix, None, columns) => {
                Matrix::declared(source, columns, self.secondary).map(Body::Matrix)
            }
        }
    }
}

impl<'t> Visitor<'t> for Outline<'t> {
    type Value = Self;

    expecting!("a problem: an object or an array");

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut keys = Keys::new();
        let text = |map: &mut A| map.next_value().map(RawValue::get);
        while let Some(key) = keys.next(&mut map)? {
            match key {
                Key::Ignored => drop(map.next_value::<IgnoredAny>()?),
                _ if self.streamed.is_some() => {
                    return Err(Error::custom("a section follows the rows"));
                }
                Key::Primary => self.primary = Some(text(&mut map)?),
                Key::Secondary => self.secondary = Some(text(&mut map)?),
                Key::Columns => self.columns = Some(text(&mut map)?),
                Key::Body(_) if self.body.is_some() => {
                    return Err(Error::custom(
                        r#"a problem has "rows" or "matrix", not both"#,
                    ));
                }
                Key::Body(form) if self.streaming => {
                    let body = self.declare(form, Batch::QUICK).map_err(Error::custom)?;
                    self.streamed = Some(map.next_value_seed(body)?);
                }
                Key::Body(form) => self.body = Some((form, text(&mut map)?)),
            }
        }
        Ok(self)
    }
}

enum Body<'t> {
    Rows(Rows<'t>),
    Matrix(Matrix<'t>),
}

impl<'t> DeserializeSeed<'t> for Body<'t> {
    type Value = Filled;

    fn deserialize<D: Deserializer<'t>>(self, deserializer: D) -> Result<Filled, D::Error> {
        match self {
            Self::Rows(rows) => deserializer.deserialize_any(rows),
            Self::Matrix(matrix) => deserializer.deserialize_any(matrix).map(Filled::unkeyed),
        }
    }
}
