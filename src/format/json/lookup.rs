//! How rows find their columns.

use serde::de::Error;

use super::syntax::Source;
use crate::format::lookahead::{Delimiter, Lookahead};
use crate::{BuildError, ColumnId, ColumnKind, Draft};

/// A draft with the means to find its columns by what rows call them.
pub struct Lookup<'t> {
    lookahead: Lookahead<'t>,
    pub draft: Draft,
    /// Whether a new name declares a primary column, as it does when `primary` is absent.
    pub infers: bool,
    /// How many columns, from the first, are named by their own number.
    pub counted: u64,
    /// The columns that other integers name, so that each is spelt and hashed only once.
    by_number: Vec<Option<ColumnId>>,
    /// Keeps `by_number` no larger than the text, however large the integers are.
    by_number_limit: u64,
    longest_name: usize,
}

impl<'t> Lookup<'t> {
    pub fn new(source: Source<'t>) -> Self {
        Self {
            draft: Draft::new(),
            lookahead: Lookahead::new(source.0, Delimiter::Quote),
            infers: true,
            counted: 0,
            by_number: Vec::new(),
            by_number_limit: (source.0.len() / size_of::<Option<ColumnId>>()) as u64,
            longest_name: u32::MAX.to_string().len(),
        }
    }

    #[inline]
    pub fn declare<E: Error>(&mut self, name: &str, kind: ColumnKind) -> Result<ColumnId, E> {
        self.lookahead.reach(name, &self.draft);
        self.longest_name = self.longest_name.max(name.len());
        self.draft.named_column(name, kind).map_err(E::custom)
    }

    #[inline]
    pub fn named<E: Error>(&mut self, name: &str) -> Result<ColumnId, E> {
        self.lookahead.reach(name, &self.draft);
        self.draft
            .find_column(name)
            .map_or_else(|| self.undeclared(name), Ok)
    }

    #[inline]
    pub fn numbered<E: Error>(&mut self, number: u64) -> Result<ColumnId, E> {
        if number < self.counted {
            return Ok(ColumnId::new(number as u32));
        }
        match usize::try_from(number).map(|index| self.by_number.get(index)) {
            Ok(Some(&Some(column))) => Ok(column),
            _ => self.spelt(number),
        }
    }

    #[cold]
    fn spelt<E: Error>(&mut self, number: u64) -> Result<ColumnId, E> {
        let column = self.named(itoa::Buffer::new().format(number))?;
        if number < self.by_number_limit {
            let index = number as usize;
            self.by_number
                .resize(self.by_number.len().max(index + 1), None);
            self.by_number[index] = Some(column);
        }
        Ok(column)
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
