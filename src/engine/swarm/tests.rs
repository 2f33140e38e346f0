//! Nodes of several words, and more of them than are in hand, which brute force cannot reach.

use fastrand::Rng;

use super::*;
use crate::tests::batches::Subtree;
use crate::{ColumnId, ColumnKind, Draft, Entry, Problem};

/// Random rows of a few primary columns, and of up to seven secondary ones with or without colors.
fn sparse(rng: &mut Rng) -> Problem {
    let (mut draft, primaries) = (Draft::new(), rng.u32(4..16));
    let colors = ["a", "b", "c"].map(|name| draft.color(name));
    let mut columns = Vec::from_iter((0..primaries + 12).map(ColumnId::new));
    draft.columns(primaries as usize, ColumnKind::ONCE).unwrap();
    draft.columns(12, ColumnKind::Secondary).unwrap();
    let (primary, secondary) = columns.split_at_mut(primaries as usize);
    let most_secondaries = rng.usize(..8);
    for _ in 0..rng.u32(primaries..6 * primaries) {
        rng.shuffle(primary);
        rng.shuffle(secondary);
        let mut row = Vec::from_iter(primary[..rng.usize(1..4)].iter().copied().map(Entry::from));
        for &column in &secondary[..rng.usize(..=most_secondaries)] {
            let color = colors.get(rng.usize(..4)).copied();
            row.push(Entry { column, color });
        }
        draft.row(row).unwrap();
    }
    draft.build()
}

#[test]
fn a_swarm_agrees_with_links() {
    let (mut rng, mut crowded) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let Some(subtree) = Subtree::of(&sparse(&mut rng)) else {
            continue;
        };
        for level in [Level::new(), Level::baseline()] {
            let mut swarm = Swarm::new(subtree.matrix.clone(), level);
            let count = subtree.check(|residual, batch| swarm.run(residual, batch));
            crowded += usize::from(count.unwrap() > 4 * BLOCK_BITS as u64);
        }
    }
    assert!(crowded > 10, "{crowded}");
}
