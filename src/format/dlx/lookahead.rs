//! Runs ahead of the reader, so that the waits for memory in looking up names overlap.
//!
//! It only guesses where the names are. A wrong guess costs time, and changes no result.

use crate::Draft;

/// Bytes looked at in one go: enough names to overlap, and few enough to stay in the cache.
const WINDOW: usize = 4096;

pub struct Lookahead<'t> {
    /// The text that has not been looked at.
    rest: &'t [u8],
}

impl<'t> Lookahead<'t> {
    pub fn new(text: &'t str) -> Self {
        let rest = text.as_bytes();
        Self { rest }
    }

    /// The reader has come to `name`, a slice of the text.
    #[inline]
    pub fn reach(&mut self, name: &str, draft: &Draft) {
        let offset = name.as_ptr().addr().wrapping_sub(self.rest.as_ptr().addr());
        if offset < self.rest.len() {
            self.advance(offset, draft);
        }
    }

    #[inline(never)]
    fn advance(&mut self, offset: usize, draft: &Draft) {
        let rest = &self.rest[offset..];
        let window;
        (window, self.rest) = rest.split_at(rest.len().min(WINDOW));
        if !draft.wants_hints() {
            return;
        }
        let starts = starts(window);
        let pieces = starts.windows(2);
        draft.expect_columns(pieces.map(|ends| &window[ends[0].into()..usize::from(ends[1]) - 1]));
    }
}

/// Where each piece between blanks and colons starts. It has no branch on the text to mispredict.
fn starts(window: &[u8]) -> Vec<u16> {
    let (mut starts, mut count) = (vec![0; window.len() + 1], 1);
    for (next, &byte) in (1..).zip(window) {
        starts[count] = next;
        count += usize::from(byte <= b' ' || byte == b':');
    }
    starts.truncate(count);
    starts
}
