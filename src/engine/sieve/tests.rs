//! States of several words, many colors and large bounds, which brute force cannot reach.

use fastrand::Rng;

use super::order::ORDERS;
use super::*;
use crate::tests::batches::Subtree;
use crate::{Bounds, ColumnId, ColumnKind, Draft, Entry, Problem};

/// A few planted solutions of random rows, over columns of every kind.
fn planted(rng: &mut Rng) -> Problem {
    let (mut draft, mut needs) = (Draft::new(), Vec::new());
    let colors: Vec<_> = (0..rng.u32(1..12))
        .map(|color| draft.color(&color.to_string()))
        .collect();
    for _ in 0..rng.usize(2..60) {
        let (min, more) = (rng.u32(..4), rng.u32(..3));
        let kind = match rng.u8(..8) {
            0 | 1 => ColumnKind::Secondary,
            2 => ColumnKind::Primary(Bounds {
                min,
                max: Some(min + more),
            }),
            3 => ColumnKind::Primary(Bounds { min, max: None }),
            _ => ColumnKind::ONCE,
        };
        draft.column(kind).unwrap();
        needs.push(match kind {
            ColumnKind::Primary(bounds) => Some(bounds.min),
            ColumnKind::Secondary => None,
        });
    }
    let height = rng.usize(4..9);
    for _ in 0..rng.usize(2..5) {
        let mut rows = vec![Vec::new(); height];
        for (column, need) in (0..).map(ColumnId::new).zip(&needs) {
            let color = rng
                .choice(&colors)
                .copied()
                .filter(|_| need.is_none() && rng.u8(..6) > 0);
            let uses = need.unwrap_or(if color.is_some() { 2 } else { 1 });
            rng.shuffle(&mut rows);
            for row in &mut rows[..uses as usize] {
                row.push(Entry { column, color });
            }
        }
        for row in rows {
            draft.row(row).unwrap();
        }
    }
    draft.build()
}

#[test]
fn every_order_and_width_agrees_with_links() {
    let (mut rng, mut widths) = (Rng::with_seed(1), [0; MOST_WORDS - 1]);
    for _ in 0..600 {
        let Some(subtree) = Subtree::of(&planted(&mut rng)) else {
            continue;
        };
        for (order, level) in
            ORDERS
                .into_iter()
                .zip([Level::new(), Level::baseline(), Level::new()])
        {
            let mut sieve = Sieve::new(subtree.matrix.clone(), level);
            if subtree
                .check(|residual, batch| sieve.run_in(order, residual, batch))
                .is_some()
            {
                widths[(sieve.plan.used.ilog2() / u32::BITS) as usize] += 1;
            }
        }
    }
    assert!(widths.iter().all(|&runs| runs > 10), "{widths:?}");
}
