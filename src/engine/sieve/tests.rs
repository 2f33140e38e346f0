//! States of several words, many colors and large bounds, which brute force cannot reach.

use fastrand::Rng;

use super::order::ORDERS;
use super::*;
use crate::run::Recipe;
use crate::{Bounds, ColumnId, ColumnKind, Draft, Engine, Entry, Problem, RowId};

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
        let problem = planted(&mut rng);
        let matrix = Arc::new(Matrix::new(&problem));
        let Some((scout, residual)) = Recipe::new(matrix.clone(), Engine::Links).scout() else {
            continue;
        };
        let mut solver = problem.solver();
        let solutions = solver.engine(Engine::Links).solutions();
        let mut expected: Vec<Vec<RowId>> = solutions.map(|rows| rows.unwrap().to_vec()).collect();
        expected.sort();
        for (order, level) in
            ORDERS
                .into_iter()
                .zip([Level::new(), Level::baseline(), Level::new()])
        {
            let (mut sieve, mut lineage) = (Sieve::new(matrix.clone(), level), Lineage::default());
            let mut run = |lineage| {
                let log = &mut Log::default();
                sieve.run_in(
                    order,
                    &residual,
                    &mut Batch {
                        log,
                        until: u64::MAX,
                        lineage,
                    },
                )
            };
            let Some(count) = run(None) else { continue };
            lineage.clear();
            assert_eq!(
                (count, run(Some(&mut lineage))),
                (expected.len() as u64, Some(count))
            );
            let mut found: Vec<_> = std::iter::from_fn(|| {
                let mut rows = scout.taken().to_vec();
                lineage.pop_solution(&mut rows).then(|| {
                    rows.sort();
                    rows
                })
            })
            .collect();
            found.sort();
            assert_eq!(found, expected);
            widths[(sieve.plan.used.ilog2() / u32::BITS) as usize] += 1;
        }
    }
    assert!(widths.iter().all(|&runs| runs > 10), "{widths:?}");
}
