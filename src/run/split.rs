//! Cuts a search into many small branches and deals them out to the parts.
//!
//! Every part works out the whole split by itself, so nothing here may depend on the machine.

use std::collections::BinaryHeap;

use super::fingerprint::{Fingerprint, Fingerprinter};
use super::{Job, Recipe, Watch};
use crate::count::probe::Prober;
use crate::search::{Branch, Care, Node, Search};
use crate::tuning::threshold;
use crate::{Engine, Part, SearchError};

/// Branches for each part: more come out more even, and each part pays for cutting them all.
const PIECES: std::ops::RangeInclusive<f64> = 48.0..=2048.0;
/// The most branches, for memory's sake.
const MOST_BRANCHES: f64 = 1e6;
/// Modelled cycles to cut one branch, times the 100 that it may be of a part's work.
const PIECE_WORK: f64 = 100.0 * 2000.0;
/// Work for a rough idea of the size of the search.
const PROBE_WORK: u64 = threshold(200_000, 100);
/// Changes with the method, so that parts cut by different releases are never merged.
const METHOD: u32 = 1;

/// Replaces the queue of `job`, which is not underway, by one part's.
/// What is in its total already goes to part 0.
pub(crate) fn keep_part(
    job: &mut Job,
    part: Part,
    watch: &Watch,
) -> Result<Fingerprint, SearchError> {
    let parts = f64::from(part.of());
    // Engines measure work and order optional rows differently, so the cuts are made on one.
    let recipe = Recipe {
        engine: Engine::Auto,
        ..job.recipe.clone()
    };
    let mut own = (job.recipe.engine != recipe.engine).then(|| recipe.search());
    let search = own.as_mut().unwrap_or(&mut job.search);
    let work = match job.queue.front() {
        Some(branch) => {
            Prober::new(&recipe, search, 0).work(&branch.decisions, PROBE_WORK, watch)?
                / branch.share
        }
        None => 0.0,
    };
    let pieces = (work / parts / parts / PIECE_WORK).clamp(*PIECES.start(), *PIECES.end());
    let wanted = if part.of() == 1 {
        0
    } else {
        (pieces * parts).min(MOST_BRANCHES) as usize
    };
    let mut branches = cut(
        job.queue.drain(..).map(Some).collect(),
        wanted,
        &recipe,
        search,
        watch,
    )?;

    let mut fingerprint = Fingerprinter::default();
    fingerprint
        .number(METHOD)
        .number(part.of())
        .text(&job.total)
        .decisions(&job.recipe.prefix);
    branches
        .iter()
        .for_each(|branch| _ = fingerprint.branch(branch));
    // Largest first, and each round of the deal in another order, so that no part is favoured.
    branches.sort_by(|left, right| right.share.total_cmp(&left.share));
    let mut rng = fastrand::Rng::with_seed(0);
    for round in branches.chunks_mut(part.of() as usize) {
        let dealt = (part.index() as usize + rng.u32(..part.of()) as usize) % part.of() as usize;
        fingerprint.number(rng.get_seed());
        job.queue.extend(round.get(dealt).cloned());
    }
    let share: f64 = job.queue.iter().map(|branch| branch.share).sum();
    job.queue
        .iter_mut()
        .for_each(|branch| branch.share /= share.max(f64::MIN_POSITIVE));
    if part.index() > 0 {
        job.total = 0.into();
    }
    Ok(fingerprint.finish())
}

/// Forks the largest branch until there are `wanted`, or none forks.
fn cut(
    mut branches: Vec<Option<Branch>>,
    wanted: usize,
    recipe: &Recipe,
    search: &mut Search,
    watch: &Watch,
) -> Result<Vec<Branch>, SearchError> {
    let rank = |branch: &Branch, place: usize| (branch.share.to_bits(), std::cmp::Reverse(place));
    let mut largest: BinaryHeap<_> = branches
        .iter()
        .flatten()
        .enumerate()
        .map(|(place, branch)| rank(branch, place))
        .collect();
    // A long chain of forks with one live alternative must not go on for ever.
    let (mut count, mut forks_left) = (branches.len(), 4 * wanted);
    while count < wanted
        && forks_left > 0
        && let Some((_, std::cmp::Reverse(place))) = largest.pop()
        && let Some(branch) = branches[place].take()
    {
        watch.check()?;
        forks_left -= 1;
        recipe.begin(search, &branch.decisions);
        let node = search.node(Care::Quick);
        if let Node::Solved = node {
            branches[place] = Some(branch);
            continue;
        }
        for number in 0..node.degree() {
            let child = branch.narrowed(node.alternative(number), 1.0 / node.degree() as f64);
            largest.push(rank(&child, branches.len()));
            branches.push(Some(child));
        }
        count = count + node.degree() - 1;
    }
    Ok(branches.into_iter().flatten().collect())
}
