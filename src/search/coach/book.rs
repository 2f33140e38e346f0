//! The results of duels, which all the threads of a search share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::play::{TACTICS, Tactic};

/// About how many duels of one pair a class remembers. The play below it keeps changing.
const MEMORY: f32 = 24.0;
/// A neighbouring class is heard as if it had had at most this many.
const HEARSAY: f32 = 4.0;

/// One duel counts for at most this many usual subtrees.
const OUTLIER: f32 = 3.0;

/// Where the most troubled column saves less than this a duel, its failures are only noise.
const TROUBLE_MARGIN: f32 = 0.03;

/// How far a class listens: a duel counts for `falloff` times as much with each class of distance.
struct Earshot {
    falloff: f32,
    classes: usize,
}

/// A tactic soon stops paying as sizes change, and a way to choose columns does not.
const OF_TACTICS: Earshot = Earshot {
    falloff: 0.55,
    classes: 6,
};
const OF_COLUMNS: Earshot = Earshot {
    falloff: 0.85,
    classes: 40,
};

/// Duels between a champion and a rival.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    /// The work that the rival saved, in usual subtrees.
    pub saving: f32,
    pub duels: f32,
}

impl Score {
    pub fn add(&mut self, saving: f32) {
        let kept = 1.0 - 1.0 / MEMORY;
        (self.saving, self.duels) = (kept * self.saving + saving, kept * self.duels + 1.0);
    }

    /// The same duels, with the champion and the rival exchanged.
    pub fn reversed(self) -> Self {
        Self {
            saving: -self.saving,
            ..self
        }
    }
}

/// The duels of one class.
#[derive(Clone, Copy, Default)]
pub(super) struct Page {
    /// By champion and rival.
    tactics: [[Score; TACTICS.len()]; TACTICS.len()],
    /// The most troubled column as the rival of the one with fewest rows.
    pub trouble: Score,
}

impl Page {
    /// Work as a page measures it, where a usual subtree takes `expected`.
    pub fn in_subtrees(work: f32, expected: u64) -> f32 {
        (work / expected.max(1) as f32).clamp(-OUTLIER, OUTLIER)
    }

    pub fn add(&mut self, champion: Tactic, rival: Tactic, saving: f32) {
        self.tactics[champion as usize][rival as usize].add(saving);
        self.tactics[rival as usize][champion as usize].add(-saving);
    }
}

/// What the coaches of one search have learnt together.
#[derive(Clone, Default)]
pub(crate) struct Lessons(Arc<Mutex<Book>>);

impl Lessons {
    pub(super) fn lock(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn try_lock(&self) -> Option<MutexGuard<'_, Book>> {
        self.0.try_lock().ok()
    }
}

#[derive(Default)]
pub(super) struct Book {
    /// Only the classes that have been met have a page, and so count as distance.
    pages: Vec<Option<Page>>,
}

impl Book {
    pub fn open(&mut self, class: usize) -> &mut Page {
        self.pages.resize(self.pages.len().max(class + 1), None);
        self.pages[class].get_or_insert_default()
    }

    /// How `rival` has done against `champion`, in an open class and those near it.
    pub fn score(&self, class: usize, champion: Tactic, rival: Tactic) -> Score {
        self.pool(class, OF_TACTICS, |page| {
            page.tactics[champion as usize][rival as usize]
        })
    }

    pub fn trouble(&self, class: usize) -> Score {
        self.pool(class, OF_COLUMNS, |page| page.trouble)
    }

    /// Whether an open class is to branch on the column with the fewest rows.
    pub fn prefers_fewest(&self, class: usize) -> bool {
        let Score { saving, duels } = self.trouble(class);
        saving < TROUBLE_MARGIN * duels
    }

    pub fn largest_class(&self) -> Option<usize> {
        self.pages.len().checked_sub(1)
    }

    fn pool(&self, class: usize, earshot: Earshot, read: impl Fn(&Page) -> Score) -> Score {
        let mut pooled = self.pages[class].as_ref().map(&read).unwrap_or_default();
        let mut hear = |pages: &mut dyn Iterator<Item = &Page>| {
            let mut volume = 1.0;
            for score in pages.take(earshot.classes).map(&read) {
                volume *= earshot.falloff;
                let weight = volume / (1.0 + score.duels / HEARSAY);
                pooled.saving += weight * score.saving;
                pooled.duels += weight * score.duels;
            }
        };
        hear(&mut self.pages[..class].iter().flatten().rev());
        hear(&mut self.pages[class + 1..].iter().flatten());
        pooled
    }
}
