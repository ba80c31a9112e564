//! The bell curve of Moore's note. Its width is its standard deviation.

use super::definition::{Bounds, Definition, Stretch, Support};
use crate::model::numeric::{larger, smaller};
use std::f64::consts::LOG2_E;

pub static DEFINITION: Definition = Definition {
    variance: [1, 1],
    support: Support::Until(38.7),
    weight: |u| (-0.5 * u * u).exp(),
    weigh_all: |values| values.iter_mut().for_each(|u| *u = (-0.5 * *u * *u).exp()),
    bounds,
    equation: "\"exp\"(−{u^2}/2)",
    python: "np.exp(-(u**2) / 2)",
    r: "exp(-u^2 / 2)",
};

/// The Chebyshev remainder is radius¹⁶/(2¹⁵·16!) times an average of K⁽¹⁶⁾ = He₁₆·K over the block. Cramér's
/// inequality bounds that by a multiple of exp(−u²/4), and |He₁₆(u)| ≤ (u² + 6.2)⁸ does better in the tails.
fn bounds(Stretch { near, far, radius, .. }: Stretch) -> Bounds {
    let (peak, middle) = (quarter_bell(near * near).powi(2), far - radius);
    // The average is over Dirichlet means of 17 points (Hermite and Genocchi), which keep close to the middle.
    let typical_square = middle * (middle * (1.0 - radius * radius * (1.0 / 36.0)) - radius * (2.0 / 17.0));
    let by_cramer = 3.2e6 * quarter_bell(larger(typical_square, near * near));
    let derivative = smaller(by_cramer, (far * far + 6.2).powi(8) * peak);
    Bounds { peak, misfit: radius.powi(16) * derivative * 1.46e-18, margin: 4.0 }
}

/// An upper bound on exp(−`square`/4), at most 7% high, and never so small that its own square underflows.
/// A float's bits are nearly its binary logarithm, so writing the logarithm there takes the place of `exp`.
fn quarter_bell(square: f64) -> f64 {
    let exponent = 1023.0 - smaller(square * (LOG2_E / 4.0), 500.0);
    f64::from_bits((exponent + (1u64 << 32) as f64).to_bits() << 32)
}
