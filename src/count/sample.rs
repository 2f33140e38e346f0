//! Draws solutions exactly uniformly: a random rank is followed down the search tree, by the
//! count under each alternative. The counts are kept, so later draws mostly find them ready.

use std::sync::Arc;

use fastrand::Rng;
use foldhash::HashMap;

use super::graph::Graph;
use super::symmetry::LARGE_GROUP;
use super::{Counter, components};
use crate::run::{Job, Recipe, SLICE, Watch};
use crate::search::{Branch, Care, Decision, Node, Pause, Search};
use crate::{Count, RowId, SearchError};

/// The most nodes to remember. Below them, counts are worked out for each draw.
const MOST_NODES: usize = 1 << 20;
/// Canonical forms get one part in so many of the memory.
const FORM_SHARE: u64 = 16;

/// Draws from each component by itself.
pub(crate) struct Sampler {
    /// The rows that every solution has.
    forced: Vec<RowId>,
    /// Each component, with the ids of its rows if it has renumbered them.
    trees: Vec<(Tree, Option<Vec<RowId>>)>,
    rng: Rng,
}

/// Goes down the tree, and counts the solutions in the alternatives that it meets.
struct Weigher {
    /// With a sweep, it has the cache that the total was counted with.
    job: Job,
    /// The decisions to the node that the job's search has in hand.
    path: Vec<Decision>,
    /// With a large group, most subproblems are isomorphic to one that has been counted.
    by_form: HashMap<Vec<u32>, Count>,
    form_bytes_left: u64,
}

struct Tree {
    weigher: Weigher,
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
        let has_twins = job.recipe.rule.is_none() && counter.stats.symmetries >= LARGE_GROUP;
        let form_bytes_left = if has_twins {
            counter.memory() / FORM_SHARE
        } else {
            0
        };
        Ok(Self {
            weigher: Weigher {
                job,
                path: Vec::new(),
                by_form: HashMap::default(),
                form_bytes_left,
            },
            total,
            forks: Vec::new(),
        })
    }

    fn unrank(&mut self, mut rank: Count, counter: &mut Counter) -> Result<&[RowId], SearchError> {
        self.weigher.go_to_root();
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
                    let node = self.weigher.job.search.node(Care::Quick);
                    if node.degree() == 0 {
                        debug_assert!(matches!(node, Node::Solved) && rank == 0);
                        return Ok(self.weigher.job.search.taken());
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
                    let alternative = Vec::from_iter(fork.node.alternative(number));
                    let count = self.weigher.count(&alternative, counter)?;
                    fork.counted.push((count, None));
                }
                let Some(beyond) = rank.checked_sub(&fork.counted[number].0) else {
                    break;
                };
                (rank, number) = (beyond, number + 1);
            }
            self.weigher.descend(fork.node.alternative(number));
            (place, parent) = (fork.counted[number].1, Some((here, number)));
        }
    }
}

impl Weigher {
    fn go_to_root(&mut self) {
        self.path.clear();
        self.job.recipe.begin(&mut self.job.search, &[]);
    }

    fn descend(&mut self, alternative: impl Iterator<Item = Decision>) {
        let depth = self.path.len();
        self.path.extend(alternative);
        self.job.search.decide(self.path[depth..].iter().copied());
    }

    /// The solutions in an alternative of the node in hand. Only a long count replays the path.
    fn count(
        &mut self,
        alternative: &[Decision],
        counter: &mut Counter,
    ) -> Result<Count, SearchError> {
        let job = &mut self.job;
        let budget = super::first_stage(&job.recipe);
        let attempt = |search: &mut Search| count_within(search, budget, counter.watch);
        if let Some(count) = job.search.aside(alternative.iter().copied(), attempt)? {
            return Ok(count);
        }
        let decisions = [&self.path, alternative].concat();
        if job.search.is_caching() {
            job.assign([Branch::whole().narrowed(decisions, 1.0)]);
            let count = counter.finish(job);
            job.recipe.begin(&mut job.search, &self.path);
            return count;
        }
        let form = self.form(alternative, counter.watch)?;
        if let Some(count) = form.as_ref().and_then(|form| self.by_form.get(form)) {
            return Ok(count.clone());
        }
        let mut recipe = self.job.recipe.clone();
        recipe.prefix.extend(decisions);
        let count = counter.count(recipe)?;
        if let Some(form) = form {
            self.form_bytes_left = self
                .form_bytes_left
                .saturating_sub(4 * form.capacity() as u64);
            self.by_form
                .extend((self.form_bytes_left > 0).then(|| (form, count.clone())));
        }
        Ok(count)
    }

    /// The canonical form of what is left in `alternative`, if forms are in use.
    fn form(
        &mut self,
        alternative: &[Decision],
        watch: &Watch,
    ) -> Result<Option<Vec<u32>>, SearchError> {
        let Job { recipe, search, .. } = &mut self.job;
        if self.form_bytes_left == 0 && self.by_form.is_empty() {
            return Ok(None);
        }
        let Some(residual) = search.aside(alternative.iter().copied(), Search::settle) else {
            return Ok(None);
        };
        let graph = Graph::new(&recipe.matrix.extract(&residual));
        Ok(graph
            .symmetries(true, watch)?
            .and_then(|symmetries| symmetries.form))
    }
}

/// The solutions of the branch that `search` has begun, if about `budget` work finds them all.
fn count_within(
    search: &mut Search,
    budget: u64,
    watch: &Watch,
) -> Result<Option<Count>, SearchError> {
    let until = search.work().saturating_add(budget);
    while search.work() < until {
        watch.check()?;
        if search.run(SLICE.min(until - search.work())) == Pause::Exhausted {
            return Ok(Some(search.found()));
        }
    }
    Ok(None)
}
