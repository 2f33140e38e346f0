//! The shape of a piece, apart from where it lies.

use crate::board::Point;
use crate::board::isometry::Isometry;

/// Ascending points that touch the coordinate planes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(pub(super) Vec<Point>);

impl Shape {
    pub(super) fn transformed(&self, isometry: Isometry) -> Self {
        let mut points = isometry.apply(&self.0);
        points.sort_unstable();
        Self(points)
    }

    /// Each different way to turn the shape, ascending. Turning in space flips a flat piece over.
    pub(super) fn orientations(&self, one_sided: bool) -> Vec<Self> {
        let rotations = Isometry::all(one_sided).filter(|isometry| isometry.is_rotation());
        let mut shapes: Vec<Self> = rotations
            .map(|rotation| self.transformed(rotation))
            .collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }
}
