//! A kernel placed at a query: how far it reaches, and how well proxies can follow it across a block.

use super::tree::{Block, Entry};
use crate::model::Shape;

/// exp(−u²/2) underflows to zero before this u.
const GAUSSIAN_REACH: f64 = 38.7;
/// Weights below this are not computed faithfully.
pub const UNDERFLOW: f64 = 1e-300;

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

/// Bounds on the kernel across one block.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    /// At least the largest weight in the block. Zero only if every weight is.
    pub peak: f64,
    /// Interpolating K(x)·(x − a)ᵐ at the proxies errs by at most `misfit`·(|x − a| + `margin`)ᵐ, for m ≤ 6.
    pub misfit: f64,
    pub margin: f64,
}

impl PlacedKernel {
    pub fn new(shape: Shape, query: f64, width: f64) -> Self {
        let reach = match shape {
            Shape::Gaussian => GAUSSIAN_REACH * width,
            Shape::Uniform => width.next_up(),
            Shape::Tricube | Shape::Epanechnikov => width,
        };
        Self { shape, query, width, per_width: 1.0 / width, reach }
    }

    #[inline(always)]
    pub fn profile(&self, block: &Block) -> Profile {
        let (low, high) = (block.first.x - self.query, block.last_x - self.query);
        let nearest = larger(larger(low, -high), 0.0);
        if !self.reaches(nearest) {
            return Profile::default();
        }
        let (near, farthest) = (nearest * self.per_width, larger(-low, high));
        let radius = block.proxies.radius * self.per_width;
        if self.shape == Shape::Gaussian {
            let (peak, misfit) = bell_bounds(near, farthest * self.per_width, radius);
            return Profile { peak, misfit, margin: 4.0 * self.width };
        }
        // The other kernels are polynomials of degree 9 at most, which the proxies follow exactly between kinks.
        let crosses_edge = !self.reaches(farthest);
        if self.shape == Shape::Tricube {
            // Both of its kinks are as mild as that of |u|³. The square covers the rounding of u near the edge.
            let is_kinked = crosses_edge || (low < 0.0 && high > 0.0);
            let misfit = if is_kinked { 0.1 * radius * radius * radius } else { 0.0 };
            let core = 1.0 - near * near * near;
            return Profile { peak: larger(core * core, f64::EPSILON), misfit, margin: 0.0 };
        }
        Profile { peak: 1.0, misfit: if crosses_edge { 4.0 } else { 0.0 }, margin: 0.0 }
    }

    #[inline(always)]
    fn reaches(&self, distance: f64) -> bool {
        distance < self.reach
    }

    /// Those of the sorted `entries` that the kernel reaches.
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

/// The Gaussian's peak and misfit on a block of this `radius`, whose points are from `near` to `far` widths away.
///
/// The Chebyshev remainder is radius¹⁶/(2¹⁵·16!) times an average of K⁽¹⁶⁾ = He₁₆·K over the block. Cramér's
/// inequality bounds that by a multiple of exp(−u²/4), and |He₁₆(u)| ≤ (u² + 6.2)⁸ does better in the tails.
#[inline(always)]
fn bell_bounds(near: f64, far: f64, radius: f64) -> (f64, f64) {
    let (root_peak, middle) = (quarter_bell(near * near), far - radius);
    let peak = root_peak * root_peak;
    // The average is over Dirichlet means of 17 points (Hermite and Genocchi), which keep close to the middle.
    let typical_square = middle * (middle * (1.0 - radius * radius * (1.0 / 36.0)) - radius * (2.0 / 17.0));
    let by_cramer = 3.2e6 * quarter_bell(larger(typical_square, near * near));
    let derivative = smaller(by_cramer, eighth_power(far * far + 6.2) * peak);
    (peak, eighth_power(radius * radius) * derivative * 1.46e-18)
}

/// exp(−`square`/4) or up to 7% more, and never so small that its square underflows. A number's bits are nearly
/// its logarithm.
#[inline(always)]
fn quarter_bell(square: f64) -> f64 {
    let exponent = 1023.0 - smaller(square * (std::f64::consts::LOG2_E / 4.0), 500.0);
    f64::from_bits((exponent + (1u64 << 32) as f64).to_bits() << 32)
}

#[inline(always)]
fn eighth_power(value: f64) -> f64 {
    let fourth = (value * value) * (value * value);
    fourth * fourth
}

/// `f64::max` without its care for NaN, which in WebAssembly costs a call.
#[inline(always)]
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::super::chebyshev::{CHEBYSHEV, sample};
    use super::super::tree::Content;
    use super::*;

    #[test]
    fn the_gaussian_profile_bounds_the_weights_and_the_real_errors_of_interpolation() {
        let kernel = PlacedKernel::new(Shape::Gaussian, 0.0, 1.0);
        let radii = [0.5, 0.8, 1.2, 1.7, 2.5, 4.0, 8.0];
        for (middle, radius) in (0..80).flat_map(|step| radii.map(|radius| (0.2 * step as f64, radius))) {
            let ends = [middle - radius, middle + radius].map(|x| Entry { x, y: 0.0, weight: 1.0 });
            let Profile { peak, misfit, margin } =
                kernel.profile(&Block::new(Content::Points(ends.to_vec())));
            for (power, anchor) in (0..=6).flat_map(|power| [(power, 0.0), (power, middle)]) {
                let weight = |s: f64| Shape::Gaussian.weight(middle + radius * s);
                let term = |s: f64| weight(s) * (middle + radius * s - anchor).powi(power);
                let reach = (middle - anchor).abs() + radius;
                let bound = misfit * (reach + margin).powi(power) + 1e-14 * peak * reach.powi(power);
                let values = sample(&term);
                for s in (-20..=20).map(|step| step as f64 / 20.0) {
                    assert!(weight(s) <= peak * (1.0 + 1e-6), "{middle} ± {radius}");
                    let error = (CHEBYSHEV.interpolate(&values, s) - term(s)).abs();
                    assert!(error <= bound, "{middle} ± {radius}, power {power}: {error} > {bound}");
                }
            }
        }
    }
}
