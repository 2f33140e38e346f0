//! Cuts a search into many small branches and deals them out to the parts.
//!
//! Every part works out the whole split by itself, so nothing here may depend on the machine.

use std::cmp::Reverse;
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
const METHOD: u32 = 2;

/// A branch and how it forks. Only the alternatives that a part keeps are made into branches.
struct Stem {
    branch: Branch,
    /// It is [`Node::Solved`] for a branch that is left whole.
    node: Node,
}

/// One alternative of a stem. The largest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    share_bits: Reverse<u64>,
    stem: usize,
    number: usize,
}

impl Stem {
    fn width(&self) -> usize {
        self.node.degree().max(1)
    }

    fn alternative(&self, number: usize) -> Branch {
        self.branch
            .narrowed(self.node.alternative(number), 1.0 / self.width() as f64)
    }

    /// Its pieces, if it is the stem at `place`.
    fn pieces(&self, place: usize) -> impl Iterator<Item = Reverse<Piece>> {
        let share_bits = Reverse((self.branch.share / self.width() as f64).to_bits());
        (0..self.width()).map(move |number| {
            Reverse(Piece {
                share_bits,
                stem: place,
                number,
            })
        })
    }
}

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
    let whole = job.queue.drain(..).map(|branch| Stem {
        branch,
        node: Node::Solved,
    });
    let mut stems: Vec<_> = whole.collect();
    let mut pieces = cut(&mut stems, wanted, &recipe, search, watch)?;

    let mut fingerprint = Fingerprinter::default();
    fingerprint
        .number(METHOD)
        .number(part.of())
        .text(&job.total)
        .decisions(&job.recipe.prefix);
    for Stem { branch, node } in &stems {
        fingerprint.branch(branch).number(node.degree() as u64);
        if let Node::Fork { rows, .. } = node {
            rows.iter()
                .for_each(|row| _ = fingerprint.number(row.get()));
        }
    }
    // Largest first, and each round of the deal in another order, so that no part is favoured.
    pieces.sort_unstable();
    let mut rng = fastrand::Rng::with_seed(0);
    for round in pieces.chunks(part.of() as usize) {
        let dealt = (part.index() as usize + rng.u32(..part.of()) as usize) % part.of() as usize;
        fingerprint.number(rng.get_seed());
        job.queue.extend(
            round
                .get(dealt)
                .map(|piece| stems[piece.stem].alternative(piece.number)),
        );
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

/// Forks the largest piece until there are `wanted`, or none forks.
fn cut(
    stems: &mut Vec<Stem>,
    wanted: usize,
    recipe: &Recipe,
    search: &mut Search,
    watch: &Watch,
) -> Result<Vec<Piece>, SearchError> {
    let pieces = stems
        .iter()
        .enumerate()
        .flat_map(|(place, stem)| stem.pieces(place));
    let (mut largest, mut solved) = (BinaryHeap::from_iter(pieces), Vec::new());
    // A long chain of forks with one live alternative must not go on for ever.
    let mut forks_left = 4 * wanted;
    while largest.len() + solved.len() < wanted
        && forks_left > 0
        && let Some(Reverse(piece)) = largest.pop()
    {
        watch.check()?;
        forks_left -= 1;
        let branch = stems[piece.stem].alternative(piece.number);
        recipe.begin(search, &branch.decisions);
        match search.node(Care::Quick) {
            Node::Dead => {}
            Node::Solved => solved.push(piece),
            node => {
                let stem = Stem { branch, node };
                largest.extend(stem.pieces(stems.len()));
                stems.push(stem);
            }
        }
    }
    Ok(largest
        .into_iter()
        .map(|Reverse(piece)| piece)
        .chain(solved)
        .collect())
}
