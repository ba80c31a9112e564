//! QR in place, for the tall and narrow matrices of a regression. Unlike nalgebra's it allocates nothing and
//! uses SIMD, and a local fit runs it once for every query.

use crate::model::numeric::add_multiple;
use wide::f64x2;

/// Overwrites a column-major matrix with the R of its QR decomposition, and what lies below the diagonal
/// with scratch. It must be at least as high as it is wide.
pub fn triangularize(mut columns: &mut [f64], height: usize) {
    let mut step = 0;
    while let Some((column, later)) = columns.split_at_mut_checked(height) {
        let reflector = &mut column[step..];
        let diagonal = -paired_dot(reflector, reflector).sqrt().copysign(reflector[0]);
        reflector[0] -= diagonal;
        let scale = diagonal * reflector[0];
        let mut rest = &mut *later;
        while let Some((other, after)) = rest.split_at_mut_checked(height).filter(|_| scale != 0.0) {
            let other = &mut other[step..];
            add_multiple(other, paired_dot(reflector, other) / scale, reflector);
            rest = after;
        }
        reflector[0] = diagonal;
        (columns, step) = (later, step + 1);
    }
}

/// The compiler may not reorder a sum, and so would not use SIMD for this by itself.
#[inline(always)]
fn paired_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_pairs, a_odd), (b_pairs, b_odd)) = (a.as_chunks(), b.as_chunks());
    let mut sum = f64x2::ZERO;
    for (&a, &b) in a_pairs.iter().zip(b_pairs) {
        sum += f64x2::new(a) * f64x2::new(b);
    }
    sum.reduce_add() + if let ([a], [b]) = (a_odd, b_odd) { a * b } else { 0.0 }
}
