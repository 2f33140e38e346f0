//! Searches a finished subtree again with a rival play, only to measure it.

use super::Pause;
use super::driver::{Driver, Exit, Stage};
use super::store::Store;

/// Gives the waiting rival its turn. Nothing that it finds is kept.
pub(super) fn rehearse(driver: &mut Driver, store: &mut Store) {
    let Some(duel) = driver.coach.begin_rehearsal(&driver.log) else {
        return;
    };
    store.bits.restore(duel.mark);
    if let Some(referee) = &mut driver.referee {
        referee.rewind(&driver.log.taken, duel.taken);
    }
    driver.log.taken.truncate(duel.taken);
    driver.stage = Stage::Planned(duel.rival);

    let tally = std::mem::take(&mut driver.tally);
    let statistics = (driver.log.nodes, driver.coach.uses);
    let (floor, until) = (
        driver.trail.depth(),
        driver.log.work + u64::from(duel.rival.budget),
    );
    let is_finished = loop {
        match store.run(driver, floor, until) {
            Exit::Pause(Pause::Solution) => {}
            exit => break matches!(exit, Exit::Pause(Pause::Exhausted)),
        }
    };
    driver
        .coach
        .end_rehearsal(floor, is_finished, &mut driver.log);
    driver.trail.truncate(floor);
    (driver.stage, driver.tally) = (Stage::Done, tally);
    (driver.log.nodes, driver.coach.uses) = statistics;
}
