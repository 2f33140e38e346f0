//! Many short lists of numbers, end to end.

#[derive(Default)]
pub(super) struct Lists {
    items: Vec<u32>,
    runs: Vec<Run>,
    len: usize,
    /// While it is being inverted, where each list has got to.
    ends: Vec<u32>,
}

/// Lists in a row that have one length.
struct Run {
    length: usize,
    count: usize,
}

impl Lists {
    pub fn clear(&mut self) {
        self.items.clear();
        self.runs.clear();
        self.len = 0;
    }

    pub fn push(&mut self, list: impl Iterator<Item = u32>) {
        let start = self.items.len();
        self.items.extend(list);
        self.add_list(self.items.len() - start);
    }

    fn add_list(&mut self, length: usize) {
        match self.runs.last_mut() {
            Some(run) if run.length == length => run.count += 1,
            _ => self.runs.push(Run { length, count: 1 }),
        }
        self.len += 1;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// Calls `visit` with each list and its place. Short lengths are constants to it, so that its
    /// loop is unrolled.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize, &[u32])) {
        let (mut first, mut rest) = (0, &self.items[..]);
        for &Run { length, count } in &self.runs {
            let items;
            (items, rest) = rest.split_at(length * count);
            match length {
                0 => {
                    for place in first..first + count {
                        visit(place, &[]);
                    }
                }
                1 => each_chunk(items, 1, first, &mut visit),
                2 => each_chunk(items, 2, first, &mut visit),
                3 => each_chunk(items, 3, first, &mut visit),
                4 => each_chunk(items, 4, first, &mut visit),
                5 => each_chunk(items, 5, first, &mut visit),
                6 => each_chunk(items, 6, first, &mut visit),
                _ => each_chunk(items, length, first, &mut visit),
            }
            first += count;
        }
    }

    /// As [`Self::each`], for a visitor too large to be worth unrolling. No list may be empty.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.items[..];
        self.runs.iter().flat_map(move |run| {
            let items;
            (items, rest) = rest.split_at(run.length * run.count);
            items.chunks_exact(run.length)
        })
    }

    /// Lists, for each number below `numbers`, where it is in `all`, numbered as one.
    pub fn invert(&mut self, all: &[&Self], numbers: usize) {
        self.clear();
        self.ends.clear();
        self.ends.resize(numbers, 0);
        for &number in all.iter().flat_map(|lists| &lists.items) {
            if let Some(length) = self.ends.get_mut(number as usize) {
                *length += 1;
            }
        }
        let (mut total, mut first) = (0, 0);
        for number in 0..numbers {
            let length = std::mem::replace(&mut self.ends[number], total);
            self.add_list(length as usize);
            total += length;
        }
        self.items.resize(total as usize, 0);
        for lists in all {
            lists.each(|place, list| {
                for &number in list.iter().filter(|&&number| (number as usize) < numbers) {
                    let end = &mut self.ends[number as usize];
                    self.items[*end as usize] = (first + place) as u32;
                    *end += 1;
                }
            });
            first += lists.len;
        }
    }
}

#[inline(always)]
fn each_chunk(
    mut items: &[u32],
    length: usize,
    mut place: usize,
    visit: &mut impl FnMut(usize, &[u32]),
) {
    while let Some((list, rest)) = items.split_at_checked(length) {
        visit(place, list);
        (items, place) = (rest, place + 1);
    }
}
