//! A built-in basis placed on the input axes: globally, or on one query's window.
//!
//! Every x here is a position on the model's axis.

use super::family::BasisFamily;
use crate::model::metric::wrap;
use crate::model::numeric::dot;
use crate::model::per_input::ByInput;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// z(x) (eq. 2): M functions of an input.
pub trait Basis<X: ?Sized> {
    /// M.
    fn size(&self) -> usize;

    /// Writes z(x) into `z`, which has length M.
    fn evaluate(&self, x: &X, z: &mut [f64]);

    /// Whether the first function is always 1. The solver then centres y, which saves digits.
    fn has_intercept(&self) -> bool {
        false
    }
}

/// Bases see t = (x − center)/halfRange (Moore §10).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Scale {
    pub center: f64,
    pub half_range: f64,
}

impl Scale {
    /// ℓ·halfRange: the unit of the window frame under a kernel of standard deviation `spread`.
    pub fn window_unit(self, spread: f64) -> f64 {
        self.half_range / (1.0 + 1.0 / (spread / self.half_range).powi(2)).sqrt()
    }
}

/// One input as the basis sees it: u = (x − center − shift)/unit.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub center: f64,
    /// Kept apart from `center`, whose size (a timestamp, say) would round it.
    pub shift: f64,
    pub unit: f64,
}

impl Axis {
    /// u at a position on a line.
    #[inline(always)]
    pub fn place(&self, x: f64) -> f64 {
        (x - self.center - self.shift) / self.unit
    }
}

#[derive(Clone, Debug)]
pub struct FramedBasis {
    pub family: BasisFamily,
    pub axes: ByInput<Axis>,
    /// With a period, x − center is taken the short way round.
    pub period: Option<f64>,
}

impl FramedBasis {
    /// The global frame, u = t.
    pub fn global(family: BasisFamily, scales: &[Scale], period: Option<f64>) -> Self {
        let axis = |scale: &Scale| Axis { center: scale.center, shift: 0.0, unit: scale.half_range };
        Self { family, axes: scales.iter().map(axis).collect(), period }
    }

    /// One axis of the window frame of a global basis: u = (t − c)/ℓ with c = t_q/(1 + s²) and ℓ = s/√(1 + s²),
    /// where s is the kernel's standard deviation in t. It tends to the global frame as s grows.
    /// A circle has no middle for c to lean towards, so there c = t_q.
    ///
    /// `spread` is that standard deviation in the position's own units.
    pub fn window_axis(&self, input: usize, query: f64, spread: f64) -> Axis {
        let Axis { center, unit, .. } = self.axes[input];
        let s_sq = (spread / unit).powi(2);
        let unit = Scale { center, half_range: unit }.window_unit(spread);
        match self.period {
            Some(_) => Axis { center: query, shift: 0.0, unit },
            // c is measured from whichever it is nearer. A stray x can put the centre so far off that it rounds x away.
            None if s_sq < 1.0 => Axis { center: query, shift: (center - query) * s_sq / (1.0 + s_sq), unit },
            None => Axis { center, shift: (query - center) / (1.0 + s_sq), unit },
        }
    }

    /// u along one axis.
    fn coordinate(&self, axis: &Axis, x: f64) -> f64 {
        let offset = self.period.map_or(x - axis.center, |period| wrap(x - axis.center, period));
        (offset - axis.shift) / axis.unit
    }

    fn coordinates(&self, x: &[f64]) -> ByInput<f64> {
        self.axes.iter().zip(x).map(|(axis, &x)| self.coordinate(axis, x)).collect()
    }

    /// z(x).
    pub fn row(&self, x: &[f64]) -> SmallVec<[f64; 6]> {
        let mut z = smallvec![0.0; self.size()];
        self.evaluate(x, &mut z);
        z
    }

    /// Writes z at the scaled inputs `u`.
    #[inline(always)]
    pub fn evaluate_scaled(&self, u: &[f64], z: &mut [f64]) {
        self.family.functions.as_kind().evaluate(u, self.after_intercept(z));
    }

    /// Writes a bound on each function of one input, in the complex plane: within `reach` of x, and `height` of the
    /// real line. On a circle, x must be on the turn that the basis sees.
    pub fn envelope(&self, x: f64, reach: f64, height: f64, sizes: &mut [f64]) {
        let Axis { center, shift, unit } = self.axes[0];
        let modulus = ((x - center - shift).abs() + reach) / unit;
        self.family.functions.as_kind().envelope(modulus, height / unit, self.after_intercept(sizes));
    }

    /// Writes the intercept, if there is one, and gives the rest of `z`.
    #[inline(always)]
    fn after_intercept<'a>(&self, z: &'a mut [f64]) -> &'a mut [f64] {
        let (intercept, rest) = z.split_at_mut(usize::from(self.family.intercept));
        intercept.fill(1.0);
        rest
    }

    /// ∂z/∂x along one input, in that input's own units.
    pub fn derivative(&self, x: &[f64], along: usize) -> Vec<f64> {
        let (u, first) = (self.coordinates(x), usize::from(self.family.intercept));
        let slopes = self.family.functions.as_kind().derivative(&u, &self.row(x)[first..], along);
        std::iter::repeat_n(0.0, first).chain(slopes).map(|slope| slope / self.axes[along].unit).collect()
    }

    /// βᵀz(x).
    #[inline(always)]
    pub fn curve(&self, beta: &[f64], x: &[f64]) -> f64 {
        if self.is_level(beta) { beta[0] } else { dot(beta, &self.row(x)) }
    }

    /// Whether that curve is the constant `beta[0]`.
    pub fn is_level(&self, beta: &[f64]) -> bool {
        self.family.intercept && beta[1..].iter().all(|&coefficient| coefficient == 0.0)
    }

    /// The coefficients in `other` of the curve that has `beta` in this frame.
    pub fn carry(&self, beta: &[f64], other: &Self) -> Vec<f64> {
        self.in_terms_of(other).as_slice().chunks_exact(beta.len()).map(|column| dot(column, beta)).collect()
    }

    /// The matrix A for which z(x) in this frame is A·z(x) in `other`. Only a polynomial has more than one frame, and
    /// without an intercept they all have the same centre.
    pub fn in_terms_of(&self, other: &Self) -> DMatrix<f64> {
        let size = self.size();
        if self.family.polynomial().is_none() {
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
        match x {
            &[x] => self.evaluate_scaled(&[self.coordinate(&self.axes[0], x)], z),
            _ => self.evaluate_scaled(&self.coordinates(x), z),
        }
    }
}
