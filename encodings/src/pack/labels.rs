//! Tells placed pieces apart: by number in a grid, and by label and color when they are shown.

use unicode_width::UnicodeWidthStr;

use super::Copies;
use super::stock::Kind;
use crate::draw::Rgb;
use crate::draw::text::{digits, write_number};
use pavane::harmless;

/// A label is the name of a piece, followed by the number of the copy if there may be several.
#[derive(Clone, Debug)]
pub(super) struct Labels(Vec<Stem>);

/// The part of a label before the number.
#[derive(Clone, Debug)]
struct Stem {
    /// Escaped for a JSON string, with the opening quote.
    json: String,
    text: String,
    width: usize,
    numbered: bool,
}

impl Labels {
    pub(super) fn new(kinds: &[Kind]) -> Self {
        // Copy 1 of `P1` must not look like copy 11 of `P`, nor like any other name.
        let mut joint = String::new();
        if kinds
            .iter()
            .any(|kind| kind.name.ends_with(|c: char| c.is_ascii_digit()))
        {
            let runs = kinds.iter().flat_map(|kind| kind.name.split(|c| c != '#'));
            joint = "#".repeat(runs.map(str::len).max().unwrap_or(0) + 1);
        }
        let stem = |kind: &Kind| {
            let numbered = kind.copies != Copies::Exactly(1);
            let name = kind.name.clone() + if numbered { &joint } else { "" };
            let text = harmless::text(&name).into_owned();
            let mut json = serde_json::Value::from(name).to_string();
            json.pop();
            Stem {
                json,
                width: text.width(),
                text,
                numbered,
            }
        };
        Self(kinds.iter().map(stem).collect())
    }

    /// What a grid holds for a copy, from 0, of a kind. The limits keep it within `u32`.
    pub(super) fn number(&self, kind: usize, copy: usize) -> u32 {
        (copy * self.0.len() + kind + 1) as u32
    }

    /// The kind and the copy, or `None` for a gap.
    fn split(&self, number: u32) -> Option<(usize, u32)> {
        let (index, kinds) = (number.checked_sub(1)?, self.0.len() as u32);
        Some(((index % kinds) as usize, index / kinds))
    }

    /// Colors tell kinds apart, or copies if there is only one kind.
    pub(super) fn color(&self, number: u32) -> Option<Rgb> {
        let (kind, copy) = self.split(number)?;
        Some(Rgb::nth(if self.0.len() > 1 {
            kind
        } else {
            copy as usize
        }))
    }

    pub(super) fn width(&self, number: u32) -> usize {
        self.split(number).map_or(1, |(kind, copy)| {
            let stem = &self.0[kind];
            stem.width + if stem.numbered { digits(copy + 1) } else { 0 }
        })
    }

    pub(super) fn write_text(&self, number: u32, out: &mut Vec<u8>) {
        match self.split(number) {
            Some((kind, copy)) => self.0[kind].write(|stem| &stem.text, copy, out),
            None => out.push(b'.'),
        }
    }

    pub(super) fn write_json(&self, number: u32, out: &mut Vec<u8>) {
        let Some((kind, copy)) = self.split(number) else {
            return out.extend_from_slice(b"null");
        };
        self.0[kind].write(|stem| &stem.json, copy, out);
        out.push(b'"');
    }

    /// The kind of a placed piece.
    pub(super) fn kind(&self, number: u32) -> Option<usize> {
        self.split(number).map(|(kind, _)| kind)
    }
}

impl Stem {
    fn write(&self, form: impl Fn(&Self) -> &String, copy: u32, out: &mut Vec<u8>) {
        out.extend_from_slice(form(self).as_bytes());
        if self.numbered {
            write_number(copy + 1, out);
        }
    }
}
