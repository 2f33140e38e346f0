//! Keeps names from acting on the terminal or picture that shows them.

use std::borrow::Cow;

/// Whether a terminal would obey the character or reorder the line for it, or XML forbids it.
pub fn needs_escape(character: char) -> bool {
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
