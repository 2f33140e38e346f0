//! `primary` and `secondary`, and how rows then find their columns.

use serde::de::{Error, MapAccess, SeqAccess, Visitor};

use super::syntax::{Any, Keys, Known, Name, Source, expecting};
use crate::{Bounds, BuildError, ColumnId, ColumnKind, Draft, ReadError};

/// A draft with the means to find its columns by what rows call them.
pub struct Lookup {
    pub draft: Draft,
    /// Whether a new name declares a primary column, as it does when `primary` is absent.
    infers: bool,
    /// How many columns, from the first, are named by their own number.
    counted: u64,
    /// The columns that other integers name, so that each is spelt and hashed only once.
    by_number: Vec<Option<ColumnId>>,
    /// Keeps `by_number` no larger than the text, however large the integers are.
    by_number_limit: u64,
    longest_name: usize,
}

impl Lookup {
    pub fn new(source: Source) -> Self {
        Self {
            draft: Draft::new(),
            infers: true,
            counted: 0,
            by_number: Vec::new(),
            by_number_limit: (source.0.len() / size_of::<Option<ColumnId>>()) as u64,
            longest_name: u32::MAX.to_string().len(),
        }
    }

    pub fn declared<'t>(
        source: Source<'t>,
        primary: Option<&'t str>,
        secondary: Option<&'t str>,
    ) -> Result<Self, ReadError> {
        let mut lookup = Self::new(source);
        lookup.infers = primary.is_none();
        for (text, kind) in [
            (primary, ColumnKind::ONCE),
            (secondary, ColumnKind::Secondary),
        ] {
            if let Some(text) = text {
                source.parse(text, Any(Section(&mut lookup, kind)))?;
            }
        }
        Ok(lookup)
    }

    #[inline]
    pub fn named<E: Error>(&mut self, name: &str) -> Result<ColumnId, E> {
        self.draft
            .find_column(name)
            .map_or_else(|| self.undeclared(name), Ok)
    }

    #[inline]
    pub fn numbered<E: Error>(&mut self, number: u64) -> Result<ColumnId, E> {
        if number < self.counted {
            return Ok(ColumnId::new(number as u32));
        }
        match usize::try_from(number).map(|index| self.by_number.get(index)) {
            Ok(Some(&Some(column))) => Ok(column),
            _ => self.spelt(number),
        }
    }

    #[cold]
    fn spelt<E: Error>(&mut self, number: u64) -> Result<ColumnId, E> {
        let column = self.named(itoa::Buffer::new().format(number))?;
        if number < self.by_number_limit {
            let index = number as usize;
            self.by_number
                .resize(self.by_number.len().max(index + 1), None);
            self.by_number[index] = Some(column);
        }
        Ok(column)
    }

    #[cold]
    fn undeclared<E: Error>(&mut self, name: &str) -> Result<ColumnId, E> {
        let row = self.draft.next_row();
        if let Some((column, color)) = self.as_colored(name) {
            let spelling = format!(r#"{{"column": {column:?}, "color": {color:?}}}"#);
            return Err(E::custom(format_args!(
                "row {row} has {name:?}; to give a color, write {spelling}"
            )));
        }
        if !self.infers {
            return Err(E::custom(BuildError::UnknownColumn { row, column: name }));
        }
        self.draft
            .named_column(name, ColumnKind::ONCE)
            .map_err(E::custom)
    }

    /// Splits `x:red`, if `x` is secondary: other tools write colors that way.
    fn as_colored<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let colons = name
            .match_indices(':')
            .take_while(|&(at, _)| at <= self.longest_name);
        let mut splits = colons.map(|(at, _)| (&name[..at], &name[at + 1..]));
        splits.find(|(column, _)| self.draft.kind_of(column) == Some(ColumnKind::Secondary))
    }
}

/// The value of `primary` or `secondary`, with the kind of column that it declares.
struct Section<'l>(&'l mut Lookup, ColumnKind);

impl<'de> Visitor<'de> for Section<'_> {
    type Value = ();

    expecting!("a list of columns, or their number");

    fn visit_u64<E: Error>(self, count: u64) -> Result<(), E> {
        let Self(lookup, kind) = self;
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
        Ok(())
    }
}

/// One column of a section.
struct Declaration<'l>(&'l mut Lookup, ColumnKind);

#[derive(Clone, Copy)]
enum Key {
    Name,
    Min,
    Max,
}

impl Known for Key {
    const KEYS: &[(&str, Self)] = &[("name", Self::Name), ("min", Self::Min), ("max", Self::Max)];
}

impl<'de> Visitor<'de> for Declaration<'_> {
    type Value = ();

    expecting!(r#"a column: a string, an integer or {"name", "min", "max"}"#);

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        let Self(lookup, kind) = self;
        lookup.longest_name = lookup.longest_name.max(name.len());
        lookup
            .draft
            .named_column(name, kind)
            .map(drop)
            .map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut keys = Keys::new();
        let mut name = None;
        while let Some(key) = keys.next(&mut map)? {
            match (key, &mut self.1) {
                (Key::Name, _) => name = Some(map.next_value::<Name>()?.0),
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
        self.visit_str(&name.ok_or_else(|| Error::custom(r#"a column needs a "name""#))?)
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
