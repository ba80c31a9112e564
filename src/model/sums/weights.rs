//! Kernel weights, two at a time.

use std::f64::consts::{LN_2, LOG2_E};
use std::hint::black_box;

use wide::f64x2;

use crate::model::Shape;
use crate::model::lanes::both;

/// The numbers that the weights are made from.
pub struct Weights {
    minus_half_log2_e: f64x2,
    least_exponent: f64x2,
    /// Adding this rounds to an integer, and leaves that integer's biased exponent in the low bits.
    rounder: f64x2,
    /// The (6, 6) Padé approximant of 2ʳ, which is exact to rounding for |r| ≤ ½.
    even: [f64x2; 3],
    odd: [f64x2; 3],
    one: f64x2,
}

static WEIGHTS: Weights = Weights {
    minus_half_log2_e: both(-0.5 * LOG2_E),
    least_exponent: both(-1020.0),
    rounder: both(1.5 * (1u64 << 52) as f64 + 1023.0),
    even: [in_base_2(840.0, 2), in_base_2(75_600.0, 4), in_base_2(665_280.0, 6)],
    odd: [in_base_2(42.0, 1), in_base_2(10_080.0, 3), in_base_2(332_640.0, 5)],
    one: both(1.0),
};

/// A coefficient of the approximant of eʳ that lies `steps` powers below the highest.
const fn in_base_2(coefficient: f64, steps: u32) -> f64x2 {
    if steps == 0 { both(coefficient) } else { in_base_2(coefficient / LN_2, steps - 1) }
}

impl Weights {
    /// Call this outside a loop. V8 rebuilds any vector that it knows to be constant at each use, which costs
    /// as much as the arithmetic.
    #[inline(always)]
    pub fn get() -> &'static Self {
        black_box(&WEIGHTS)
    }

    /// K(u). The uniform kernel is taken to reach.
    #[inline(always)]
    pub fn at(&self, shape: Shape, u: f64x2) -> f64x2 {
        if shape == Shape::Gaussian {
            self.bell(u)
        } else if shape == Shape::Tricube {
            let core = (self.one - (u * u * u).abs()).fast_max(f64x2::ZERO);
            core * core * core
        } else if shape == Shape::Epanechnikov {
            (self.one - u * u).fast_max(f64x2::ZERO)
        } else {
            self.one
        }
    }

    /// exp(−u²/2), or about 1e-307 if that is larger. `wide`'s own `exp` spends half its time on cases that
    /// cannot arise here.
    #[inline(always)]
    fn bell(&self, u: f64x2) -> f64x2 {
        let exponent = (u * u * self.minus_half_log2_e).fast_max(self.least_exponent);
        let whole = exponent + self.rounder;
        let scale = f64x2::from_bits(whole.to_bits() << 52);
        let r = exponent - (whole - self.rounder);
        let square = r * r;
        let even = ((square + self.even[0]) * square + self.even[1]) * square + self.even[2];
        let odd = ((square * self.odd[0] + self.odd[1]) * square + self.odd[2]) * r;
        scale * ((even + odd) / (even - odd))
    }
}
