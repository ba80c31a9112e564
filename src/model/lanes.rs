//! Two numbers at a time.

use wide::f64x2;

/// `value` in both lanes. In a build for size, `f64x2::splat` and arithmetic between a vector and a scalar go
/// through memory, which stalls the processor.
#[inline(always)]
pub(super) const fn both(value: f64) -> f64x2 {
    f64x2::new([value, value])
}

/// The sum of the lanes.
#[inline(always)]
pub(super) fn total(lanes: f64x2) -> f64 {
    let [first, second] = lanes.to_array();
    first + second
}
