//! How rows find their columns.

use thiserror::Error;

use crate::tuning::threshold;
use crate::{BuildError, ColumnId, ColumnKind, Draft, RowId};

/// The index of so many names stays in the nearest caches.
const FEW_NAMES: usize = threshold(1 << 13, 1) as usize;

#[derive(Debug, Error)]
pub enum LookupError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(
        r#"row {row} has "{}:{}"; to give a color, write {{"column": {column:?}, "color": {color:?}}}"#,
        column.escape_debug(),
        color.escape_debug()
    )]
    ColorInName {
        row: RowId,
        column: String,
        color: String,
    },
    #[error(
        r#"a number of secondary columns needs "primary", because they are numbered after the primary ones"#
    )]
    NumberedWithoutPrimary,
}

/// A draft with the means to find its columns by what rows call them.
pub struct Lookup {
    pub draft: Draft,
    /// Whether a new name declares a primary column, as it does when `primary` is absent.
    pub infers: bool,
    /// How many columns, from the first, are named by their own number.
    counted: u64,
    longest_name: usize,
}

impl Lookup {
    pub fn new(text_len: usize) -> Self {
        Self {
            // However large the integers are, their index stays smaller than the text.
            draft: Draft::with_number_index(text_len / 2),
            infers: true,
            counted: 0,
            longest_name: u32::MAX.to_string().len(),
        }
    }

    #[inline]
    pub fn declare(&mut self, name: &str, kind: ColumnKind) -> Result<(), LookupError> {
        self.longest_name = self.longest_name.max(name.len());
        self.draft.named_column(name, kind)?;
        Ok(())
    }

    /// Declares so many columns that are named by their numbers.
    pub fn declare_numbered(&mut self, count: u64, kind: ColumnKind) -> Result<(), LookupError> {
        if self.infers && count > 0 {
            return Err(LookupError::NumberedWithoutPrimary);
        }
        let first = (self.draft).columns(count.try_into().unwrap_or(usize::MAX), kind)?;
        if u64::from(first.get()) == self.counted {
            self.counted += count;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn named(&mut self, name: &str) -> Result<ColumnId, LookupError> {
        match self.draft.find_column(name) {
            Some(column) => Ok(column),
            None => self.undeclared(name),
        }
    }

    /// The column with this name, if finding it takes no wait for memory.
    #[inline(always)]
    pub fn name_at_hand(&self, name: &str) -> Option<ColumnId> {
        let is_quick = self.draft.name_count() <= FEW_NAMES;
        is_quick.then(|| self.draft.find_column(name))?
    }

    /// The column that a number names, if finding it takes no wait for memory.
    #[inline(always)]
    pub fn number_at_hand(&self, number: u64) -> Option<ColumnId> {
        if number < self.counted {
            Some(ColumnId::new(number as u32))
        } else if self.draft.wants_hints() {
            None
        } else {
            self.draft.find_unhashed(number)
        }
    }

    #[inline]
    pub fn numbered(&mut self, number: u64) -> Result<ColumnId, LookupError> {
        match self.draft.find_unhashed(number) {
            Some(column) => Ok(column),
            None => self.spelt(number),
        }
    }

    #[cold]
    fn spelt(&mut self, number: u64) -> Result<ColumnId, LookupError> {
        self.named(itoa::Buffer::new().format(number))
    }

    #[cold]
    fn undeclared(&mut self, name: &str) -> Result<ColumnId, LookupError> {
        let row = self.draft.next_row();
        if let Some((column, color)) = self.as_colored(name) {
            let (column, color) = (column.into(), color.into());
            return Err(LookupError::ColorInName { row, column, color });
        }
        if !self.infers {
            let column = name.into();
            return Err(BuildError::UnknownColumn { row, column }.into());
        }
        Ok(self.draft.named_column(name, ColumnKind::ONCE)?)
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
