//! How rows find their columns.

use serde::de::Error;

use super::syntax::Source;
use crate::{BuildError, ColumnId, ColumnKind, Draft};

/// A draft with the means to find its columns by what rows call them.
pub struct Lookup {
    pub draft: Draft,
    /// Whether a new name declares a primary column, as it does when `primary` is absent.
    pub infers: bool,
    /// How many columns, from the first, are named by their own number.
    pub counted: u64,
    longest_name: usize,
}

impl Lookup {
    pub fn new(source: Source) -> Self {
        Self {
            // However large the integers are, their index stays smaller than the text.
            draft: Draft::with_number_index(source.0.len() / 2),
            infers: true,
            counted: 0,
            longest_name: u32::MAX.to_string().len(),
        }
    }

    #[inline]
    pub fn declare<E: Error>(&mut self, name: &str, kind: ColumnKind) -> Result<(), E> {
        self.longest_name = self.longest_name.max(name.len());
        self.draft.named_column(name, kind).map_err(E::custom)?;
        Ok(())
    }

    #[inline(always)]
    pub fn named<E: Error>(&mut self, name: &str) -> Result<ColumnId, E> {
        match self.draft.find_column(name) {
            Some(column) => Ok(column),
            None => self.undeclared(name),
        }
    }

    /// The column that a number names, if finding it takes no wait for memory.
    #[inline(always)]
    pub fn at_hand(&self, number: u64) -> Option<ColumnId> {
        if number < self.counted {
            Some(ColumnId::new(number as u32))
        } else if self.draft.wants_hints() {
            None
        } else {
            self.draft.find_unhashed(number)
        }
    }

    #[inline]
    pub fn numbered<E: Error>(&mut self, number: u64) -> Result<ColumnId, E> {
        match self.draft.find_unhashed(number) {
            Some(column) => Ok(column),
            None => self.spelt(number),
        }
    }

    #[cold]
    fn spelt<E: Error>(&mut self, number: u64) -> Result<ColumnId, E> {
        self.named(itoa::Buffer::new().format(number))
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
