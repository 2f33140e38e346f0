//! Rotations and reflections, of pieces and of boards.

use super::{Board, Point};

/// One of the 48 rotations and reflections of a cube.
#[derive(Clone, Copy)]
pub(crate) struct Isometry {
    /// The axis that each coordinate is taken from.
    axes: [usize; 3],
    signs: [i32; 3],
}

impl Isometry {
    pub(crate) const MIRROR: Self = Self {
        axes: [0, 1, 2],
        signs: [1, 1, -1],
    };

    /// All 48, or if `flat` the 8 that leave each layer in its place. The identity is first.
    pub(crate) fn all(flat: bool) -> impl Iterator<Item = Self> {
        const ORDERS: [[usize; 3]; 6] = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ];
        let (orders, flips) = if flat { (2, 4) } else { (6, 8) };
        ORDERS.into_iter().take(orders).flat_map(move |axes| {
            (0..flips).map(move |flip| Self {
                axes,
                signs: [4, 2, 1].map(|bit| if flip & bit == 0 { 1 } else { -1 }),
            })
        })
    }

    pub(crate) fn is_rotation(self) -> bool {
        let keeps_cyclic_order = (self.axes[0] + 1) % 3 == self.axes[1];
        keeps_cyclic_order == (self.signs.iter().product::<i32>() == 1)
    }

    /// The images of the points, in the same order, moved to touch the coordinate planes.
    pub(crate) fn apply(self, points: &[Point]) -> Vec<Point> {
        let turn =
            |point: &Point| std::array::from_fn(|axis| self.signs[axis] * point[self.axes[axis]]);
        let turned: Vec<Point> = points.iter().map(turn).collect();
        let shift = corner(&turned).map(|x| -x);
        turned.into_iter().map(|point| add(point, shift)).collect()
    }
}

pub(crate) fn add(a: Point, b: Point) -> Point {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

fn corner(points: &[Point]) -> Point {
    std::array::from_fn(|axis| points.iter().map(|point| point[axis]).min().unwrap_or(0))
}

/// An isometry that maps a board's cells to its cells.
pub(crate) struct Symmetry {
    pub(crate) is_rotation: bool,
    /// Where each place goes. Holes have no image.
    pub(crate) image: Vec<usize>,
}

impl Board {
    /// The symmetries of the cells, whatever margin of holes surrounds them.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let points: Vec<Point> = self.cells().map(|place| self.point(place)).collect();
        let corner = corner(&points);
        Isometry::all(self.size()[0] == 1).filter_map(move |isometry| {
            let mut image = vec![usize::MAX; self.places()];
            for (place, point) in self.cells().zip(isometry.apply(&points)) {
                image[place] = self.cell_at(add(point, corner))?;
            }
            Some(Symmetry {
                is_rotation: isometry.is_rotation(),
                image,
            })
        })
    }
}
