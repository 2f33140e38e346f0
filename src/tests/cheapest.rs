//! The cheapest solutions, by a sweep where that has room and by the searches elsewhere.

use std::cell::Cell;

use super::check;
use super::matrices::Sketch;
use crate::{Cost, RowId};

#[test]
fn the_cheapest_agree_with_brute_force() {
    thread_local! {
        static SWEPT: Cell<u32> = const { Cell::new(0) };
    }
    fn property(sketch: Sketch, places: u8) {
        if sketch.rows.is_empty() {
            return;
        }
        let mut rng = fastrand::Rng::with_seed(sketch.seed);
        let reach = [1, 5, 1 << 40][rng.usize(..3)];
        let prices = Vec::from_iter(sketch.rows.iter().map(|_| rng.i64(-reach..=reach)));
        let cost =
            |rows: &[RowId]| Cost::from(rows.iter().map(|row| prices[row.index()]).sum::<i64>());
        let mut draft = sketch.draft();
        for (row, &price) in (0..).zip(&prices) {
            draft.set_cost(RowId::new(row), price.into());
        }
        let (problem, forced) = (draft.build(), sketch.some_rows(1));
        let mut all = sketch.brute_force();
        all.retain(|rows| forced.iter().all(|row| rows.contains(row)));
        let places = [1, 2, 7, 1000][usize::from(places % 4)];
        let mut expected = Vec::from_iter(all.iter().map(|rows| cost(rows)));
        expected.sort();
        expected.truncate(places);

        let mut solver = problem.solver();
        let best = solver.force(forced).limit(places as u64).best().unwrap();
        assert!(
            best.solutions
                .iter()
                .all(|(rows, _)| all.contains(&rows.to_vec()))
        );
        let found = best.solutions.iter().map(|(rows, _)| cost(rows));
        assert_eq!(Vec::from_iter(found), expected);
        assert_eq!(best.bound, expected.first().copied());
        SWEPT.set(SWEPT.get() + u32::from(solver.stats().layered));
    }
    check(3000, property as fn(_, _));
    assert!(SWEPT.get() >= 300, "{}", SWEPT.get());
}
