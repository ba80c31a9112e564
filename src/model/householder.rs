//! QR in place, for the tall and narrow matrices of a regression. Unlike nalgebra's it allocates nothing and
//! uses SIMD, and a local fit runs it once for every query.

use super::lanes::{both, total};
use wide::f64x2;

/// Overwrites a column-major matrix with the R of its QR decomposition, and what lies below the diagonal
/// with scratch. It must be at least as high as it is wide.
pub(super) fn triangularize(mut columns: &mut [f64], height: usize) {
    let mut step = 0;
    while let Some((column, later)) = columns.split_at_mut_checked(height) {
        let reflector = &mut column[step..];
        let diagonal = -dot(reflector, reflector).sqrt().copysign(reflector[0]);
        reflector[0] -= diagonal;
        let scale = diagonal * reflector[0];
        let mut rest = &mut *later;
        while let Some((other, after)) = rest.split_at_mut_checked(height).filter(|_| scale != 0.0) {
            let other = &mut other[step..];
            add_multiple(other, dot(reflector, other) / scale, reflector);
            rest = after;
        }
        reflector[0] = diagonal;
        (columns, step) = (later, step + 1);
    }
}

#[inline(always)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_pairs, a_odd), (b_pairs, b_odd)) = (a.as_chunks(), b.as_chunks());
    let mut sum = f64x2::ZERO;
    for (&a, &b) in a_pairs.iter().zip(b_pairs) {
        sum += f64x2::new(a) * f64x2::new(b);
    }
    total(sum) + if let ([a], [b]) = (a_odd, b_odd) { a * b } else { 0.0 }
}

#[inline(always)]
fn add_multiple(sum: &mut [f64], factor: f64, term: &[f64]) {
    let ((sum_pairs, sum_odd), (term_pairs, term_odd)) = (sum.as_chunks_mut(), term.as_chunks());
    for (sum, &term) in sum_pairs.iter_mut().zip(term_pairs) {
        *sum = (f64x2::new(*sum) + f64x2::new(term) * both(factor)).to_array();
    }
    if let ([sum], [term]) = (sum_odd, term_odd) {
        *sum += factor * term;
    }
}
