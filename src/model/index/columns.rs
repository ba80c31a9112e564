//! A local polynomial's rows for the solver, built a column at a time with SIMD.
//!
//! These are the rows that [`Solver::observe`] would make one by one. Several inputs, a circular input and high
//! degrees visit every point at every query, and this is several times quicker at it.

use crate::model::basis::Basis;
use crate::model::kernel::{Footprint, Weighing};
use crate::model::metric::Distance;
use crate::model::numeric::both;
use crate::model::points::Observations;
use crate::model::solver::{Setup, Solver, Window};
use bytemuck::cast_slice_mut;
use std::ops::Range;
use wide::f64x2;

/// How many points go into one block, whose columns then stay in the cache.
const BLOCK: usize = 512;

/// Beyond this u the quick Gaussian underflows.
const FARTHEST: f64 = 37.4;

/// Values two at a time. A column of odd height ends with a row that has no weight.
type Column = [f64x2];

pub struct Columns<'a> {
    data: &'a Observations,
    setup: &'a Setup,
    window: &'a Window,
    footprint: &'a Footprint,
}

impl<'a> Columns<'a> {
    /// `None` unless the window holds a local polynomial with an intercept.
    pub fn of(data: &'a Observations, setup: &'a Setup, window: &'a Window) -> Option<Self> {
        let (footprint, degree) = (window.footprint.as_ref()?, window.basis.family.degree()?);
        // The tree serves these, and leaves them only where weights are near underflow, which rows follow further.
        let is_for_tree = data.points.inputs() == 1 && window.basis.period.is_none() && degree <= 3;
        (window.basis.has_intercept() && !is_for_tree).then_some(Self { data, setup, window, footprint })
    }

    pub fn feed(&self, solver: &mut Solver, run: Range<usize>) {
        for start in run.clone().step_by(BLOCK) {
            let block = start..run.end.min(start + BLOCK);
            let (height, size) = (block.len().div_ceil(2), self.window.basis.size());
            let (distances, coordinates) = self.measure(block.clone());
            let mut columns = vec![f64x2::ZERO; (size + 1) * height];
            let (basis, residuals) = columns.split_at_mut(size * height);
            self.residuals(block.clone(), &mut cast_slice_mut(residuals)[..block.len()]);
            self.precisions(block.clone(), &mut cast_slice_mut(basis)[..block.len()]);
            let (footprint, mut kernel_total) = (self.footprint, f64x2::ZERO);
            let (column, total) = (&mut basis[..height], &mut kernel_total);
            footprint.shape.weigh(WeighColumn { footprint, distances: &distances, column, total });
            multiply_out(basis, &coordinates, height);
            solver.observe_columns(&mut columns, block.len(), kernel_total.reduce_add());
        }
    }

    /// Each point's distance, squared if [`is_squared`], and a column of the basis's coordinates for each input.
    ///
    /// Distances take the very steps that the metric does, so the point that sets a span's radius has u = 1 exactly.
    fn measure(&self, block: Range<usize>) -> (Vec<f64x2>, Vec<f64x2>) {
        let (footprint, period, height) = (self.footprint, self.window.basis.period, block.len().div_ceil(2));
        let (inputs, is_squared) = (footprint.query.len(), is_squared(footprint));
        let rows = &self.data.positions()[block.start * inputs..block.end * inputs];
        let (mut distances, mut coordinates) =
            (vec![f64x2::ZERO; height], vec![f64x2::ZERO; inputs * height]);
        for (input, column) in coordinates.chunks_exact_mut(height).enumerate() {
            for (i, x) in cast_slice_mut(column)[..block.len()].iter_mut().enumerate() {
                *x = rows[i * inputs + input];
            }
            let (query, unit) = (both(footprint.query[input]), both(footprint.metric.units[input]));
            let axis = self.window.basis.axes[input];
            let (center, shift, per_unit) = (both(axis.center), both(axis.shift), both(1.0 / axis.unit));
            for (x, distance) in column.iter_mut().zip(&mut distances) {
                let offset = wrap(*x - query, period) / unit;
                *distance += if is_squared { offset * offset } else { offset.abs() };
                *x = (wrap(*x - center, period) - shift) * per_unit;
            }
        }
        (distances, coordinates)
    }

    /// Fills `precisions` with ωλ.
    fn precisions(&self, block: Range<usize>, precisions: &mut [f64]) {
        precisions.fill(1.0);
        for factors in [self.data.points.weights(), self.data.discounts.as_deref()].into_iter().flatten() {
            precisions
                .iter_mut()
                .zip(&factors[block.clone()])
                .for_each(|(precision, factor)| *precision *= factor);
        }
        if let Some(i) = self.window.left_out.filter(|i| block.contains(i)) {
            precisions[i - block.start] = 0.0;
        }
    }

    /// Fills `residuals` with y less the prior curve.
    fn residuals(&self, block: Range<usize>, residuals: &mut [f64]) {
        let (points, mean) = (&self.data.points, &self.setup.prior.mean);
        let is_level = self.setup.basis.is_level(mean);
        residuals.copy_from_slice(&points.ys()[block.clone()]);
        for (residual, i) in residuals.iter_mut().zip(block) {
            *residual -= if is_level { mean[0] } else { self.setup.prior_curve(self.data.position(i)) };
        }
    }
}

/// Whether distances are summed as squares.
fn is_squared(footprint: &Footprint) -> bool {
    footprint.metric.distance == Distance::Euclidean && footprint.query.len() > 1
}

#[inline(always)]
fn wrap(offset: f64x2, period: Option<f64>) -> f64x2 {
    match period {
        Some(period) => offset - both(period) * (offset / both(period) + both(0.5)).floor(),
        None => offset,
    }
}

/// Turns a column of precisions into √w, and finds Σk over the points that have any precision.
struct WeighColumn<'a> {
    footprint: &'a Footprint,
    distances: &'a Column,
    column: &'a mut Column,
    total: &'a mut f64x2,
}

impl Weighing for WeighColumn<'_> {
    #[inline(always)]
    fn run(self, weight: impl Fn(f64x2) -> f64x2) {
        let (is_squared, radius) = (is_squared(self.footprint), both(self.footprint.radius));
        let end = both(self.footprint.shape.definition().support.end(1.0).min(FARTHEST));
        for (precision, &distance) in self.column.iter_mut().zip(self.distances) {
            let u = if is_squared { distance.sqrt() } else { distance } / radius;
            let k = weight(u) & u.simd_lt(end) & precision.simd_gt(f64x2::ZERO);
            *self.total += k;
            *precision = (k * *precision).sqrt();
        }
    }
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
        column[..height].iter_mut().zip(sources).for_each(|(product, (&a, &b))| *product = a * b);
    }
}
