//! A kernel placed at a query: its weights two at a time, and how well proxies can follow it across a block.

use wide::f64x2;

use super::tree::{Block, Entry};
use crate::model::Shape;
use crate::model::lanes::both;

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
    #[inline(always)]
    pub fn profile(&self, block: &Block) -> Profile {
        let (low, high) = (block.first.x - self.query, block.last_x - self.query);
        let nearest = larger(larger(low, -high), 0.0);
        if !self.reaches(nearest) {
            return Profile::default();
        }
        let per_width = 1.0 / self.width;
        let (near, farthest) = (nearest * per_width, larger(-low, high));
        let radius = block.proxies.radius * per_width;
        if self.shape == Shape::Gaussian {
            // The Chebyshev remainder is radius¹⁶·|K⁽¹⁶⁾|/(2¹⁵·16!), and K⁽¹⁶⁾ = He₁₆·K. Cramér's inequality
            // bounds that well near the query, and |He₁₆(u)| ≤ (u² + 6.2)⁸ in the tails.
            let root_peak = power_of_half((near * near * (std::f64::consts::LOG2_E / 4.0)) as u32);
            let (peak, far) = (root_peak * root_peak, farthest * per_width);
            let derivative = smaller(3.2e6 * root_peak, eighth_power(far * far + 6.2) * peak);
            let misfit = eighth_power(radius * radius) * derivative * 1.46e-18;
            return Profile { peak, misfit, margin: 16.0 * self.width / larger(near, 4.0) };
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
        match self.shape {
            Shape::Gaussian => distance < GAUSSIAN_REACH * self.width,
            Shape::Uniform => distance <= self.width,
            Shape::Tricube | Shape::Epanechnikov => distance < self.width,
        }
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

/// K(u). The uniform kernel is taken to reach.
#[inline(always)]
pub fn weights(shape: Shape, u: f64x2) -> f64x2 {
    if shape == Shape::Gaussian {
        bell(u)
    } else if shape == Shape::Tricube {
        let core = (f64x2::ONE - (u * u * u).abs()).fast_max(f64x2::ZERO);
        core * core * core
    } else if shape == Shape::Epanechnikov {
        (f64x2::ONE - u * u).fast_max(f64x2::ZERO)
    } else {
        f64x2::ONE
    }
}

/// exp(−u²/2), or about 1e-307 if that is larger. `wide`'s own `exp` spends half its time on cases that
/// cannot arise here.
#[inline(always)]
fn bell(u: f64x2) -> f64x2 {
    use std::f64::consts::{LN_2, LOG2_E};
    // Adding this rounds to an integer, and leaves that integer's biased exponent in the low bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;
    let exponent = (u * u * both(-0.5 * LOG2_E)).fast_max(both(-1020.0));
    let whole = exponent + both(ROUNDER);
    let scale = f64x2::from_bits(whole.to_bits() << 52);
    // The (6, 6) Padé approximant of eʳ is exact to rounding for |r| ≤ ½ ln 2.
    let r = (exponent - (whole - both(ROUNDER))) * both(LN_2);
    let square = r * r;
    let even = ((square + both(840.0)) * square + both(75_600.0)) * square + both(665_280.0);
    let odd = ((square * both(42.0) + both(10_080.0)) * square + both(332_640.0)) * r;
    scale * ((even + odd) / (even - odd))
}

/// 2⁻ⁿ, but never so small that its square underflows.
#[inline(always)]
fn power_of_half(n: u32) -> f64 {
    f64::from_bits(u64::from(1023 - n.min(500)) << 52)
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
