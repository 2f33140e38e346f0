//! `rows`: a list of rows, or an object from names to rows.

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::backlog::Backlog;
use super::syntax::{Any, Keys, Known, Label, Name, expecting, repeated_key};
use crate::{Cost, Problem, RowId};

/// A problem whose rows have been read.
pub struct Filled {
    pub problem: Problem,
    /// Whether the names of the rows were keys, and so must differ.
    pub is_keyed: bool,
}

impl Filled {
    pub fn unkeyed(problem: Problem) -> Self {
        let is_keyed = false;
        Self { problem, is_keyed }
    }
}

pub struct Rows<'t>(pub Backlog<'t>);

impl<'de> Visitor<'de> for Rows<'de> {
    type Value = Filled;

    expecting!("a list of rows, or an object from names to rows");

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<Filled, A::Error> {
        while seq
            .next_element_seed(Any(OneRow(&mut self.0, None)))?
            .is_some()
        {}
        self.0.build().map(Filled::unkeyed)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Filled, A::Error> {
        while let Some(Name(name)) = map.next_key()? {
            map.next_value_seed(Any(OneRow(&mut self.0, Some(&name))))?;
        }
        let (problem, is_keyed) = (self.0.build()?, true);
        Ok(Filled { problem, is_keyed })
    }
}

/// Fails at the key of this row, so that the error has its position.
pub struct RepeatedKeyAt(pub RowId);

impl<'de> Visitor<'de> for RepeatedKeyAt {
    type Value = ();

    expecting!("an object from names to rows");

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        for _ in 0..self.0.get() {
            map.next_entry::<IgnoredAny, IgnoredAny>()?;
        }
        Err(repeated_key(map.next_key::<String>()?.unwrap_or_default()))
    }
}

/// A row, with its name if that was its key.
struct OneRow<'r, 't>(&'r mut Backlog<'t>, Option<&'r str>);

#[derive(Clone, Copy)]
enum RowKey {
    Columns,
    Cost,
    Name,
}

impl Known for RowKey {
    const KEYS: &[(&str, Self)] = &[
        ("columns", Self::Columns),
        ("cost", Self::Cost),
        ("name", Self::Name),
    ];
}

impl OneRow<'_, '_> {
    #[inline]
    fn add<E: Error>(self, name: Option<&str>, cost: Option<Cost>) -> Result<(), E> {
        let Self(backlog, key) = self;
        let row = backlog.end_row()?;
        let draft = &mut backlog.lookup.draft;
        key.or(name).inspect(|name| draft.name_row(row, name));
        cost.inspect(|&cost| draft.set_cost(row, cost));
        Ok(())
    }
}

impl<'de> Visitor<'de> for OneRow<'_, 'de> {
    type Value = ();

    expecting!(r#"a row: a list of columns or {"name", "columns", "cost"}"#);

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<(), A::Error> {
        Entries(self.0).visit_seq(seq)?;
        self.add(None, None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let row = self.0.lookup.draft.next_row();
        let fault =
            |cause: &dyn std::fmt::Display| Error::custom(format_args!("row {row}: {cause}"));
        let mut keys = Keys::new();
        let (mut columns, mut name, mut cost) = (None, None::<Name>, None);
        while let Some(key) = keys.next(&mut map)? {
            match key {
                RowKey::Columns => columns = Some(map.next_value_seed(Any(Entries(self.0)))?),
                RowKey::Name if self.1.is_some() => return Err(fault(&"its key is its name")),
                RowKey::Name => name = map.next_value()?,
                RowKey::Cost => {
                    // From the text, since a float would round it.
                    let text = map.next_value::<&RawValue>()?.get().trim_matches('"');
                    cost = Some(text.parse().map_err(|error| fault(&error))?);
                }
            }
        }
        columns.ok_or_else(|| fault(&r#"a row needs "columns""#))?;
        self.add(name.as_ref().map(|name| &*name.0), cost)
    }
}

struct Entries<'r, 't>(&'r mut Backlog<'t>);

impl<'de> Visitor<'de> for Entries<'_, 'de> {
    type Value = ();

    expecting!("a list of columns");

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        while seq.next_element_seed(Any(OneEntry(self.0)))?.is_some() {}
        Ok(())
    }
}

struct OneEntry<'r, 't>(&'r mut Backlog<'t>);

#[derive(Clone, Copy)]
enum EntryKey {
    Column,
    Color,
}

impl Known for EntryKey {
    const KEYS: &[(&str, Self)] = &[("column", Self::Column), ("color", Self::Color)];
}

impl<'de> Visitor<'de> for OneEntry<'_, 'de> {
    type Value = ();

    expecting!(r#"a column: a string, an integer or {"column", "color"}"#);

    #[inline]
    fn visit_borrowed_str<E: Error>(self, name: &'de str) -> Result<(), E> {
        self.0.push(Label::Text(name.into()))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        self.0.push_now(name)
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.0.push(Label::Number(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    #[inline(never)]
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut keys = Keys::new();
        let (mut column, mut color) = (None, None);
        while let Some(key) = keys.next(&mut map)? {
            match key {
                EntryKey::Column => column = Some(self.0.push(map.next_value()?)?),
                EntryKey::Color => color = map.next_value()?,
            }
        }
        column.ok_or_else(|| Error::custom(r#"an entry needs a "column""#))?;
        color.map_or(Ok(()), |color| self.0.color(&color))
    }
}
