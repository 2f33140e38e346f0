//! The hook for conditions that a matrix cannot state compactly.

use crate::RowId;

/// A condition on solutions that is checked as they grow, such as "no short cycle".
///
/// Its verdict must depend only on the set of rows, not on the order in which they arrive. Each
/// thread works on its own clone.
///
/// ```
/// use pavane::{Effects, Problem, RowId, Rule};
///
/// /// Allows at most two rows.
/// #[derive(Clone)]
/// struct Short(usize);
///
/// impl Rule for Short {
///     fn take(&mut self, _: RowId, effects: &mut Effects) {
///         self.0 += 1;
///         if self.0 > 2 {
///             effects.reject();
///         }
///     }
///     fn undo(&mut self, _: RowId) {
///         self.0 -= 1;
///     }
/// }
///
/// let problem: Problem = serde_json::from_str(r#"[["a"], ["b"], ["c"], ["a", "b"]]"#)?;
/// assert_eq!(problem.solver().rule(Short(0)).count()?.count, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Rule: Send + Sync {
    /// `row` has joined the partial solution.
    fn take(&mut self, row: RowId, effects: &mut Effects);

    /// Takes back the latest row, a rejected one too.
    fn undo(&mut self, row: RowId);

    /// Whether the rows taken, which solve the matrix, are a solution.
    fn accepts(&self) -> bool {
        true
    }

    /// The counting shortcuts that stay correct under this rule. By default, none.
    fn shortcuts(&self) -> Shortcuts {
        Shortcuts::default()
    }

    /// For [`Shortcuts::cache`]: appends all that later verdicts depend on, beyond which rows are
    /// still possible and what the columns still need. Shorter and rarer distinctions count faster.
    fn write_key(&mut self, _key: &mut Vec<u8>) {}

    /// For [`Shortcuts::layers`]: goes to the state that wrote `key`, which must therefore say all
    /// that the rule needs to know. Only rows that are taken after this will be undone.
    fn read_key(&mut self, _key: &[u8]) {}

    /// Names the rule and its settings, so that checkpoints and parts of another rule are refused.
    fn name(&self) -> &str {
        std::any::type_name::<Self>()
    }
}

/// The counting shortcuts that a [`Rule`] opts in to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shortcuts {
    /// Every automorphism of the matrix keeps the rule's verdict.
    pub symmetry: bool,
    /// Rows that share no column, directly or through other rows, never affect each other's
    /// verdict, and the rule accepts a solution just when it accepts each such part.
    pub components: bool,
    /// [`Rule::write_key`] tells apart all states with different futures.
    pub cache: bool,
    /// Besides that, [`Rule::read_key`] returns to any state, and the rule itself refuses whatever
    /// goes against what it forbids or requires. Large counts then take far less time and memory.
    /// It has no effect beside another rule.
    pub layers: bool,
}

/// What follows from a row that a [`Rule`] is told of.
#[derive(Debug, Default)]
pub struct Effects {
    pub(crate) forbidden: Vec<RowId>,
    pub(crate) required: Vec<RowId>,
    pub(crate) rejected: bool,
}

impl Effects {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.forbidden.clear();
        self.required.clear();
        self.rejected = false;
    }

    /// No solution with the rows so far has `row`.
    #[inline]
    pub fn forbid(&mut self, row: RowId) {
        self.forbidden.push(row);
    }

    /// Every solution with the rows so far has `row`.
    #[inline]
    pub fn require(&mut self, row: RowId) {
        self.required.push(row);
    }

    /// There is no solution with the rows so far.
    #[inline]
    pub fn reject(&mut self) {
        self.rejected = true;
    }
}

/// A rule behind a pointer.
pub(crate) trait AnyRule: Rule {
    fn boxed_clone(&self) -> Box<dyn AnyRule>;
    fn undo_all(&mut self, rows: &[RowId]);
    /// Appends the key that it would have with `rows` too, unless it rejects one.
    fn write_key_after(&mut self, rows: &[RowId], effects: &mut Effects, key: &mut Vec<u8>)
    -> bool;
}

impl<R: Rule + Clone + 'static> AnyRule for R {
    fn boxed_clone(&self) -> Box<dyn AnyRule> {
        Box::new(self.clone())
    }

    fn undo_all(&mut self, rows: &[RowId]) {
        rows.iter().rev().for_each(|&row| self.undo(row));
    }

    fn write_key_after(
        &mut self,
        rows: &[RowId],
        effects: &mut Effects,
        key: &mut Vec<u8>,
    ) -> bool {
        effects.clear();
        let rejected = rows.iter().position(|&row| {
            self.take(row, effects);
            effects.rejected
        });
        if rejected.is_none() {
            self.write_key(key);
        }
        self.undo_all(&rows[..rejected.map_or(rows.len(), |place| place + 1)]);
        rejected.is_none()
    }
}

impl Clone for Box<dyn AnyRule> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
