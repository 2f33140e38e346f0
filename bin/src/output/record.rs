//! One line of JSON output.

use std::fmt::Display;
use std::io::{self, Write};

use pavane::harmless;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::append;

/// A JSON object that is written field by field. It must get at least one.
pub struct Record<'o> {
    out: &'o mut Vec<u8>,
    opening: &'static [u8],
}

impl<'o> Record<'o> {
    pub fn new(out: &'o mut Vec<u8>) -> Self {
        Self {
            out,
            opening: b"{\"",
        }
    }

    pub fn field(self, key: &str, value: impl Serialize) -> Self {
        self.raw(key, |out| write_json(value, out))
    }

    pub fn optional(self, key: &str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.field(key, value),
            None => self,
        }
    }

    /// A decimal number with all its digits, which `f64` would round.
    pub fn exact(self, key: &str, number: Option<impl Display>) -> Self {
        self.raw(key, |out| match number {
            Some(number) => append!(out, "{number}"),
            None => append!(out, "null"),
        })
    }

    pub fn raw(self, key: &str, write_value: impl FnOnce(&mut Vec<u8>)) -> Self {
        for piece in [self.opening, key.as_bytes(), b"\": "] {
            self.out.extend_from_slice(piece);
        }
        write_value(self.out);
        Self {
            opening: b", \"",
            ..self
        }
    }

    pub fn end(self) {
        self.out.extend_from_slice(b"}\n");
    }
}

pub fn write_json(value: impl Serialize, out: &mut Vec<u8>) {
    let written = value.serialize(&mut Serializer::with_formatter(out, OneLine));
    written.expect("results are plain data, and a vector takes any bytes");
}

/// Puts a space after `,` and `:`, and escapes more than JSON demands.
struct OneLine;

impl Formatter for OneLine {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        harmless::write_json_fragment(out, text)
    }
}
