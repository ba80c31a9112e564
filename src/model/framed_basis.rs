//! A built-in basis placed on the input axes: globally, or on one query's window.

use super::basis::{Basis, BasisFamily, Functions, Scale};
use super::metric::wrap;
use nalgebra::DMatrix;
use std::f64::consts::PI;

/// One input as the basis sees it: u = (x − center − shift)/unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub center: f64,
    /// Kept apart from `center`, whose size (a timestamp, say) would round it.
    pub shift: f64,
    pub unit: f64,
}

impl Axis {
    /// One axis of [`FramedBasis::in_window`], on a line.
    #[inline]
    pub fn in_window(&self, query: f64, spread: f64) -> Self {
        let s_sq = (spread / self.unit).powi(2);
        let length_sq = 1.0 / (1.0 + 1.0 / s_sq);
        Self {
            center: self.center,
            shift: (query - self.center) / (1.0 + s_sq),
            unit: self.unit * length_sq.sqrt(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct FramedBasis {
    pub family: BasisFamily,
    pub axes: Vec<Axis>,
    /// With a period, x − center is taken the short way round.
    pub period: Option<f64>,
}

impl FramedBasis {
    /// The global frame, u = t.
    pub fn global(family: BasisFamily, scales: &[Scale], period: Option<f64>) -> Self {
        let axis = |scale: &Scale| Axis { center: scale.center, shift: 0.0, unit: scale.half_range };
        Self { family, axes: scales.iter().map(axis).collect(), period }
    }

    /// The window frame of a global basis: u = (t − c)/ℓ with c = t_q/(1 + s²) and ℓ = s/√(1 + s²),
    /// where s is the kernel's standard deviation in t. It tends to the global frame as s grows.
    /// A circle has no middle for c to lean towards, so there c = t_q.
    ///
    /// `spreads` are the kernel's standard deviations in x's units.
    pub fn in_window(&self, query: &[f64], spreads: impl Iterator<Item = f64>) -> Self {
        let axes = self.axes.iter().zip(query).zip(spreads).map(|((axis, &q), spread)| {
            let axis = axis.in_window(q, spread);
            if self.period.is_some() { Axis { center: q, shift: 0.0, ..axis } } else { axis }
        });
        Self { axes: axes.collect(), ..*self }
    }

    /// u for one input.
    #[inline]
    pub fn coordinate(&self, input: usize, x: f64) -> f64 {
        let axis = self.axes[input];
        let offset = self.period.map_or(x - axis.center, |period| wrap(x - axis.center, period));
        (offset - axis.shift) / axis.unit
    }

    pub fn row(&self, x: &[f64]) -> Vec<f64> {
        let mut z = vec![0.0; self.size()];
        self.evaluate(x, &mut z);
        z
    }

    /// ∂z/∂x along one input, in that input's own units.
    pub fn derivative(&self, x: &[f64], along: usize) -> Vec<f64> {
        let (z, u) = (self.row(x), self.coordinate(along, x[along]));
        let first = usize::from(self.family.intercept);
        let powers = self.family.powers(x.len());
        let slope = |j: usize| match self.family.functions {
            _ if j < first => 0.0,
            Functions::Polynomial { .. } => {
                let factor = |(input, &power): (usize, &usize)| match self.coordinate(input, x[input]) {
                    u if input == along => power as f64 * u.powi(power.saturating_sub(1) as i32),
                    u => u.powi(power as i32),
                };
                powers[j].iter().enumerate().map(factor).product()
            }
            Functions::Gaussian { size, width } => -offset(u, j - first, size, width) * z[j] / width,
            Functions::Sigmoid { width, .. } => z[j] * (1.0 - z[j]) / width,
            Functions::Fourier { .. } => {
                let frequency = PI * ((j - first) / 2 + 1) as f64;
                frequency * if (j - first).is_multiple_of(2) { -z[j + 1] } else { z[j - 1] }
            }
        };
        (0..z.len()).map(|j| slope(j) / self.axes[along].unit).collect()
    }

    /// βᵀz(x).
    #[inline]
    pub fn curve(&self, beta: &[f64], x: &[f64]) -> f64 {
        if self.family.intercept && beta[1..].iter().all(|&coefficient| coefficient == 0.0) {
            return beta[0];
        }
        dot(beta, &self.row(x))
    }

    /// The matrix A for which z(x) in this frame is A·z(x) in `other`.
    pub fn in_terms_of(&self, other: &Self) -> DMatrix<f64> {
        let size = self.size();
        if !self.family.follows_window() {
            return DMatrix::identity(size, size);
        }
        // Along each input u = slope·t + constant, so the binomial theorem expands a power of u.
        let expand = |input: usize, power: usize, kept: usize| {
            if kept > power {
                return 0.0;
            }
            let (to, from) = (self.axes[input], other.axes[input]);
            let slope = from.unit / to.unit;
            let constant = ((from.center - to.center) + (from.shift - to.shift)) / to.unit;
            let choices = (0..kept).fold(1.0, |choices, k| choices * (power - k) as f64 / (k + 1) as f64);
            choices * slope.powi(kept as i32) * constant.powi((power - kept) as i32)
        };
        let powers = self.family.powers(self.axes.len());
        DMatrix::from_fn(size, size, |row, column| {
            (0..self.axes.len())
                .map(|input| expand(input, powers[row][input], powers[column][input]))
                .product()
        })
    }
}

impl Basis<[f64]> for FramedBasis {
    fn size(&self) -> usize {
        self.family.size(self.axes.len())
    }

    fn has_intercept(&self) -> bool {
        self.family.intercept
    }

    fn evaluate(&self, x: &[f64], z: &mut [f64]) {
        let (intercept, z) = z.split_at_mut(usize::from(self.family.intercept));
        intercept.fill(1.0);
        let u = self.coordinate(0, x[0]);
        match self.family.functions {
            Functions::Polynomial { degree: 1.., .. } if x.len() > 1 => {
                let (linear, quadratic) = z.split_at_mut(x.len());
                for (input, value) in linear.iter_mut().enumerate() {
                    *value = self.coordinate(input, x[input]);
                }
                let pairs = (0..x.len()).flat_map(|i| (i..x.len()).map(move |j| (i, j)));
                for (value, (i, j)) in quadratic.iter_mut().zip(pairs) {
                    *value = linear[i] * linear[j];
                }
            }
            Functions::Polynomial { .. } => {
                let mut power = 1.0;
                for value in z {
                    power *= u;
                    *value = power;
                }
            }
            Functions::Gaussian { size, width } => {
                for (j, value) in z.iter_mut().enumerate() {
                    *value = (-0.5 * offset(u, j, size, width).powi(2)).exp();
                }
            }
            Functions::Sigmoid { size, width } => {
                for (j, value) in z.iter_mut().enumerate() {
                    *value = 1.0 / (1.0 + (-offset(u, j, size, width)).exp());
                }
            }
            Functions::Fourier { .. } => {
                for (j, pair) in z.chunks_exact_mut(2).enumerate() {
                    (pair[1], pair[0]) = (PI * (j + 1) as f64 * u).sin_cos();
                }
            }
        }
    }
}

/// a = (t − cⱼ)/width for the j-th of `size` centres.
fn offset(t: f64, j: usize, size: usize, width: f64) -> f64 {
    (t + 1.0 - 2.0 * j as f64 / (size - 1) as f64) / width
}

#[inline]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
