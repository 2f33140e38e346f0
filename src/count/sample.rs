//! Draws solutions exactly uniformly: a random rank is followed down the search tree, by the
//! count under each alternative. The counts are kept, so later draws mostly find them ready.

use std::sync::Arc;

use fastrand::Rng;

use super::{Counter, components};
use crate::run::{Job, Recipe};
use crate::search::{Branch, Care, Decision, Node};
use crate::{Count, RowId, SearchError};

/// The most nodes to remember. Below them, counts are worked out for each draw.
const MOST_NODES: usize = 1 << 20;

/// Draws from each component by itself.
pub(crate) struct Sampler {
    /// The rows that every solution has.
    forced: Vec<RowId>,
    /// Each component, with the ids of its rows if it has renumbered them.
    trees: Vec<(Tree, Option<Vec<RowId>>)>,
    rng: Rng,
}

struct Tree {
    /// With a sweep, it has the cache that the total was counted with.
    job: Job,
    total: Count,
    forks: Vec<Fork>,
}

struct Fork {
    node: Node,
    /// The alternatives counted so far, from the first, and where their own forks are kept.
    counted: Vec<(Count, Option<usize>)>,
}

impl Sampler {
    pub fn new(recipe: Recipe, seed: u64, counter: &mut Counter) -> Result<Self, SearchError> {
        let mut sampler = Self {
            forced: Vec::new(),
            trees: Vec::new(),
            rng: Rng::with_seed(seed),
        };
        if recipe.rule.is_none()
            && let Some((scout, residual)) = recipe.scout()
            && let found @ [_, _, ..] = &components::find(&recipe, scout.taken(), &residual)[..]
        {
            sampler.forced = scout.taken().to_vec();
            for component in found {
                let own = Recipe::new(
                    Arc::new(recipe.matrix.extract(&component.residual)),
                    recipe.engine,
                );
                sampler.trees.push((
                    Tree::new(own, counter)?,
                    Some(component.residual.rows.clone()),
                ));
            }
        } else {
            sampler.trees.push((Tree::new(recipe, counter)?, None));
        }
        Ok(sampler)
    }

    /// The rows of a solution in no order, or nothing if there is none.
    pub fn draw(&mut self, counter: &mut Counter) -> Result<Option<Vec<RowId>>, SearchError> {
        let mut rows = self.forced.clone();
        for (tree, ids) in &mut self.trees {
            if tree.total == 0 {
                return Ok(None);
            }
            let drawn = tree.unrank(tree.total.random_below(&mut self.rng), counter)?;
            rows.extend(
                drawn
                    .iter()
                    .map(|&row| ids.as_ref().map_or(row, |ids| ids[row.index()])),
            );
        }
        Ok(Some(rows))
    }
}

impl Tree {
    fn new(recipe: Recipe, counter: &mut Counter) -> Result<Self, SearchError> {
        let (mut job, _) = counter.plan(Job::new(recipe.clone(), [Branch::whole()]))?;
        let total = counter.finish(&mut job)?;
        // A longer prefix has fixed the solutions of some components.
        if job.recipe.prefix != recipe.prefix {
            job = Job::new(recipe, []);
        }
        Ok(Self {
            job,
            total,
            forks: Vec::new(),
        })
    }

    fn unrank(&mut self, mut rank: Count, counter: &mut Counter) -> Result<&[RowId], SearchError> {
        let mut path = Vec::new();
        let (mut place, mut parent) = (
            (!self.forks.is_empty()).then_some(0),
            None::<(usize, usize)>,
        );
        // Forks past the most that are kept last for this draw alone.
        self.forks.truncate(MOST_NODES);
        loop {
            counter.watch.check()?;
            let here = match place {
                Some(place) => place,
                None => {
                    self.job.recipe.begin(&mut self.job.search, &path);
                    let node = self.job.search.node(Care::Quick);
                    if node.degree() == 0 {
                        debug_assert!(matches!(node, Node::Solved) && rank == 0);
                        return Ok(self.job.search.taken());
                    }
                    if let Some((fork, number)) = parent.filter(|_| self.forks.len() < MOST_NODES) {
                        self.forks[fork].counted[number].1 = Some(self.forks.len());
                    }
                    self.forks.push(Fork {
                        node,
                        counted: Vec::new(),
                    });
                    self.forks.len() - 1
                }
            };
            let fork = &mut self.forks[here];
            let mut number = 0;
            // A rank that gets as far as the last alternative is in it, whatever its count.
            loop {
                if number + 1 == fork.node.degree() {
                    fork.counted.resize(number + 1, Default::default());
                    break;
                } else if number == fork.counted.len() {
                    let decisions = path
                        .iter()
                        .copied()
                        .chain(fork.node.alternative(number))
                        .collect();
                    fork.counted
                        .push((count(&mut self.job, decisions, counter)?, None));
                }
                let Some(beyond) = rank.checked_sub(&fork.counted[number].0) else {
                    break;
                };
                (rank, number) = (beyond, number + 1);
            }
            path.extend(fork.node.alternative(number));
            (place, parent) = (fork.counted[number].1, Some((here, number)));
        }
    }
}

fn count(
    job: &mut Job,
    decisions: Vec<Decision>,
    counter: &mut Counter,
) -> Result<Count, SearchError> {
    job.assign([Branch {
        decisions: decisions.clone(),
        ..Branch::whole()
    }]);
    if job.search.is_caching() {
        return counter.finish(job);
    } else if job.count_for(super::first_stage(&job.recipe), counter.watch)? {
        return Ok(job.found());
    }
    let mut recipe = job.recipe.clone();
    recipe.prefix.extend(decisions);
    counter.count(recipe)
}
