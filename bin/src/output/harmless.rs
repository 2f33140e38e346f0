//! Keeps names from acting on the terminal that shows them.

use std::borrow::Cow;

/// Whether a terminal would obey the character, or reorder the line because of it.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with a visible escape for each such character.
pub fn text(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    let shown = |character: char| match is_command(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(shown).collect()
}
