//! Shows a rule the solutions of a sieve, which could not ask it on the way.
//!
//! No engine follows along, so the rule's effects pile up and are checked against later rows.

use super::Referee;
use crate::RowId;
use crate::engine::{Lineage, Log, Screen};

#[derive(Default)]
pub(super) struct BanList {
    /// How often each row has been forbidden.
    bans: Vec<u32>,
    /// For each row entered, the numbers of forbidden and of required rows before it.
    marks: Vec<(u32, u32)>,
}

struct Screening<'a> {
    referee: &'a mut Referee,
    log: &'a mut Log,
}

impl Referee {
    /// Keeps the solutions of `lineage`, which is below the node last reviewed, that the rule
    /// allows. Returns how many those are.
    #[inline(never)]
    pub fn screen(&mut self, lineage: &mut Lineage, log: &mut Log) -> u64 {
        self.ban_list.bans.resize(self.places.len(), 0);
        self.effects.forbidden.clear();
        self.effects.required.clear();
        lineage.screen(&mut Screening { referee: self, log })
    }
}

impl Screen for Screening<'_> {
    #[inline(always)]
    fn enter(&mut self, row: RowId) -> bool {
        let Self { referee, log } = self;
        if referee.ban_list.bans[row.index()] > 0 {
            return false;
        }
        let effects = &mut referee.effects;
        let first = effects.forbidden.len();
        referee
            .ban_list
            .marks
            .push((first as u32, effects.required.len() as u32));
        referee.places[row.index()] = log.taken.len() as u32;
        log.taken.push(row);
        log.work += 40;
        effects.rejected = false;
        referee.rule.take(row, effects);
        let mut is_alive = !effects.rejected;
        for &row in &referee.effects.forbidden[first..] {
            is_alive &= !referee.is_taken(row, log);
            if let Some(bans) = referee.ban_list.bans.get_mut(row.index()) {
                *bans += 1;
            }
        }
        is_alive
    }

    #[inline(always)]
    fn leave(&mut self, row: RowId) {
        let Self { referee, log } = self;
        // A banned row was never taken.
        if log.taken.pop_if(|last| *last == row).is_some()
            && let Some((forbidden, required)) = referee.ban_list.marks.pop()
        {
            referee.rule.undo(row);
            for row in &referee.effects.forbidden[forbidden as usize..] {
                if let Some(bans) = referee.ban_list.bans.get_mut(row.index()) {
                    *bans -= 1;
                }
            }
            referee.effects.forbidden.truncate(forbidden as usize);
            referee.effects.required.truncate(required as usize);
        }
    }

    #[inline(always)]
    fn accepts(&self) -> bool {
        let Self { referee, log } = self;
        let mut required = referee.effects.required.iter();
        required.all(|&row| referee.is_taken(row, log)) && referee.rule.accepts()
    }
}
