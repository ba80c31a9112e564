use std::ops::Range;

use super::density::Counts;
use crate::model::{Model, Points};
use crate::plot::drawing::{Projection, Viewport};
use crate::scene::{Coordinate, Interval, Revision, Scale};

/// The points at rest and how they are looked at, whatever the size of the plot.
#[derive(Clone, Copy, PartialEq)]
pub struct Showing {
    resting_points: u64,
    moving: Option<usize>,
    projection: Projection,
    scales: [Scale; 2],
}

impl Showing {
    pub fn new(revision: Revision, viewport: Viewport, projection: Projection) -> Self {
        let Revision { resting_points, moving, .. } = revision;
        Self { resting_points, moving, projection, scales: [viewport.x, viewport.y] }
    }

    /// Whether either the points or the axes have changed. Both do with new data.
    pub fn is_pan_or_edit_of(self, earlier: Self) -> bool {
        let has_same_axes = (self.projection, self.scales) == (earlier.projection, earlier.scales);
        has_same_axes != (self.resting_points == earlier.resting_points)
    }

    /// Where a point is in data units, if it is at rest and in view.
    #[inline(always)]
    pub fn position(&self, points: &Points, index: usize) -> Option<[f64; 2]> {
        let [x, y] = [self.projection[0].at(points, index), self.projection[1].at(points, index)];
        let is_in_view = self.scales[0].range().contains(x) && self.scales[1].range().contains(y);
        if is_in_view && Some(index) != self.moving { Some([x, y]) } else { None }
    }

    /// Counts those of `run` that are at rest and in view.
    pub fn count(&self, model: &Model, run: Range<usize>, counts: &mut Counts) {
        let [across, up] = [0, 1].map(|axis| Column::of(model, self.projection[axis], self.scales[axis]));
        let moving = self.moving.unwrap_or(usize::MAX);
        for index in run {
            if index != moving {
                counts.add(across.fraction(index), up.fraction(index));
            }
        }
    }
}

/// One coordinate of every point, laid out so that a million take a few milliseconds to read.
#[derive(Clone, Copy)]
struct Column<'a> {
    positions: &'a [f64],
    stride: usize,
    in_view: Interval,
}

impl<'a> Column<'a> {
    fn of(model: &'a Model, coordinate: Coordinate, scale: Scale) -> Self {
        let points = model.points();
        // The model has already taken the logarithms.
        let inputs = if scale.transform().threshold().is_some() { model.positions() } else { points.xs() };
        let (positions, stride) = match coordinate {
            Coordinate::Input(input) => (&inputs[input..], points.inputs()),
            Coordinate::Output => (points.ys(), 1),
        };
        Self { positions, stride, in_view: scale.positions() }
    }

    /// How far a point is along the axis, from 0 to 1 if it is in view.
    #[inline(always)]
    fn fraction(&self, index: usize) -> f64 {
        self.in_view.fraction(self.positions[index * self.stride])
    }
}
