//! Solutions up to a group of symmetries that the caller gives.

use std::sync::Arc;

use crate::search::Decision;
use crate::{Effects, RowId, Rule, SearchError, Shortcuts};

/// The image of each row.
pub(crate) type Permutation = Arc<[RowId]>;

/// The symmetries other than the identity, in order.
#[derive(Clone, Default)]
pub(crate) struct Group(pub Vec<Permutation>);

impl Group {
    /// The symmetries that keep the forced and the forbidden rows, which are sorted.
    pub fn new(
        given: &[Permutation],
        row_count: usize,
        decisions: &[Decision],
    ) -> Result<Self, SearchError> {
        let identity = || (0..row_count as u32).map(RowId::new);
        let mut members = given.to_vec();
        members.retain(|member| !member.iter().copied().eq(identity()));
        members.sort_unstable();
        members.dedup();
        for member in &members {
            let mut images = member.to_vec();
            images.sort_unstable();
            if !images.into_iter().eq(identity()) {
                return Err(SearchError::NotAGroup);
            }
        }
        for (first, second) in members
            .iter()
            .flat_map(|first| members.iter().map(move |second| (first, second)))
        {
            let product = || first.iter().map(|row| second[row.index()]);
            if !product().eq(identity())
                && !members
                    .iter()
                    .any(|member| product().eq(member.iter().copied()))
            {
                return Err(SearchError::NotAGroup);
            }
        }
        members.retain(|member| {
            decisions.iter().all(|decision| {
                let image = match *decision {
                    Decision::Take(row) => Decision::Take(member[row.index()]),
                    Decision::Leave(row) => Decision::Leave(member[row.index()]),
                };
                decisions.binary_search(&image).is_ok()
            })
        });
        Ok(Self(members))
    }

    pub fn order(&self) -> u64 {
        self.0.len() as u64 + 1
    }

    /// Whether ascending `rows` come first among their images. `image` is scratch space.
    #[inline]
    pub fn is_least(&self, rows: &[RowId], image: &mut Vec<RowId>) -> bool {
        self.0.iter().all(|member| rows <= map(member, rows, image))
    }

    /// Replaces ascending `rows` by the first of their images.
    pub fn make_least(&self, rows: &mut Vec<RowId>, image: &mut Vec<RowId>) {
        let original = rows.clone();
        for member in &self.0 {
            if map(member, &original, image) < rows {
                std::mem::swap(rows, image);
            }
        }
    }
}

/// Sets `image` to that of `rows`, ascending.
#[inline]
fn map<'a>(member: &Permutation, rows: &[RowId], image: &'a mut Vec<RowId>) -> &'a [RowId] {
    image.clear();
    image.extend(rows.iter().map(|row| member[row.index()]));
    image.sort_unstable();
    image
}

/// Keeps the solutions that one symmetry maps to themselves. By Burnside's lemma, the number of
/// distinct solutions is the mean of those counts over the group.
#[derive(Clone)]
pub(crate) struct FixedBy(pub Permutation);

impl Rule for FixedBy {
    fn take(&mut self, row: RowId, effects: &mut Effects) {
        effects.require(self.0[row.index()]);
    }

    fn undo(&mut self, _: RowId) {}

    fn shortcuts(&self) -> Shortcuts {
        Shortcuts {
            cache: true,
            ..Shortcuts::default()
        }
    }
}
