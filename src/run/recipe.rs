//! All that it takes to set up a search, so that each thread can make its own.

use std::sync::Arc;

use crate::count::Cache;
use crate::engine::{Matrix, Residual};
use crate::search::guide::NewGuide;
use crate::search::rule::{AnyRule, Shortcuts};
use crate::search::{Care, Decision, Search};
use crate::{Engine, RowId};

/// The subproblem after the prefix, which must fork, laid out for a sweep with a cache.
#[derive(Clone)]
pub(crate) struct Pin {
    pub layout: Arc<Residual>,
    pub cache: Arc<Cache>,
}

#[derive(Clone)]
pub(crate) struct Recipe {
    pub matrix: Arc<Matrix>,
    pub engine: Engine,
    pub rule: Option<Arc<dyn AnyRule>>,
    pub guide: Option<Arc<NewGuide>>,
    /// Decisions that come before those of every branch.
    pub prefix: Vec<Decision>,
    pub pin: Option<Pin>,
}

impl Recipe {
    pub fn new(matrix: Arc<Matrix>, engine: Engine) -> Self {
        Self {
            matrix,
            engine,
            rule: None,
            guide: None,
            prefix: Vec::new(),
            pin: None,
        }
    }

    pub fn search(&self) -> Box<Search> {
        let mut search = Box::new(Search::new(self.matrix.clone(), self.engine));
        self.prepare(&mut search);
        search
    }

    /// Readies a search that is for this matrix and engine, and has not been pinned.
    pub fn prepare(&self, search: &mut Search) {
        search.reset(self.rule.as_deref());
        if let Some(new_guide) = &self.guide {
            search.set_guide(new_guide());
        }
        if let Some(pin) = &self.pin {
            search.begin(self.prefix.iter().copied());
            search.node(Care::Quick);
            search.pin(&pin.layout, pin.cache.clone());
        }
    }

    /// Starts `search` on the prefix and then `decisions`.
    #[inline]
    pub fn begin(&self, search: &mut Search, decisions: &[Decision]) {
        let prefix = if self.pin.is_some() {
            &[]
        } else {
            &self.prefix[..]
        };
        search.begin(prefix.iter().chain(decisions).copied());
    }

    /// A search at the node after the prefix, with what is left there, if that node forks.
    pub fn scout(&self) -> Option<(Box<Search>, Residual)> {
        let (scout, residual) = self.follow_prefix();
        Some((scout, residual?))
    }

    /// The rows that the prefix leads to, and what is then left.
    pub fn after_prefix(&self) -> (Vec<RowId>, Residual) {
        if self.prefix.is_empty() {
            // An engine for all of a huge matrix would double the memory.
            return (Vec::new(), Residual::whole(&self.matrix));
        }
        let (search, residual) = self.follow_prefix();
        (search.taken().to_vec(), residual.unwrap_or_default())
    }

    fn follow_prefix(&self) -> (Box<Search>, Option<Residual>) {
        let mut search = self.search();
        self.begin(&mut search, &[]);
        let residual = search.settle();
        (search, residual)
    }

    pub fn shortcuts(&self) -> Shortcuts {
        let all = Shortcuts {
            symmetry: true,
            components: true,
            cache: true,
            layers: false,
        };
        self.rule.as_ref().map_or(all, |rule| rule.shortcuts())
    }
}
