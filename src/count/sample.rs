//! Draws solutions exactly uniformly: a random rank is followed down the search tree, by the
//! count under each alternative. The counts are kept, so later draws mostly find them ready.

use fastrand::Rng;

use super::Counter;
use crate::run::{Job, Recipe};
use crate::search::{Branch, Decision, Node};
use crate::{Count, RowId, SearchError};

/// The most nodes to remember. Below them, counts are worked out for each draw.
const MOST_NODES: usize = 1 << 20;

/// The alternatives of a node that have been counted so far, from the first.
#[derive(Default)]
struct Counted {
    alternatives: Vec<(Count, Option<u32>)>,
}

pub(crate) struct Sampler {
    /// For the whole problem. With a sweep, it has the cache that the total was counted with.
    job: Job,
    total: Count,
    rng: Rng,
    tree: Vec<Counted>,
}

impl Sampler {
    pub fn new(recipe: Recipe, seed: u64, counter: &mut Counter) -> Result<Self, SearchError> {
        let (mut job, _) = counter.plan(Job::new(recipe.clone(), [Branch::whole()]))?;
        let total = counter.finish(&mut job)?;
        // A longer prefix has fixed the solutions of some components.
        if job.recipe.prefix != recipe.prefix {
            job = counter.resume(recipe, true, Vec::new());
        }
        Ok(Self {
            job,
            total,
            rng: Rng::with_seed(seed),
            tree: vec![Counted::default()],
        })
    }

    /// The rows of a solution in no order, or nothing if there is none.
    pub fn draw(&mut self, counter: &mut Counter) -> Result<Option<&[RowId]>, SearchError> {
        if self.total == 0 {
            return Ok(None);
        }
        let mut rank = self.total.random_below(&mut self.rng);
        let (mut path, mut place) = (Vec::new(), Some(0));
        self.job.recipe.begin(&mut self.job.search, &path);
        loop {
            counter.watch.check()?;
            let node = self.job.search.node(false);
            let Some(last) = node.degree().checked_sub(1) else {
                debug_assert!(matches!(node, Node::Solved) && rank == 0);
                return Ok(Some(self.job.search.taken()));
            };
            let mut counted = place
                .map(|place| std::mem::take(&mut self.tree[place]))
                .unwrap_or_default();
            let known = counted.alternatives.len();
            let mut number = 0;
            loop {
                if number == counted.alternatives.len() {
                    // A rank that has come this far must be in the last alternative.
                    let decisions = path
                        .iter()
                        .copied()
                        .chain(node.alternative(number))
                        .collect();
                    let count = if number == last {
                        self.total.clone()
                    } else {
                        self.count(decisions, counter)?
                    };
                    counted.alternatives.push((count, None));
                }
                let Some(beyond) = rank.checked_sub(&counted.alternatives[number].0) else {
                    break;
                };
                (rank, number) = (beyond, number + 1);
            }
            if counted.alternatives.len() > known {
                self.job.recipe.begin(&mut self.job.search, &path);
            }
            path.extend(node.alternative(number));
            self.job.search.decide(node.alternative(number));
            let child = &mut counted.alternatives[number].1;
            if child.is_none() && place.is_some() && self.tree.len() < MOST_NODES {
                *child = Some(self.tree.len() as u32);
                self.tree.push(Counted::default());
            }
            if let Some(parent) = std::mem::replace(&mut place, child.map(|child| child as usize)) {
                self.tree[parent] = counted;
            }
        }
    }

    fn count(
        &mut self,
        decisions: Vec<Decision>,
        counter: &mut Counter,
    ) -> Result<Count, SearchError> {
        self.job.assign([Branch {
            decisions: decisions.clone(),
            ..Branch::whole()
        }]);
        if self.job.search.is_caching() {
            return counter.finish(&mut self.job);
        } else if self
            .job
            .count_for(super::first_stage(&self.job.recipe), counter.watch)?
        {
            return Ok(self.job.found());
        }
        let mut recipe = Recipe {
            pin: None,
            ..self.job.recipe.clone()
        };
        recipe.prefix.extend(decisions);
        counter.count(recipe)
    }
}
