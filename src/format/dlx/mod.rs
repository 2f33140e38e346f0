//! Knuth's DLX text: a line of items (columns), then a line for each option (row).

mod lookahead;
mod read;
mod rename;
mod write;

pub(super) use read::read;
pub(super) use write::write;
