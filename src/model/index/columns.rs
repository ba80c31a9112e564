//! A local polynomial's rows for the solver, built a column at a time with SIMD.
//!
//! These are the rows that [`Solver::observe`] would make one by one, and this is several times quicker at it.

use super::table::{Ruler, Table, wrap};
use crate::model::basis::{Basis, FramedBasis};
use crate::model::kernel::{Footprint, Weighing};
use crate::model::numeric::{add_multiple, both};
use crate::model::points::Observations;
use crate::model::solver::{Setup, Solver, Window};
use bytemuck::{cast_slice, cast_slice_mut};
use std::ops::Range;
use wide::f64x2;

/// How many points go into one batch, whose columns then stay in the cache.
pub const BATCH: usize = 512;

/// Beyond this u the quick Gaussian underflows.
const FARTHEST: f64 = 37.4;

/// Values two at a time. A column of odd height ends with a row that has no weight.
type Column = [f64x2];

/// A batch of points, and room to make their rows.
pub struct Columns {
    pub points: Table,
    room: Vec<f64x2>,
}

impl Columns {
    /// Whether the direct route should take a window this way: a local polynomial.
    pub fn suit(data: &Observations, window: &Window) -> bool {
        let (Some(_), Some(degree)) = (&window.footprint, window.basis.family.degree()) else { return false };
        // The tree serves the others, and leaves them only where weights are near underflow, which rows follow further.
        data.points.inputs() > 1 || (degree > 3 && window.basis.has_intercept())
    }

    pub fn new(data: &Observations) -> Self {
        Self { points: Table::with_room(data.points.inputs(), data.len().min(BATCH)), room: Vec::new() }
    }

    /// Passes a run of the caller's points to the solver.
    pub fn feed(data: &Observations, setup: &Setup, window: &Window, solver: &mut Solver, run: Range<usize>) {
        let (mut columns, inputs) = (Self::new(data), data.points.inputs());
        for start in run.clone().step_by(BATCH) {
            let (batch, points) = (start..run.end.min(start + BATCH), &mut columns.points);
            points.len = batch.len();
            let positions = &data.positions()[start * inputs..];
            for input in 0..inputs {
                for (i, x) in points.values_mut(input).iter_mut().enumerate() {
                    *x = positions[i * inputs + input];
                }
            }
            points.values_mut(inputs).copy_from_slice(&data.points.ys()[batch.clone()]);
            let precisions = points.values_mut(inputs + 1);
            precisions.fill(1.0);
            for factors in [data.points.weights(), data.discounts.as_deref()].into_iter().flatten() {
                precisions
                    .iter_mut()
                    .zip(&factors[start..])
                    .for_each(|(precision, factor)| *precision *= factor);
            }
            if let Some(i) = window.left_out.filter(|i| batch.contains(i)) {
                precisions[i - start] = 0.0;
            }
            columns.flush(setup, window, solver);
        }
    }

    /// Passes the batch to the solver, and empties it. The window must hold a local polynomial.
    pub fn flush(&mut self, setup: &Setup, window: &Window, solver: &mut Solver) {
        let (points, footprint) = (&self.points, window.footprint.as_ref().expect("the window is local"));
        let (inputs, height) = (points.inputs, points.len.div_ceil(2));
        // The constant has a column even where the basis lacks it, because the others are made from it.
        let size = setup.prior.mean.len() + usize::from(!window.basis.has_intercept());
        let needed = (inputs + size + 1) * height;
        if self.room.len() < needed {
            self.room.resize(needed, f64x2::ZERO);
        }
        let (coordinates, columns) = self.room[..needed].split_at_mut(inputs * height);
        let (basis, residuals) = columns.split_at_mut(size * height);
        subtract_prior_curve(setup, points, residuals, coordinates, basis);

        let (ruler, mut kernel_total) = (Ruler::new(&footprint.metric, &footprint.query), f64x2::ZERO);
        ruler.measure(points, basis);
        let (column, total) = (&mut basis[..height], &mut kernel_total);
        footprint.shape.weigh(WeighColumn { footprint, is_squared: ruler.is_squared, points, column, total });
        multiply_out(&window.basis, points, coordinates, basis);
        solver.observe_columns(columns, points.len, kernel_total.reduce_add());
        self.points.len = 0;
    }
}

/// Fills `residuals` with y less the prior curve. It works in the room of the other two.
fn subtract_prior_curve(
    setup: &Setup,
    points: &Table,
    residuals: &mut Column,
    coordinates: &mut Column,
    basis: &mut Column,
) {
    let (mean, ys, height) = (&setup.prior.mean, points.pairs(points.inputs), residuals.len());
    if setup.basis.is_level(mean) {
        let level = both(mean[0]);
        return residuals.iter_mut().enumerate().for_each(|(i, residual)| *residual = ys[i] - level);
    }
    basis[..height].fill(f64x2::ONE);
    multiply_out(&setup.basis, points, coordinates, basis);
    residuals.fill(f64x2::ZERO);
    let terms = &basis[basis.len() - mean.len() * height..];
    for (j, &coefficient) in mean.iter().enumerate() {
        add_multiple(cast_slice_mut(residuals), coefficient, cast_slice(&terms[j * height..][..height]));
    }
    residuals.iter_mut().enumerate().for_each(|(i, curve)| *curve = ys[i] - *curve);
}

/// Turns a column of separations into √w, and finds Σk over the points that have any precision.
struct WeighColumn<'a> {
    footprint: &'a Footprint,
    is_squared: bool,
    points: &'a Table,
    column: &'a mut Column,
    total: &'a mut f64x2,
}

impl Weighing for WeighColumn<'_> {
    #[inline(always)]
    fn run(self, weight: impl Fn(f64x2) -> f64x2) {
        let Self { footprint, is_squared, points, column, total } = self;
        if let Some(spare) = cast_slice_mut::<_, f64>(column).get_mut(points.len) {
            *spare = f64::INFINITY;
        }
        let (radius, precisions) = (both(footprint.radius), points.pairs(points.inputs + 1));
        let end = both(footprint.shape.definition().support.end(1.0).min(FARTHEST));
        for (i, cell) in column.iter_mut().enumerate() {
            let u = if is_squared { cell.sqrt() } else { *cell } / radius;
            let k = weight(u) & u.simd_lt(end) & precisions[i].simd_gt(f64x2::ZERO);
            *total += k;
            *cell = (k * precisions[i]).sqrt();
        }
    }
}

/// Given a factor such as √w in the first column of `basis`, fills each later one with an earlier one times a
/// coordinate in `frame`.
fn multiply_out(frame: &FramedBasis, points: &Table, coordinates: &mut Column, basis: &mut Column) {
    let (inputs, height) = (points.inputs, points.len.div_ceil(2));
    for input in 0..inputs {
        let (axis, xs) = (frame.axes[input], points.pairs(input));
        let (center, shift, per_unit) = (both(axis.center), both(axis.shift), both(1.0 / axis.unit));
        for (i, u) in coordinates[input * height..][..height].iter_mut().enumerate() {
            *u = (wrap(xs[i] - center, frame.period) - shift) * per_unit;
        }
    }
    let (size, mut parent, mut input) = (basis.len().checked_div(height).unwrap_or(0), 0, 0);
    for j in 1..size {
        let (earlier, column) = basis.split_at_mut(j * height);
        let (parents, us) = (&earlier[parent * height..][..height], &coordinates[input * height..][..height]);
        column[..height].iter_mut().enumerate().for_each(|(i, product)| *product = parents[i] * us[i]);
        // With one input, column j is the parent of j + 1. With several, the degree is at most 2.
        (parent, input) =
            if input + 1 < inputs { (parent, input + 1) } else { (parent + 1, parent.min(input)) };
    }
}
