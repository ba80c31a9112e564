//! A local polynomial's rows for the solver, built a column at a time so that each loop vectorises.
//!
//! These are the rows that [`Solver::observe`] would make one by one. Several inputs, a circular input and high
//! degrees visit every point at every query, and this is several times quicker at it.

use crate::model::basis::Basis;
use crate::model::kernel::Footprint;
use crate::model::metric::{Distance, wrap};
use crate::model::points::Observations;
use crate::model::solver::{Setup, Solver, Window};
use std::ops::Range;
use wide::f64x2;

/// How many points go into one block, whose columns then stay in the cache.
const BLOCK: usize = 512;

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
            let (height, size) = (block.len(), self.window.basis.size());
            let (distances, coordinates) = self.measure(block.clone());
            let mut columns = vec![0.0; (size + 1) * height];
            let (basis, residuals) = columns.split_at_mut(size * height);
            let kernel_total = self.weigh(block.clone(), &distances, &mut basis[..height]);
            multiply_out(basis, &coordinates, height);
            self.residuals(block, residuals);
            solver.observe_columns(&mut columns, kernel_total);
        }
    }

    /// Each point's u for the kernel, and a column of the basis's coordinates for each input.
    ///
    /// Distances take the very steps that the metric does, so the point that sets a span's radius has u = 1 exactly.
    fn measure(&self, block: Range<usize>) -> (Vec<f64>, Vec<f64>) {
        let Footprint { query, metric, radius, .. } = self.footprint;
        let (inputs, period) = (query.len(), self.window.basis.period);
        let is_squared = metric.distance == Distance::Euclidean && inputs > 1;
        let wrap = |offset: f64| period.map_or(offset, |period| wrap(offset, period));
        let rows = &self.data.positions()[block.start * inputs..block.end * inputs];
        let (mut distances, mut coordinates) = (vec![0.0; block.len()], vec![0.0; rows.len()]);
        for (input, column) in coordinates.chunks_exact_mut(block.len()).enumerate() {
            column.iter_mut().zip(rows.chunks_exact(inputs)).for_each(|(x, row)| *x = row[input]);
            let (axis, query, unit) = (self.window.basis.axes[input], query[input], metric.units[input]);
            let per_unit = 1.0 / axis.unit;
            for (x, distance) in column.iter_mut().zip(&mut distances) {
                let offset = wrap(*x - query) / unit;
                *distance += if is_squared { offset * offset } else { offset.abs() };
                *x = (wrap(*x - axis.center) - axis.shift) * per_unit;
            }
        }
        distances.iter_mut().for_each(|sum| *sum = if is_squared { sum.sqrt() } else { *sum } / radius);
        (distances, coordinates)
    }

    /// Fills `roots` with √w, and gives Σk over the points that have any precision.
    fn weigh(&self, block: Range<usize>, distances: &[f64], roots: &mut [f64]) -> f64 {
        let shape = self.footprint.shape.definition();
        let mut pairs = vec![f64x2::ZERO; block.len().div_ceil(2)];
        bytemuck::cast_slice_mut(&mut pairs)[..block.len()].copy_from_slice(distances);
        (shape.weigh_all)(&mut pairs);

        roots.iter_mut().zip(block.clone()).for_each(|(root, i)| *root = self.data.precision(i));
        if let Some(i) = self.window.left_out.filter(|i| block.contains(i)) {
            roots[i - block.start] = 0.0;
        }
        let (weights, end): (&mut [f64], _) = (bytemuck::cast_slice_mut(&mut pairs), shape.support.end(1.0));
        for ((root, weight), &u) in roots.iter_mut().zip(&mut *weights).zip(distances) {
            *weight = if u < end && *root > 0.0 { *weight } else { 0.0 };
            *root = (*weight * *root).sqrt();
        }
        weights[..block.len()].iter().sum()
    }

    /// Fills `residuals` with y less the prior curve.
    fn residuals(&self, block: Range<usize>, residuals: &mut [f64]) {
        let (points, mean) = (&self.data.points, &self.setup.prior.mean);
        let is_level = mean[1..].iter().all(|&coefficient| coefficient == 0.0);
        residuals.copy_from_slice(&points.ys()[block.clone()]);
        for (residual, i) in residuals.iter_mut().zip(block) {
            *residual -= if is_level { mean[0] } else { self.setup.prior_curve(self.data.position(i)) };
        }
    }
}

/// Given √w in the first column, fills each later one with an earlier one times a coordinate.
fn multiply_out(basis: &mut [f64], coordinates: &[f64], height: usize) {
    let inputs = coordinates.len() / height;
    // With one input, column j is the parent of j + 1. With several, the degree is at most 2.
    let factors = (0usize..).flat_map(|parent| {
        (parent.saturating_sub(1).min(inputs - 1)..inputs).map(move |input| (parent, input))
    });
    for (j, (parent, input)) in (1..basis.len() / height).zip(factors) {
        let (earlier, column) = basis.split_at_mut(j * height);
        let sources = earlier[parent * height..].iter().zip(&coordinates[input * height..]);
        column[..height].iter_mut().zip(sources).for_each(|(product, (a, b))| *product = a * b);
    }
}
