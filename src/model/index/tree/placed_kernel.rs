//! A kernel placed at a query: how far it reaches, and how well proxies can follow it across a block.

use super::block::Block;
use crate::model::kernel::{Bounds, Shape, Stretch};
use crate::model::numeric::larger;
use crate::model::points::Entry;

#[derive(Clone, Copy)]
pub struct PlacedKernel {
    pub shape: Shape,
    pub query: f64,
    /// h, which must be positive.
    pub width: f64,
    pub per_width: f64,
    /// The least distance at which the weight is zero.
    reach: f64,
}

impl PlacedKernel {
    pub fn new(shape: Shape, query: f64, width: f64) -> Self {
        let reach = shape.definition().support.end(width);
        Self { shape, query, width, per_width: 1.0 / width, reach }
    }

    /// Whether the kernel reaches any of a block's points.
    #[inline(always)]
    pub fn touches(&self, block: &Block) -> bool {
        self.reaches(block.first.x - self.query) && self.reaches(self.query - block.last_x)
    }

    /// Bounds on the kernel across a block that it touches, with the margin in x's units.
    #[inline(always)]
    pub fn bounds(&self, block: &Block) -> Bounds {
        let (low, high) = (block.first.x - self.query, block.last_x - self.query);
        let (nearest, farthest) = (larger(larger(low, -high), 0.0), larger(-low, high));
        let bounds = self.shape.bounds(Stretch {
            near: nearest * self.per_width,
            far: farthest * self.per_width,
            radius: block.proxies.radius * self.per_width,
            surrounds_query: low < 0.0 && high > 0.0,
            crosses_edge: !self.reaches(farthest),
        });
        Bounds { margin: bounds.margin * self.width, ..bounds }
    }

    #[inline(always)]
    fn reaches(&self, distance: f64) -> bool {
        distance < self.reach
    }

    /// Those of the sorted `entries` that the kernel reaches.
    #[inline(always)]
    pub fn clip<'a>(&self, mut entries: &'a [Entry]) -> &'a [Entry] {
        if entries.first().is_some_and(|first| !self.reaches(self.query - first.x)) {
            entries = &entries[entries.partition_point(|entry| !self.reaches(self.query - entry.x))..];
        }
        if entries.last().is_some_and(|last| !self.reaches(last.x - self.query)) {
            entries = &entries[..entries.partition_point(|entry| self.reaches(entry.x - self.query))];
        }
        entries
    }
}

#[cfg(test)]
mod tests {
    use super::super::block::Content;
    use super::*;
    use crate::model::chebyshev::{CHEBYSHEV, sample};

    #[test]
    fn the_gaussian_profile_bounds_the_weights_and_the_real_errors_of_interpolation() {
        let kernel = PlacedKernel::new(Shape::Gaussian, 0.0, 1.0);
        let radii = [0.5, 0.8, 1.2, 1.7, 2.5, 4.0, 8.0];
        for (middle, radius) in (0..80).flat_map(|step| radii.map(|radius| (0.2 * step as f64, radius))) {
            let ends = [middle - radius, middle + radius].map(|x| Entry { x, y: 0.0, weight: 1.0 });
            let Bounds { peak, misfit, margin } = kernel.bounds(&Block::new(Content::Points(ends.to_vec())));
            for (power, anchor) in (0..=6).flat_map(|power| [(power, 0.0), (power, middle)]) {
                let weight = |s: f64| Shape::Gaussian.weight(middle + radius * s);
                let term = |s: f64| weight(s) * (middle + radius * s - anchor).powi(power);
                let reach = (middle - anchor).abs() + radius;
                let bound = misfit * (reach + margin).powi(power) + 1e-14 * peak * reach.powi(power);
                let values = sample(term);
                for s in (-20..=20).map(|step| step as f64 / 20.0) {
                    assert!(weight(s) <= peak * (1.0 + 1e-6), "{middle} ± {radius}");
                    let error = (CHEBYSHEV.interpolate(&values, s) - term(s)).abs();
                    assert!(error <= bound, "{middle} ± {radius}, power {power}: {error} > {bound}");
                }
            }
        }
    }
}
