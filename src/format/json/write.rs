//! Writes JSON, one row a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::{Bounds, ColumnId, ColumnKind, Cost, Problem, Row, harmless};

pub fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    write_with(problem, out, Cost::to_string)
}

/// Writes costs as `spell` does.
pub(super) fn write_with(
    problem: &Problem,
    out: &mut impl Write,
    spell: fn(&Cost) -> String,
) -> io::Result<()> {
    let mut writer = Writer {
        problem,
        out,
        spell,
    };
    writer.text("{\n  \"primary\": ")?;
    let primary = writer.section(true, 0)?;
    if primary < problem.column_count() {
        writer.text(",\n  \"secondary\": ")?;
        writer.section(false, primary)?;
    }
    writer.text(",\n  \"rows\": [")?;
    writer.separated(problem.rows(), ",", |writer, row| {
        writer.text("\n    ")?;
        writer.row(row)
    })?;
    writer.text("\n  ]\n}\n")
}

struct Writer<'p, W> {
    problem: &'p Problem,
    out: W,
    spell: fn(&Cost) -> String,
}

impl<W: Write> Writer<'_, W> {
    /// Writes the primary or the secondary columns, and returns how many there are. Their count
    /// alone will do if they are plain and are numbered from `first`, as a reader would do it.
    fn section(&mut self, is_primary: bool, first: usize) -> io::Result<usize> {
        let runs = self
            .problem
            .runs()
            .iter()
            .filter(|run| run.kind.is_primary() == is_primary);
        let count = runs.clone().map(|run| run.ids.len()).sum();
        let is_countable = runs.clone().all(|run| {
            let is_plain = matches!(run.kind, ColumnKind::ONCE | ColumnKind::Secondary);
            is_plain && !run.is_named() && run.ids.start as usize == first
        });
        if is_countable {
            write!(self.out, "{count}")?;
        } else {
            let columns = runs.flat_map(|run| run.columns());
            self.list(columns, Self::declaration)?;
        }
        Ok(count)
    }

    fn declaration(&mut self, column: ColumnId) -> io::Result<()> {
        match self.problem.kind(column) {
            ColumnKind::ONCE | ColumnKind::Secondary => self.column(column),
            ColumnKind::Primary(Bounds { min, max }) => {
                self.text("{\"name\": ")?;
                self.column(column)?;
                write!(
                    self.out,
                    ", \"min\": {min}, \"max\": {}}}",
                    serde_json::json!(max)
                )
            }
        }
    }

    fn row(&mut self, row: Row) -> io::Result<()> {
        if row.name().is_none() && !self.problem.has_costs() {
            return self.entries(row);
        }
        self.text("{")?;
        if let Some(name) = row.name() {
            self.text("\"name\": ")?;
            self.string(name)?;
            self.text(", ")?;
        }
        self.text("\"columns\": ")?;
        self.entries(row)?;
        if self.problem.has_costs() {
            write!(self.out, ", \"cost\": {}", (self.spell)(&row.cost()))?;
        }
        self.text("}")
    }

    fn entries(&mut self, row: Row) -> io::Result<()> {
        self.list(row.entries(), |writer, entry| {
            let Some(color) = entry.color else {
                return writer.column(entry.column);
            };
            writer.text("{\"column\": ")?;
            writer.column(entry.column)?;
            writer.text(", \"color\": ")?;
            writer.string(writer.problem.color_name(color))?;
            writer.text("}")
        })
    }

    fn column(&mut self, column: ColumnId) -> io::Result<()> {
        match self.problem.given_name(column) {
            Some(name) => self.string(name),
            None => self.text(itoa::Buffer::new().format(column.get())),
        }
    }

    fn list<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.text("[")?;
        self.separated(items, ", ", write)?;
        self.text("]")
    }

    fn separated<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        separator: &str,
        write: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.text(separator)?;
            }
            write(self, item)?;
        }
        Ok(())
    }

    fn string(&mut self, string: &str) -> io::Result<()> {
        Ok(string.serialize(&mut Serializer::with_formatter(&mut self.out, Harmless))?)
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }
}

struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        harmless::write_json_fragment(out, text)
    }
}
