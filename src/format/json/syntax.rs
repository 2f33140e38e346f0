//! What the visitors share: positions of errors, names, and the keys of objects.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use crate::ReadError;

/// The whole text, of which parts are parsed one by one.
#[derive(Clone, Copy)]
pub struct Source<'t>(pub &'t str);

impl<'t> Source<'t> {
    pub fn parse<S: DeserializeSeed<'t>>(
        self,
        part: &'t str,
        seed: S,
    ) -> Result<S::Value, ReadError> {
        let mut parser = serde_json::Deserializer::from_str(part);
        let parsed = seed
            .deserialize(&mut parser)
            .and_then(|value| parser.end().map(|()| value));
        parsed.map_err(|error| self.locate(part, &error))
    }

    /// serde_json counts lines from the start of the part, and columns in bytes.
    fn locate(self, part: &str, error: &serde_json::Error) -> ReadError {
        let (line, column) = (error.line(), error.column());
        let lines_before = part.split_inclusive('\n').take(line.saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + column.saturating_sub(1);
        let (before, rest) = part.as_bytes().split_at(offset.min(part.len()));

        let message = error.to_string();
        let position = format!(" at line {line} column {column}");
        let cause = message.strip_suffix(&position).unwrap_or(&message);
        // The slips of people who type JSON, for which the parser only says what it expected.
        let before = before.trim_ascii_end();
        let starts_with_any =
            |slips: &[&str]| slips.iter().any(|slip| rest.starts_with(slip.as_bytes()));
        let (place, cause) = match (before.last(), rest.first()) {
            _ if !error.is_syntax() || cause.contains("escape") => (rest, cause),
            (Some(b','), Some(b']' | b'}')) => {
                (&before[before.len() - 1..], "JSON allows no trailing comma")
            }
            (_, Some(b'/' | b'#')) => (rest, "JSON has no comments"),
            _ if starts_with_any(&["'", "“", "”", "„", "‘"]) => {
                (rest, "JSON strings take plain double quotes")
            }
            _ if starts_with_any(&["True", "False", "None"]) => {
                (rest, "JSON writes true, false and null")
            }
            _ if starts_with_any(&["NaN", "Infinity"]) => (rest, "JSON has no NaN or Infinity"),
            _ if starts_with_any(&["```"]) => (rest, "a Markdown fence is no part of JSON"),
            _ if starts_with_any(&["\u{a0}", "\u{200b}", "\u{feff}"]) => {
                (rest, "JSON allows no space here but a plain one")
            }
            _ => (rest, cause),
        };
        ReadError::at(self.0, place, cause)
    }

    pub fn error(self, part: &str, cause: impl Display) -> ReadError {
        ReadError::at(self.0, part.as_bytes(), cause)
    }
}

/// Hands whatever value comes next to a visitor.
pub struct Any<V>(pub V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        deserializer.deserialize_any(self.0)
    }
}

/// Writes a visitor's `expecting`.
macro_rules! expecting {
    ($what:literal) => {
        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str($what)
        }
    };
}
pub(super) use expecting;

/// A name or color as it was written: a string, or an integer that is taken as text.
pub enum Label<'de> {
    Text(Cow<'de, str>),
    Number(u64),
}

impl Label<'_> {
    /// Calls `f` with the text, without allocating it.
    #[inline]
    pub fn spell<T>(&self, f: impl FnOnce(&str) -> T) -> T {
        let mut digits = itoa::Buffer::new();
        f(match self {
            Self::Text(text) => text,
            &Self::Number(number) => digits.format(number),
        })
    }
}

impl<'de> Deserialize<'de> for Label<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LabelVisitor)
    }
}

struct LabelVisitor;

impl<'de> Visitor<'de> for LabelVisitor {
    type Value = Label<'de>;

    expecting!("a string or an integer");

    #[inline]
    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<Self::Value, E> {
        Ok(Label::Text(name.into()))
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(Label::Text(name.to_owned().into()))
    }

    #[inline]
    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Label::Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Label::Text(number.to_string().into()))
    }
}

/// The text of a [`Label`].
pub struct Name<'de>(pub Cow<'de, str>);

impl<'de> Deserialize<'de> for Name<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Label::deserialize(deserializer)? {
            Label::Text(text) => text,
            Label::Number(number) => number.to_string().into(),
        }))
    }
}

/// The keys that one kind of object may have. As constants, they are compared without a call.
pub trait Known: Copy + 'static {
    const KEYS: &[(&str, Self)];
}

/// The keys of one object, each of which must be known and may occur once.
pub struct Keys<K> {
    seen: u32,
    known: PhantomData<K>,
}

impl<K: Known> Keys<K> {
    pub fn new() -> Self {
        Self {
            seen: 0,
            known: PhantomData,
        }
    }

    #[inline]
    pub fn next<'de, A: MapAccess<'de>>(&mut self, map: &mut A) -> Result<Option<K>, A::Error> {
        map.next_key_seed(Any(self))
    }

    #[cold]
    fn unknown<E: de::Error>(&self, key: &str) -> E {
        let lowercase = key.to_lowercase();
        let names = K::KEYS.iter().map(|&(name, _)| name);
        let likeness = |name: &&str| strsim::jaro_winkler(&lowercase, name);
        let nearest = (names.clone())
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .unwrap_or_default();
        let all = Vec::from_iter(names).join(", ");
        E::custom(format_args!(
            "unknown key {key:?}; the nearest known key is {nearest:?} (of {all})"
        ))
    }
}

impl<K: Known> Visitor<'_> for &mut Keys<K> {
    type Value = K;

    expecting!("a key");

    #[inline]
    fn visit_str<E: de::Error>(self, key: &str) -> Result<K, E> {
        let position = K::KEYS.iter().position(|&(name, _)| name == key);
        let position = position.ok_or_else(|| self.unknown(key))?;
        if self.seen & 1 << position != 0 {
            return Err(repeated_key(key));
        }
        self.seen |= 1 << position;
        Ok(K::KEYS[position].1)
    }
}

pub fn repeated_key<E: de::Error>(key: impl fmt::Debug) -> E {
    E::custom(format_args!("the key {key:?} is repeated"))
}
