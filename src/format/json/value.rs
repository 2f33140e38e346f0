//! Takes JSON values from the parser one by one, as their readers ask for them.

use std::borrow::Cow;
use std::fmt::Display;

use jiter::{Jiter, JiterError, NumberInt, Peek};

use super::slips;
use crate::ReadError;

/// Where a value starts, so that it can be read later or blamed.
#[derive(Clone, Copy)]
pub struct Place<'t> {
    text: &'t str,
    offset: usize,
}

impl<'t> Place<'t> {
    pub fn new(text: &'t str, offset: usize) -> Self {
        let offset = text.len() - text[offset..].trim_start_matches(is_blank).len();
        Self { text, offset }
    }

    /// Reads the value here, whatever follows it.
    pub fn read<T>(
        self,
        read: impl FnOnce(&mut Value<'_, 't>) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        read(&mut Parser::new(self).next()?)
    }

    /// Reads the value here, which must be the last.
    pub fn read_last<T>(
        self,
        read: impl FnOnce(&mut Value<'_, 't>) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let mut parser = Parser::new(self);
        let value = read(&mut parser.next()?)?;
        parser.step(Jiter::finish).map(|()| value)
    }

    #[cold]
    pub fn fault(self, cause: impl Display) -> ReadError {
        ReadError::after(&self.text.as_bytes()[..self.offset], cause)
    }

    /// The length of the whole text.
    pub fn text_len(self) -> usize {
        self.text.len()
    }

    pub fn offset(self) -> usize {
        self.offset
    }

    #[inline(always)]
    fn after(self, bytes: usize) -> Self {
        let offset = self.offset + bytes;
        Self { offset, ..self }
    }
}

pub fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

struct Parser<'t> {
    start: Place<'t>,
    jiter: Jiter<'t>,
}

impl<'t> Parser<'t> {
    fn new(start: Place<'t>) -> Self {
        let jiter = Jiter::new(&start.text.as_bytes()[start.offset..]);
        Self { start, jiter }
    }

    #[inline(always)]
    fn next(&mut self) -> Result<Value<'_, 't>, ReadError> {
        let peek = self.step(Jiter::peek)?;
        Ok(self.value(peek))
    }

    #[inline(always)]
    fn value(&mut self, peek: Peek) -> Value<'_, 't> {
        Value {
            peek,
            index: self.jiter.current_index(),
            parser: self,
        }
    }

    #[inline(always)]
    fn step<'p, T>(
        &'p mut self,
        step: impl FnOnce(&'p mut Jiter<'t>) -> Result<T, JiterError>,
    ) -> Result<T, ReadError> {
        let start = &self.start;
        step(&mut self.jiter).map_err(|error| syntax_fault(*start, &error))
    }
}

#[cold]
fn syntax_fault(start: Place, error: &JiterError) -> ReadError {
    slips::explain(start.text, start.offset + error.index, &error.error_type)
}

pub const LABEL: &str = "a string or an integer";

/// A name or color as it was written: a string, or an integer that is taken as text.
pub enum Label<'t> {
    Text(Cow<'t, str>),
    Number(u64),
}

impl<'t> Label<'t> {
    /// Calls `f` with the text, without allocating it.
    #[inline]
    pub fn spell<T>(&self, f: impl FnOnce(&str) -> T) -> T {
        match self {
            Self::Text(text) => f(text),
            &Self::Number(number) => f(itoa::Buffer::new().format(number)),
        }
    }

    pub fn into_text(self) -> Cow<'t, str> {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string().into(),
        }
    }
}

/// The value that comes next. Each must be read once, unless the reading fails. `wanted` is always
/// for the message if it is of another type.
pub struct Value<'p, 't> {
    parser: &'p mut Parser<'t>,
    /// Its first byte.
    pub peek: Peek,
    index: usize,
}

impl<'t> Value<'_, 't> {
    #[inline(always)]
    pub fn place(&self) -> Place<'t> {
        self.parser.start.after(self.index)
    }

    #[inline(always)]
    pub fn fault(&self, cause: impl Display) -> ReadError {
        self.place().fault(cause)
    }

    /// Passes over any value, and returns its text.
    #[inline]
    pub fn skip(&mut self) -> Result<&'t str, ReadError> {
        let peek = self.peek;
        self.parser.step(|jiter| jiter.known_skip(peek))?;
        Ok(self.text())
    }

    /// Nothing for `null`.
    #[inline(always)]
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        match self.peek {
            Peek::Null => self.skip().map(|_| None),
            _ => read(self).map(Some),
        }
    }

    #[inline(always)]
    pub fn float(&mut self, wanted: &str) -> Result<f64, ReadError> {
        match self.parser.jiter.known_number_bytes(self.peek) {
            Ok(&[digit]) => Some((digit - b'0').into()),
            Ok(_) => self.text().parse().ok(),
            Err(_) => None,
        }
        .ok_or_else(|| mismatch(self.place(), wanted))
    }

    #[inline(always)]
    pub fn label(&mut self, wanted: &str) -> Result<Label<'t>, ReadError> {
        if self.peek == Peek::String {
            let length = self.parser.step(Jiter::known_str)?.len();
            return self.string(length).map(Label::Text);
        }
        match self.parser.jiter.known_int(self.peek) {
            Ok(NumberInt::Int(number @ 0..)) => Ok(Label::Number(number as u64)),
            Ok(_) => Ok(Label::Text(self.text().into())),
            _ => Err(mismatch(self.place(), wanted)),
        }
    }

    #[inline(always)]
    pub fn items(
        &mut self,
        wanted: &str,
        mut read: impl FnMut(&mut Value<'_, 't>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.expect(Peek::Array, wanted)?;
        let mut next = self.parser.step(Jiter::known_array)?;
        while let Some(peek) = next {
            read(&mut self.parser.value(peek))?;
            next = self.parser.step(Jiter::array_step)?;
        }
        Ok(())
    }

    /// Each key is made into a `K`, and passed on with its value.
    #[inline(always)]
    pub fn members<K>(
        &mut self,
        wanted: &str,
        mut read_key: impl FnMut(&str) -> K,
        mut read: impl FnMut(K, &mut Value<'_, 't>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.expect(Peek::Object, wanted)?;
        let mut next = self.parser.step(Jiter::known_object)?.map(&mut read_key);
        while let Some(key) = next {
            read(key, &mut self.parser.next()?)?;
            next = self.parser.step(Jiter::next_key)?.map(&mut read_key);
        }
        Ok(())
    }

    #[inline(always)]
    fn expect(&self, peek: Peek, wanted: &str) -> Result<(), ReadError> {
        match self.peek == peek {
            true => Ok(()),
            false => Err(mismatch(self.place(), wanted)),
        }
    }

    /// The string that was just read, which came to so many bytes. Any escape shortens it.
    #[inline(always)]
    fn string(&self, length: usize) -> Result<Cow<'t, str>, ReadError> {
        let Place { text, offset } = self.place();
        match self.parser.jiter.current_index() - self.index == length + 2 {
            true => Ok(text[offset + 1..offset + 1 + length].into()),
            false => unescape(self.place()).map(Cow::Owned),
        }
    }

    /// What has been read of it.
    #[inline(always)]
    fn text(&self) -> &'t str {
        let Place { text, offset } = self.parser.start;
        &text[offset + self.index..offset + self.parser.jiter.current_index()]
    }
}

#[inline(never)]
fn unescape(string: Place) -> Result<String, ReadError> {
    Parser::new(string).step(Jiter::known_str).map(String::from)
}

/// The fault of a value that is not what is `wanted`, or is not JSON at all.
#[cold]
pub fn mismatch(place: Place, wanted: &str) -> ReadError {
    let found = place.read(|value| match value.peek {
        Peek::Array => Ok("a list"),
        Peek::Object => Ok("an object"),
        Peek::String => Ok("a string"),
        _ => value.skip(),
    });
    found.map_or_else(
        |error| error,
        |found| place.fault(format_args!("expected {wanted}, but found {found:.30}")),
    )
}
