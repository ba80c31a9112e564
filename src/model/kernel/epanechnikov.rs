//! The parabola, which has the least asymptotic error of any kernel.

use super::definition::{Bounds, Definition, Support};
use wide::f64x2;

pub static DEFINITION: Definition = Definition {
    variance: [1, 5],
    support: Support::Open,
    weight: |u| (1.0 - u * u).max(0.0),
    weigh_all: |values| values.iter_mut().for_each(|u| *u = (1.0 - *u * *u).fast_max(f64x2::ZERO)),
    bounds: Bounds::of_polynomial,
    equation: "1 − u^2, u < 1",
    python: "np.maximum(1 - u**2, 0)",
    r: "pmax(1 - u^2, 0)",
};
