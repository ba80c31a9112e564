//! The solver: QR of [√P, 0; √W·Z, √W·r], taken a block of rows at a time.
//!
//! r is y less the prior curve, so the unknown is the departure β − β0, whose prior mean is zero. The
//! triangle that is left holds the whole posterior: R with RᵀR = ZᵀWZ + P, beside it R(β̂ − β0), and in the
//! corner √S. Memory is O(M²) however many points go by, and work can stop and resume between any two.

use super::basis::Basis;
use super::error::Improper;
use super::kernel::Neighbourhood;
use super::prior::Conjugate;
use super::settings::Count;
use super::solution::Solution;
use nalgebra::DMatrix;

const BLOCK_ROWS: usize = 256;

/// One point, as the solver needs it.
pub(super) struct Observation<'a, X: ?Sized> {
    pub x: &'a X,
    /// y less the prior curve at x.
    pub residual: f64,
    /// ω, times any discount λ.
    pub precision: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Solver {
    /// M + 1 rows that stand for the prior and every block so far.
    triangle: DMatrix<f64>,
    /// Rows that wait for the next block, each [z, r, √w].
    pending: Vec<f64>,
    /// With an intercept, the level taken off r before it is rounded into the triangle.
    level: Option<f64>,
    points: usize,
    kernel_total: f64,
}

impl Solver {
    pub fn new(prior: &Conjugate, has_intercept: bool) -> Self {
        let size = prior.mean.len();
        let entry = |i, j| if i < size && j < size { prior.root[(i, j)] } else { 0.0 };
        Self {
            triangle: DMatrix::from_fn(size + 1, size + 1, entry),
            pending: Vec::new(),
            level: has_intercept.then_some(0.0),
            points: 0,
            kernel_total: 0.0,
        }
    }

    /// Takes in one point, weighted by the kernel if there is one.
    pub fn observe<X: ?Sized>(
        &mut self,
        point: Observation<X>,
        neighbourhood: Option<&Neighbourhood<X>>,
        basis: &dyn Basis<X>,
    ) {
        self.points += 1;
        let kernel_weight = neighbourhood.map_or(1.0, |neighbourhood| neighbourhood.weight(point.x));
        let weight = kernel_weight * point.precision;
        if weight == 0.0 {
            return;
        }
        self.kernel_total += kernel_weight;
        let (start, size) = (self.pending.len(), self.size());
        self.pending.resize(start + size + 2, 0.0);
        let (z, rest) = self.pending[start..].split_at_mut(size);
        basis.evaluate(point.x, z);
        (rest[0], rest[1]) = (point.residual, weight.sqrt());
        if self.pending.len() >= BLOCK_ROWS * (size + 2) {
            self.reduce();
        }
    }

    pub fn finish(mut self, prior: &Conjugate, count: Count) -> Result<Solution, Improper> {
        self.reduce();
        let size = self.size();
        let root = DMatrix::from_fn(size, size, |i, j| self.triangle[(i, j)]);
        let mut departure = DMatrix::from_fn(size, 1, |i, _| self.triangle[(i, size)]);
        root.solve_upper_triangular_unchecked_mut(&mut departure);
        departure[0] += self.level.unwrap_or(0.0);
        let count = match count {
            Count::Weighted => self.kernel_total,
            Count::All => self.points as f64,
        };
        Solution::new(prior, root, departure.data.into(), self.triangle[(size, size)].powi(2), count)
    }

    fn size(&self) -> usize {
        self.triangle.nrows() - 1
    }

    /// Folds the pending rows into the triangle.
    fn reduce(&mut self) {
        let (size, level) = (self.size(), self.recentre());
        let rows = self.pending.chunks_exact(size + 2);
        let height = size + 1 + rows.len();
        let mut stacked = Vec::with_capacity(height * (size + 1));
        for (j, above) in self.triangle.as_slice().chunks_exact(size + 1).enumerate() {
            let origin = if j == size { level } else { 0.0 };
            stacked.extend_from_slice(above);
            stacked.extend(rows.clone().map(|row| (row[j] - origin) * row[size + 1]));
        }
        self.triangle = DMatrix::from_vec(height, size + 1, stacked).qr().r();
        self.pending.clear();
    }

    /// Moves the level to the weighted mean of r so far, which subtracts a multiple of the intercept's
    /// column from the last. Rounding then scales with the spread of y near the query, not with its size.
    fn recentre(&mut self) -> f64 {
        let Some(level) = self.level else { return 0.0 };
        let size = self.size();
        let (mut total, mut weight) = (0.0, 0.0);
        for i in 0..=size {
            total += self.triangle[(i, 0)] * self.triangle[(i, size)];
            weight += self.triangle[(i, 0)].powi(2);
        }
        for row in self.pending.chunks_exact(size + 2) {
            total += row[size + 1].powi(2) * (row[size] - level);
            weight += row[size + 1].powi(2);
        }
        let moved = if weight > 0.0 { level + total / weight } else { level };
        for i in 0..=size {
            self.triangle[(i, size)] -= (moved - level) * self.triangle[(i, 0)];
        }
        *self.level.insert(moved)
    }
}
