//! Nodes of several words, and more of them than are in hand, which brute force cannot reach.

use fastrand::Rng;

use super::*;
use crate::tests::batches::Subtree;
use crate::{Bounds, ColumnId, ColumnKind, Draft, Entry, Problem};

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

/// Few enough rows that any of them may be optional, in columns with all kinds of bounds.
fn bounded(rng: &mut Rng) -> Problem {
    let (mut draft, rows) = (Draft::new(), rng.usize(8..24));
    let colors = ["a", "b"].map(|name| draft.color(name));
    let mut entries = vec![Vec::new(); rows];
    for _ in 0..rng.usize(3..12) {
        let size = rng.usize(2..=rows);
        let min = rng.u32(..=size as u32 / 2);
        let max = (rng.u8(..6) > 0).then(|| (min + rng.u32(..3)).max(1));
        let is_primary = rng.u8(..8) > 0;
        let kind = match is_primary {
            true => ColumnKind::Primary(Bounds { min, max }),
            false => ColumnKind::Secondary,
        };
        let column = draft.column(kind).unwrap();
        rng.shuffle(&mut entries);
        for row in &mut entries[..size] {
            let color = rng.choice(colors).filter(|_| !is_primary);
            row.push(Entry { column, color });
        }
    }
    for row in entries {
        draft.row(row).unwrap();
    }
    draft.build()
}

/// Returns how many problems had solutions enough to fill the vectors several times.
fn crowds_among(problem: fn(&mut Rng) -> Problem) -> usize {
    let (mut rng, mut crowded) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let Some(subtree) = Subtree::of(&problem(&mut rng)) else {
            continue;
        };
        for level in [Level::new(), Level::baseline()] {
            let mut swarm = Swarm::new(subtree.matrix.clone(), level);
            let count = subtree.check(|residual, batch| swarm.run(residual, batch));
            crowded += usize::from(count.unwrap() > 4 * BLOCK_BITS as u64);
        }
    }
    crowded
}

#[test]
fn a_swarm_agrees_with_links() {
    assert!(crowds_among(sparse) > 10);
}

#[test]
fn a_swarm_keeps_to_bounds() {
    assert!(crowds_among(bounded) > 10);
}

#[test]
fn a_swarm_counts_as_far_as_it_can_and_declines_more() {
    for (min, max, rows, is_declined) in
        [(15, 15, 17, false), (14, 16, 17, true), (16, 18, 18, true)]
    {
        let mut draft = Draft::new();
        let max = Some(max);
        let column = draft
            .column(ColumnKind::Primary(Bounds { min, max }))
            .unwrap();
        (0..rows).for_each(|_| _ = draft.row([column]).unwrap());
        let subtree = Subtree::of(&draft.build()).unwrap();
        let mut swarm = Swarm::new(subtree.matrix.clone(), Level::new());
        let count = subtree.check(|residual, batch| swarm.run(residual, batch));
        assert_eq!(count.is_none(), is_declined);
    }
}
