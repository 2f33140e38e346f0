//! Branches on orbits.
//!
//! If an automorphism maps one row to another, equally many solutions have each. So in a column
//! that takes exactly one row, one row of each orbit is searched and stands for the others. That
//! goes on level by level, and subproblems of a level that are isomorphic are merged.

use foldhash::HashMap;

use super::graph::Graph;
use super::probe::Prober;
use crate::engine::{Matrix, Residual};
use crate::run::{Recipe, Watch};
use crate::search::{Branch, Decision, Search};
use crate::tuning::threshold;
use crate::{Count, RowId, SearchError};

/// Modelled cycles for each cell: to build a graph, and for each node of the search on it.
pub(super) const GRAPH_WORK: f64 = threshold(150, 0) as f64;
const GRAPH_NODE_WORK: f64 = threshold(15, 0) as f64;
/// A subproblem is examined only if it is this many times the work of doing so.
const WORTH: f64 = 6.0;
/// Fewer rows to an orbit, or subproblems to a merged one, do not repay a poorer column.
const LEAST_GAIN: f64 = 1.4;
/// A group of this order is worth following for many levels, and outweighs a sweep from the root.
pub(super) const LARGE_GROUP: f64 = threshold(100, 4) as f64;
/// Bounds on memory and on the depth of the library's recursion.
const MOST_BRANCHES: usize = 1 << 18;
const MOST_CELLS: usize = 2_000_000;

pub(super) struct Splitter<'a> {
    pub recipe: &'a Recipe,
    pub search: &'a mut Search,
    pub watch: &'a Watch<'a>,
    /// The work that it may do, and that it has done.
    pub budget: f64,
    pub spent: f64,
    /// Whether a rival that may match this much work has the answer.
    pub is_overtaken: &'a mut dyn FnMut(f64) -> Result<bool, SearchError>,
    /// The most bytes of canonical forms to hold.
    pub memory: u64,
}

pub(super) struct Split {
    pub branches: Vec<Branch>,
    /// The order of the group at the root.
    pub order: f64,
}

/// A subproblem with the way that it would fork.
struct Examined {
    branch: Branch,
    order: f64,
    /// One row of each orbit in the best column, with how many it stands for.
    orbits: Vec<(RowId, u64)>,
    /// The rows of that column to each orbit.
    gain: f64,
}

impl Splitter<'_> {
    /// Branches that add up to `root`, if symmetry makes them fewer.
    pub fn split(mut self, root: &Branch) -> Result<Option<Split>, SearchError> {
        let (mut level, mut finished) = (vec![root.clone()], Vec::new());
        let mut order = None;
        while !level.is_empty() {
            let size = level.len();
            let (examined, merged) = self.examine_level(level, order, &mut finished)?;
            let is_merging = size as f64 >= LEAST_GAIN * (size - merged) as f64;
            level = Vec::new();
            for node in examined {
                let is_full = finished.len() + level.len() >= MOST_BRANCHES;
                // Symmetry that the weight does not yet account for may show up as merges later.
                let unspent = order.unwrap_or(node.order) * root.weight.to_f64()
                    / node.branch.weight.to_f64();
                let is_merging = is_merging || unspent >= LARGE_GROUP;
                if node.orbits.is_empty() || is_full || node.gain < LEAST_GAIN && !is_merging {
                    finished.push(node.branch);
                    continue;
                }
                order.get_or_insert(node.order);
                for &(row, size) in &node.orbits {
                    let mut child = node
                        .branch
                        .narrowed([Decision::Take(row)], 1.0 / node.orbits.len() as f64);
                    child.weight = &child.weight * &Count::from(size);
                    // An orbit as large as the group leaves none of it.
                    if is_merging || node.order > size as f64 {
                        &mut level
                    } else {
                        &mut finished
                    }
                    .push(child);
                }
            }
        }
        let share: f64 = finished.iter().map(|branch| branch.share).sum();
        finished
            .iter_mut()
            .for_each(|branch| branch.share *= root.share / share.max(f64::MIN_POSITIVE));
        Ok(order.map(|order| Split {
            branches: finished,
            order,
        }))
    }

    /// Returns the subproblems that were worth examining, and how many were merged into them.
    fn examine_level(
        &mut self,
        level: Vec<Branch>,
        root_order: Option<f64>,
        finished: &mut Vec<Branch>,
    ) -> Result<(Vec<Examined>, usize), SearchError> {
        let (mut examined, mut merged) = (Vec::<Examined>::new(), 0);
        let (mut forms, mut form_bytes) = (HashMap::default(), 0);
        let (is_root, with_form) = (root_order.is_none(), level.len() > 1);
        for branch in level {
            let Some((residual, matrix)) = self.subproblem(&branch, is_root)? else {
                finished.push(branch);
                continue;
            };
            let (graph, cells) = (Graph::new(&matrix), matrix.cell_count() as f64);
            // The search may try each vertex of a class before it finds that none are equivalent.
            let is_hopeful = !is_root || {
                let class = graph.largest_class();
                (class > 1 || graph.twin_order() > 1.0)
                    && class as f64 * cells <= 100.0 * self.budget
            };
            let Some(symmetries) = is_hopeful
                .then(|| graph.symmetries(with_form, self.watch))
                .transpose()?
                .flatten()
            else {
                finished.push(branch);
                continue;
            };
            self.spent += cells * (GRAPH_WORK + GRAPH_NODE_WORK * symmetries.nodes as f64);
            if let Some(form) = symmetries.form {
                if let Some(&place) = forms.get(&form) {
                    let twin: &mut Examined = &mut examined[place];
                    twin.branch.weight += &branch.weight;
                    merged += 1;
                    continue;
                }
                form_bytes += 4 * form.capacity() as u64;
                if form_bytes <= self.memory {
                    forms.insert(form, examined.len());
                }
            }
            let (orbits, gain) = best_column(
                &matrix,
                &symmetries.orbits,
                root_order.unwrap_or(symmetries.order) >= LARGE_GROUP,
            );
            let orbits = orbits
                .into_iter()
                .map(|(row, size)| (residual.rows[row.index()], size))
                .collect();
            examined.push(Examined {
                branch,
                order: symmetries.order,
                orbits,
                gain,
            });
        }
        Ok((examined, merged))
    }

    /// What is left under `branch`, if its symmetries are valid and worth looking for.
    fn subproblem(
        &mut self,
        branch: &Branch,
        is_root: bool,
    ) -> Result<Option<(Residual, Matrix)>, SearchError> {
        self.watch.check()?;
        if self.spent >= self.budget || (self.is_overtaken)(self.spent)? {
            return Ok(None);
        }
        self.recipe.begin(self.search, &branch.decisions);
        let Some(residual) = self.search.settle() else {
            return Ok(None);
        };
        let whole = &self.recipe.matrix;
        let cells = residual.cell_count(whole);
        // A rule has vouched for the automorphisms of the whole matrix, not of what is left of it.
        let is_whole = self.search.taken().is_empty() && cells == whole.cell_count();
        if cells > MOST_CELLS || self.recipe.rule.is_some() && !is_whole {
            return Ok(None);
        }
        let cost = 2.0 * GRAPH_WORK * cells as f64;
        if !is_root
            && Prober::new(self.recipe, self.search, 0).work(
                &branch.decisions,
                cost as u64 / 4,
                self.watch,
            )? < WORTH * cost
        {
            return Ok(None);
        }
        let matrix = whole.extract(&residual);
        Ok(Some((residual, matrix)))
    }
}

/// The orbits in the column that takes one row and has the fewest, for its size.
fn best_column(matrix: &Matrix, orbit_of: &[u32], is_long: bool) -> (Vec<(RowId, u64)>, f64) {
    let mut best = (f64::INFINITY, Vec::new(), 0.0);
    let rows_of = matrix.rows_by_column();
    for quota in matrix.quotas() {
        let vertex = matrix.row_count() as u32 + quota.column;
        if (quota.need, quota.room) != (1, 1) || orbit_of[vertex as usize] != vertex {
            continue;
        }
        let mut rows = rows_of.get(quota.column).to_vec();
        rows.sort_by_key(|row| orbit_of[row.index()]);
        let orbits = rows.chunk_by(|left, right| orbit_of[left.index()] == orbit_of[right.index()]);
        let count = orbits.clone().count() as f64;
        let gain = rows.len() as f64 / count;
        // Any real gain comes first. A wide fork makes a larger tree, but only slowly.
        let greedy = count.sqrt().sqrt() / gain + if gain < LEAST_GAIN { 1e9 } else { 0.0 };
        // Over many levels, a narrow tree matters most, and merging makes up the gain.
        let score = if is_long {
            count + rows.len() as f64 / 1e6
        } else {
            greedy
        };
        if score < best.0 {
            best = (
                score,
                orbits.map(|orbit| (orbit[0], orbit.len() as u64)).collect(),
                gain,
            );
        }
    }
    (best.1, best.2)
}
