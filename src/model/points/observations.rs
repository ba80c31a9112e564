//! The points as the solver weighs them.

use super::sorted::Entry;
use super::validated::Points;

#[derive(Clone, Debug)]
pub struct Observations {
    pub points: Points,
    /// λ for each point, under outlier-tolerant noise.
    pub discounts: Option<Vec<f64>>,
}

impl Observations {
    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// ωλ: a point's weight before the kernel's.
    pub fn precision(&self, i: usize) -> f64 {
        self.points.weight(i) * self.discounts.as_ref().map_or(1.0, |discounts| discounts[i])
    }

    /// Point `i` by its first input.
    pub fn entry(&self, i: usize) -> Entry {
        Entry { x: self.points.x(i)[0], y: self.points.y(i), weight: self.precision(i) }
    }
}
