//! Collects the pictures for `--svg`.

use std::fs;
use std::path::PathBuf;

use parking_lot::Mutex;
use pavane_encodings::{Picture, write_svg};

use crate::failure::{About, Result};
use crate::stop;

/// More would make a file that no viewer opens, and `--all` may never end.
const MOST_PICTURES: usize = 100;

pub struct Gallery {
    path: PathBuf,
    hung: Mutex<Hung>,
}

#[derive(Default)]
struct Hung {
    /// Each with the index of its puzzle, since threads finish a file's puzzles out of order.
    pictures: Vec<(usize, Picture)>,
    overflowed: bool,
}

impl Gallery {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            hung: Mutex::default(),
        }
    }

    pub fn add(&self, puzzle: usize, draw: impl FnOnce() -> Picture) {
        let mut hung = self.hung.lock();
        let place = hung
            .pictures
            .partition_point(|&(earlier, _)| earlier <= puzzle);
        hung.overflowed |= hung.pictures.len() == MOST_PICTURES;
        if place < MOST_PICTURES {
            hung.pictures.insert(place, (puzzle, draw()));
            hung.pictures.truncate(MOST_PICTURES);
        }
    }

    /// Writes the file, unless there was nothing to draw.
    pub fn save(self) -> Result<()> {
        let Hung {
            pictures,
            overflowed,
        } = self.hung.into_inner();
        if pictures.is_empty() {
            return Ok(());
        }
        stop::wait_for_verb();
        let path = self.path.display();
        if overflowed {
            super::remark(format_args!(
                "{path} shows the first {MOST_PICTURES} solutions"
            ));
        }
        let pictures: Vec<_> = pictures.into_iter().map(|(_, picture)| picture).collect();
        let mut svg = Vec::new();
        write_svg(&pictures, &mut svg)
            .and_then(|()| fs::write(&self.path, svg))
            .about(path)
    }
}
