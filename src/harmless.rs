//! Keeps names from acting on the terminal or picture that shows them.

use std::borrow::Cow;
use std::io::{self, Write};

/// Whether a terminal would obey the character or reorder the line for it, or XML forbids it.
pub(crate) fn needs_escape(character: char) -> bool {
    let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || reorders || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// The text with a visible escape for each such character.
pub fn text(text: &str) -> Cow<'_, str> {
    if !text.contains(needs_escape) {
        return text.into();
    }
    let shown = |character: char| match needs_escape(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(shown).collect()
}

/// Writes part of a JSON string that needs no escape for JSON's own sake.
pub fn write_json_fragment<W: Write + ?Sized>(out: &mut W, text: &str) -> io::Result<()> {
    if text.bytes().all(|byte| byte <= b'~') {
        return out.write_all(text.as_bytes());
    }
    text.chars()
        .try_for_each(|character| match needs_escape(character) {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => write!(out, "{character}"),
        })
}
