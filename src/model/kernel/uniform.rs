//! Equal weight for every point in reach.

use super::definition::{Bounds, Definition, Support};
use wide::f64x2;

pub static DEFINITION: Definition = Definition {
    variance: [1, 3],
    support: Support::Closed,
    weight: |u| f64::from(u <= 1.0),
    weigh_all: |values| values.fill(f64x2::ONE),
    bounds: Bounds::of_polynomial,
    equation: "1, u ≤ 1",
    python: "1.0 * (u <= 1)",
    r: "as.numeric(u <= 1)",
};
