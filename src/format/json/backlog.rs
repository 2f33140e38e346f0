//! Puts lookups off and does them in one short loop, so that their waits for memory overlap.

use std::borrow::Cow;

use super::lookup::{Lookup, LookupError};
use super::value::Label;
use crate::tuning::threshold;
use crate::{ColorId, ColumnId, ColumnKind, Problem, ReadError, RowId};

/// How many tasks wait before they are done.
#[derive(Clone, Copy)]
pub struct Batch(usize);

impl Batch {
    /// Enough to overlap, and few enough that what they read stays in the cache.
    pub const QUICK: Self = Self(threshold(256, 3) as usize);

    /// A batch shows a fault only after the parser has moved on, so a reading that fails is
    /// repeated task by task to find the place.
    pub fn read<T>(read: impl Fn(Self) -> Result<T, ReadError>) -> Result<T, ReadError> {
        read(Self::QUICK).or_else(|_| read(Self(1)))
    }
}

/// Each `usize` is the position of an entry in the draft.
#[derive(Clone, Copy)]
enum Task<'t> {
    Declare(&'t str, ColumnKind),
    Find(usize, &'t str),
    FindNumber(usize, u64),
    Color(usize, ColorId),
}

pub struct Backlog<'t> {
    /// Its draft has every row and entry, but lags in the rest until [`Self::settle`].
    pub lookup: Lookup,
    batch: Batch,
    tasks: Vec<Task<'t>>,
    /// How many rows are known to have no column twice.
    checked: u32,
}

impl<'t> Backlog<'t> {
    pub fn new(lookup: Lookup, batch: Batch) -> Self {
        Self {
            lookup,
            batch,
            tasks: Vec::new(),
            checked: 0,
        }
    }

    #[inline]
    pub fn declare(&mut self, label: Label<'t>, kind: ColumnKind) -> Result<(), LookupError> {
        if let Label::Text(Cow::Borrowed(name)) = label {
            return self.defer(Task::Declare(name, kind));
        }
        self.settle()?;
        label.spell(|name| self.lookup.declare(name, kind))
    }

    /// Adds an entry to the next row.
    #[inline(always)]
    pub fn push(&mut self, label: Label<'t>) -> Result<(), LookupError> {
        let column = match label {
            Label::Number(number) => match self.lookup.number_at_hand(number) {
                Some(column) => column,
                None => return self.push_later(|at| Task::FindNumber(at, number)),
            },
            Label::Text(Cow::Borrowed(name)) => match self.lookup.name_at_hand(name) {
                Some(column) => column,
                None => return self.push_later(|at| Task::Find(at, name)),
            },
            Label::Text(Cow::Owned(name)) => return self.push_now(&name),
        };
        self.lookup.draft.push_column(column);
        Ok(())
    }

    /// For a name that is no slice of the text, and so cannot wait.
    #[inline(never)]
    fn push_now(&mut self, name: &str) -> Result<(), LookupError> {
        self.settle()?;
        let column = self.lookup.named(name)?;
        self.lookup.draft.push_column(column);
        Ok(())
    }

    #[inline(always)]
    fn push_later(&mut self, task: impl FnOnce(usize) -> Task<'t>) -> Result<(), LookupError> {
        let at = self.lookup.draft.push_column(ColumnId::new(0));
        self.defer(task(at))
    }

    /// Gives the newest entry a color.
    #[inline]
    pub fn color(&mut self, color: &Label) -> Result<(), LookupError> {
        let draft = &mut self.lookup.draft;
        let color = color.spell(|name| draft.color(name));
        let at = draft.entry_count() - 1;
        self.defer(Task::Color(at, color))
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<RowId, LookupError> {
        let row = self.lookup.draft.end_unchecked_row::<String>()?;
        if self.tasks.is_empty() {
            self.check_rows()?;
        }
        Ok(row)
    }

    pub fn build(mut self) -> Result<Problem, LookupError> {
        self.settle()?;
        Ok(self.lookup.draft.build())
    }

    #[inline(always)]
    fn defer(&mut self, task: Task<'t>) -> Result<(), LookupError> {
        self.tasks.push(task);
        match self.tasks.len() < self.batch.0 {
            true => Ok(()),
            false => self.settle(),
        }
    }

    /// Does every task, and checks the rows that are then complete.
    #[inline(never)]
    pub fn settle(&mut self) -> Result<(), LookupError> {
        let Self { lookup, tasks, .. } = self;
        if tasks.len() > 1 && lookup.draft.wants_hints() {
            let names = tasks.iter().filter_map(|task| match task {
                Task::Declare(name, _) | Task::Find(_, name) => Some(name.as_bytes()),
                _ => None,
            });
            lookup.draft.expect_columns(names);
            lookup
                .draft
                .expect_numbers(tasks.iter().filter_map(|task| match *task {
                    Task::FindNumber(_, number) => Some(number),
                    _ => None,
                }));
        }
        for &task in &*tasks {
            match task {
                Task::Declare(name, kind) => lookup.declare(name, kind)?,
                Task::Find(at, name) => {
                    let column = lookup.named(name)?;
                    lookup.draft.replace_column(at, column);
                }
                Task::FindNumber(at, number) => {
                    let column = lookup.numbered(number)?;
                    lookup.draft.replace_column(at, column);
                }
                Task::Color(at, color) => lookup.draft.color_entry(at, color)?,
            }
        }
        tasks.clear();
        self.check_rows()
    }

    #[inline]
    fn check_rows(&mut self) -> Result<(), LookupError> {
        let draft = &self.lookup.draft;
        for row in self.checked..draft.next_row().get() {
            draft.check_row(RowId::new(row))?;
        }
        self.checked = draft.next_row().get();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::Format;

    /// A row for each line from the second, with `fault` as row `at`.
    fn text(fault: &str, at: usize) -> String {
        let mut rows = [r#"["a", 7]"#; 8];
        rows[at] = fault;
        let rows = rows.join(",\n");
        format!("{{\"primary\": [\"a\", 7], \"rows\": [\n{rows}]}}")
    }

    #[test]
    fn a_fault_is_placed_wherever_it_falls_in_a_batch() {
        for fault in [
            r#"["z"]"#,
            "[8]",
            r#"["7", 7]"#,
            r#"["a", "\u0061"]"#,
            r#"[{"color": 1, "column": 7}]"#,
        ] {
            for at in 0..8 {
                let error = Format::Json.read(text(fault, at)).unwrap_err();
                assert_eq!(error.line(), at + 2, "{error}");
                assert!(error.cause().starts_with(&format!("row {at} ")), "{error}");
            }
        }
    }

    #[test]
    fn undeclared_columns_keep_their_order_however_they_are_written() {
        let text = r#"[["b", 3, "\u0061", {"column": 2}], [-1, "3", 4000000000, "a", "2", 1]]"#;
        let problem = Format::Json.read(text).unwrap();
        let names = problem.columns().map(|(id, _)| problem.column_name(id));
        assert_eq!(Vec::from_iter(names).join(" "), "b 3 a 2 -1 4000000000 1");
    }
}
