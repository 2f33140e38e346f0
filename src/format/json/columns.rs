//! `primary` and `secondary`.

use serde::de::{Error, MapAccess, SeqAccess, Visitor};

use super::backlog::{Backlog, Batch};
use super::lookup::Lookup;
use super::syntax::{Any, Keys, Known, Label, Source, expecting};
use crate::{Bounds, ColumnKind, ReadError};

impl<'t> Backlog<'t> {
    pub fn declared(
        source: Source<'t>,
        primary: Option<&'t str>,
        secondary: Option<&'t str>,
        batch: Batch,
    ) -> Result<Self, ReadError> {
        let mut backlog = Self::new(Lookup::new(source), batch);
        backlog.lookup.infers = primary.is_none();
        for (text, kind) in [
            (primary, ColumnKind::ONCE),
            (secondary, ColumnKind::Secondary),
        ] {
            if let Some(text) = text {
                source.parse(text, Any(Section(&mut backlog, kind)))?;
            }
        }
        Ok(backlog)
    }
}

/// The value of `primary` or `secondary`, with the kind of column that it declares.
struct Section<'l, 't>(&'l mut Backlog<'t>, ColumnKind);

impl<'de> Visitor<'de> for Section<'_, 'de> {
    type Value = ();

    expecting!("a list of columns, or their number");

    fn visit_u64<E: Error>(self, count: u64) -> Result<(), E> {
        let Self(Backlog { lookup, .. }, kind) = self;
        if lookup.infers && count > 0 {
            return Err(E::custom(
                r#"a number of secondary columns needs "primary", because they are numbered after the primary ones"#,
            ));
        }
        let added = lookup
            .draft
            .columns(count.try_into().unwrap_or(usize::MAX), kind);
        if u64::from(added.map_err(E::custom)?.get()) == lookup.counted {
            lookup.counted += count;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        while seq
            .next_element_seed(Any(Declaration(self.0, self.1)))?
            .is_some()
        {}
        self.0.settle()
    }
}

/// One column of a section.
struct Declaration<'l, 't>(&'l mut Backlog<'t>, ColumnKind);

#[derive(Clone, Copy)]
enum Key {
    Name,
    Min,
    Max,
}

impl Known for Key {
    const KEYS: &[(&str, Self)] = &[("name", Self::Name), ("min", Self::Min), ("max", Self::Max)];
}

impl<'de> Visitor<'de> for Declaration<'_, 'de> {
    type Value = ();

    expecting!(r#"a column: a string, an integer or {"name", "min", "max"}"#);

    fn visit_borrowed_str<E: Error>(self, name: &'de str) -> Result<(), E> {
        self.0.declare(Label::Text(name.into()), self.1)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        self.0.declare(Label::Text(name.to_owned().into()), self.1)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.0.declare(Label::Number(number), self.1)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut keys = Keys::new();
        let mut name = None;
        while let Some(key) = keys.next(&mut map)? {
            match (key, &mut self.1) {
                (Key::Name, _) => name = Some(map.next_value()?),
                (_, ColumnKind::Secondary) => {
                    return Err(Error::custom("a secondary column has no bounds"));
                }
                (Key::Min, ColumnKind::Primary(Bounds { min, .. })) => {
                    *min = map.next_value::<Bound>()?.0
                }
                (Key::Max, ColumnKind::Primary(Bounds { max, .. })) => {
                    *max = map.next_value::<Option<Bound>>()?.map(|max| max.0)
                }
            }
        }
        let name = name.ok_or_else(|| Error::custom(r#"a column needs a "name""#))?;
        self.0.declare(name, self.1)
    }
}

/// A whole number, which a data frame may have written as `2.0`.
#[derive(serde::Deserialize)]
#[serde(try_from = "serde_json::Number")]
struct Bound(u32);

impl TryFrom<serde_json::Number> for Bound {
    type Error = String;

    fn try_from(number: serde_json::Number) -> Result<Self, String> {
        match number.as_f64() {
            Some(bound) if f64::from(bound as u32) == bound => Ok(Self(bound as u32)),
            _ => Err(format!(
                "the bound {number} is not an integer from 0 to {}",
                u32::MAX
            )),
        }
    }
}
