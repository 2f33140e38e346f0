//! Two rules as one.

use std::sync::Arc;

use super::rule::AnyRule;
use crate::{Effects, RowId, Rule, Shortcuts};

#[derive(Clone)]
pub(crate) struct Both {
    rules: [Box<dyn AnyRule>; 2],
    name: String,
}

impl Both {
    /// `rule`, together with any that came `before`.
    pub fn of(before: Option<&dyn AnyRule>, rule: impl Rule + Clone + 'static) -> Arc<dyn AnyRule> {
        match before {
            Some(before) => Arc::new(Self {
                name: format!("{} and {:?}", before.name(), rule.name()),
                rules: [before.boxed_clone(), Box::new(rule)],
            }),
            None => Arc::new(rule),
        }
    }
}

impl Rule for Both {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        self.rules
            .iter_mut()
            .for_each(|rule| rule.take(row, effects));
    }

    fn undo(&mut self, row: RowId) {
        self.rules.iter_mut().for_each(|rule| rule.undo(row));
    }

    fn accepts(&self) -> bool {
        self.rules.iter().all(|rule| rule.accepts())
    }

    fn shortcuts(&self) -> Shortcuts {
        let [first, second] = self.rules.each_ref().map(|rule| rule.shortcuts());
        Shortcuts {
            symmetry: first.symmetry && second.symmetry,
            components: first.components && second.components,
            cache: first.cache && second.cache,
            layers: false,
        }
    }

    fn write_key(&mut self, key: &mut Vec<u8>) {
        let [first, second] = &mut self.rules;
        first.write_key(key);
        let start = key.len();
        second.write_key(key);
        // Keys vary in length, so the same bytes could otherwise be two different pairs.
        key.extend(((key.len() - start) as u32).to_le_bytes());
    }

    fn name(&self) -> &str {
        &self.name
    }
}
