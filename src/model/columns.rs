//! A local polynomial's rows for the solver, built a column at a time with SIMD.
//!
//! These are the rows that [`Solver::observe`] would make one by one. Several inputs, a circular input and high
//! degrees visit every point at every query, and this is several times quicker at it.

use super::basis::{Basis, Functions};
use super::fitted::Model;
use super::kernel::Shape;
use super::lanes::{both, total};
use super::metric::Distance;
use super::solver::Solver;
use super::sums::Weights;
use super::window::{Footprint, Window};
use std::ops::Range;
use wide::f64x2;

/// How many points go into one block, whose columns then stay in the cache.
const BLOCK: usize = 512;
/// Beyond this u the Gaussian underflows.
const GAUSSIAN_REACH: f64 = 37.4;

type Column = [[f64; 2]];

impl Model {
    /// Feeds a run of points to the solver, or returns false if the window is not one of those.
    pub(super) fn feed_columns(&self, solver: &mut Solver, window: &Window, run: Range<usize>) -> bool {
        let family = window.basis.family;
        let (Some(footprint), Functions::Polynomial { degree, .. }, true) =
            (&window.footprint, family.functions, family.intercept)
        else {
            return false;
        };
        // The sums serve these, and come here only where weights are near underflow, which `observe` follows further.
        if self.points.inputs() == 1 && window.basis.period.is_none() && degree <= 3 {
            return false;
        }
        for start in run.clone().step_by(BLOCK) {
            let block = start..run.end.min(start + BLOCK);
            let (mut columns, kernel_total) = self.columns(window, footprint, block.clone());
            solver.observe_columns(columns.as_flattened_mut(), block.len(), kernel_total);
        }
        true
    }

    /// [√w·z, r] for a block of points, padded to an even height with no weight, and Σk.
    fn columns(&self, window: &Window, footprint: &Footprint, block: Range<usize>) -> (Vec<[f64; 2]>, f64) {
        let (inputs, size, height) = (self.points.inputs(), window.basis.size(), block.len().div_ceil(2));
        let mut scratch = vec![[0.0; 2]; (inputs + 1) * height];
        let (distances, coordinates) = scratch.split_at_mut(height);
        let rows = &self.points.xs()[block.start * inputs..block.end * inputs];
        for (input, column) in coordinates.chunks_exact_mut(height).enumerate() {
            for (i, value) in column.as_flattened_mut()[..block.len()].iter_mut().enumerate() {
                *value = rows[i * inputs + input];
            }
            measure(window, footprint, input, column, distances);
        }

        let mut columns = vec![[0.0; 2]; (size + 1) * height];
        let (basis, residuals) = columns.split_at_mut(size * height);
        self.residuals(block.clone(), &mut residuals.as_flattened_mut()[..block.len()]);
        self.precisions(window, block.clone(), &mut basis.as_flattened_mut()[..block.len()]);
        let kernel_total = weigh(footprint, distances, &mut basis[..height]);
        multiply_out(basis, coordinates, height);
        (columns, kernel_total)
    }

    fn residuals(&self, block: Range<usize>, residuals: &mut [f64]) {
        let mean = &self.setup.prior.mean;
        let is_level = mean[1..].iter().all(|&coefficient| coefficient == 0.0);
        residuals.copy_from_slice(&self.points.ys()[block.clone()]);
        for (residual, i) in residuals.iter_mut().zip(block) {
            *residual -= if is_level { mean[0] } else { self.setup.prior_curve(self.points.x(i)) };
        }
    }

    fn precisions(&self, window: &Window, block: Range<usize>, precisions: &mut [f64]) {
        precisions.fill(1.0);
        for factors in [self.points.weights(), self.discounts()].into_iter().flatten() {
            precisions
                .iter_mut()
                .zip(&factors[block.clone()])
                .for_each(|(precision, factor)| *precision *= factor);
        }
        if let Some(i) = window.left_out.filter(|i| block.contains(i)) {
            precisions[i - block.start] = 0.0;
        }
    }
}

/// Whether distances are summed as squares.
fn is_squared(footprint: &Footprint) -> bool {
    footprint.ruler.distance == Distance::Euclidean && footprint.query.len() > 1
}

/// Adds one input's part to the distances, and turns its column from x into the basis's u.
///
/// Distances take the very steps that the ruler does, so the point that sets a span's radius has u = 1 exactly.
fn measure(
    window: &Window,
    footprint: &Footprint,
    input: usize,
    column: &mut Column,
    distances: &mut Column,
) {
    let (axis, is_squared, period) = (window.basis.axes[input], is_squared(footprint), window.basis.period);
    let (query, unit) = (both(footprint.query[input]), both(footprint.ruler.units[input]));
    let (center, shift, per_unit) = (both(axis.center), both(axis.shift), both(1.0 / axis.unit));
    for (pair, distance) in column.iter_mut().zip(distances) {
        let x = f64x2::new(*pair);
        let offset = wrap(x - query, period) / unit;
        *distance =
            (f64x2::new(*distance) + if is_squared { offset * offset } else { offset.abs() }).to_array();
        *pair = ((wrap(x - center, period) - shift) * per_unit).to_array();
    }
}

#[inline(always)]
fn wrap(offset: f64x2, period: Option<f64>) -> f64x2 {
    match period {
        Some(period) => offset - both(period) * (offset / both(period) + both(0.5)).floor(),
        None => offset,
    }
}

/// Turns a column of precisions into √w, and gives Σk over the points that have any precision.
fn weigh(footprint: &Footprint, distances: &Column, column: &mut Column) -> f64 {
    let (shape, is_squared, radius) = (footprint.shape, is_squared(footprint), both(footprint.radius));
    let reach = both(if shape == Shape::Gaussian { GAUSSIAN_REACH } else { 1.0 });
    let (weights, mut kernel_total) = (Weights::get(), f64x2::ZERO);
    for (pair, &distance) in column.iter_mut().zip(distances) {
        let (distance, precision) = (f64x2::new(distance), f64x2::new(*pair));
        let u = if is_squared { distance.sqrt() } else { distance } / radius;
        let weight = weights.at(shape, u) & u.simd_le(reach) & precision.simd_gt(f64x2::ZERO);
        kernel_total += weight;
        *pair = (weight * precision).sqrt().to_array();
    }
    total(kernel_total)
}

/// Given √w in the first column, fills each later one with an earlier one times a coordinate.
fn multiply_out(basis: &mut Column, coordinates: &Column, height: usize) {
    let inputs = coordinates.len() / height;
    // With one input, column j is the parent of j + 1. With several, the degree is at most 2.
    let factors = (0usize..).flat_map(|parent| {
        (parent.saturating_sub(1).min(inputs - 1)..inputs).map(move |input| (parent, input))
    });
    for (j, (parent, input)) in (1..basis.len() / height).zip(factors) {
        let (earlier, column) = basis.split_at_mut(j * height);
        let sources = earlier[parent * height..].iter().zip(&coordinates[input * height..]);
        for (product, (&a, &b)) in column[..height].iter_mut().zip(sources) {
            *product = (f64x2::new(a) * f64x2::new(b)).to_array();
        }
    }
}
