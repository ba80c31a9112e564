//! The distribution of the noise variance.

use super::student_t::normal_tail;
use serde::Serialize;
use statrs::function::erf::erfc_inv;
use statrs::function::gamma::{gamma_lr, gamma_ur, ln_gamma};
use std::f64::consts::SQRT_2;

/// Above this shape the incomplete gamma function is slow, and Wilson and Hilferty's cube root is good to 1e-7.
const LARGE_SHAPE: f64 = 1e5;

/// Inv-χ²(ν, s²): the law of νs²/X where X ~ χ²_ν (eq. 16). Both parameters must be finite and above zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScaledInverseChiSquared {
    /// ν.
    pub dof: f64,
    /// s².
    pub scale_sq: f64,
}

impl ScaledInverseChiSquared {
    /// `None` unless both parameters are finite and above zero. With ν = ∞ the variance is simply known.
    pub fn new(dof: f64, scale_sq: f64) -> Option<Self> {
        [dof, scale_sq]
            .iter()
            .all(|&value| value > 0.0 && value.is_finite())
            .then_some(Self { dof, scale_sq })
    }

    /// Eq. 4, which is infinite unless ν > 2.
    pub fn mean(&self) -> f64 {
        self.dof * self.scale_sq / (self.dof - 2.0).max(0.0)
    }

    pub fn mode(&self) -> f64 {
        self.dof * self.scale_sq / (self.dof + 2.0)
    }

    pub fn density(&self, variance: f64) -> f64 {
        match self.to_gamma(variance) {
            f64::INFINITY => 0.0,
            g => log_scale_density(0.5 * self.dof, g) / variance,
        }
    }

    pub fn cdf(&self, variance: f64) -> f64 {
        gamma_tail(0.5 * self.dof, self.to_gamma(variance), true)
    }

    /// The inverse of [`cdf`](Self::cdf), for `p` from 0 to 1.
    pub fn quantile(&self, p: f64) -> f64 {
        0.5 * self.dof * self.scale_sq / gamma_exceeded_with(0.5 * self.dof, p)
    }

    /// The central interval that holds probability `level`.
    pub fn interval(&self, level: f64) -> (f64, f64) {
        (self.quantile(0.5 - 0.5 * level), self.quantile(0.5 + 0.5 * level))
    }

    /// νs²/2σ², which is Gamma(ν/2) (eq. 15).
    fn to_gamma(self, variance: f64) -> f64 {
        if variance <= 0.0 { f64::INFINITY } else { 0.5 * self.dof * self.scale_sq / variance }
    }
}

/// The density of ln G at G = g, for G ~ Gamma(shape).
fn log_scale_density(shape: f64, g: f64) -> f64 {
    (shape * g.ln() - g - ln_gamma(shape)).exp()
}

/// P(G > g) if `upper`, and otherwise P(G ≤ g).
fn gamma_tail(shape: f64, g: f64, upper: bool) -> f64 {
    if g.is_nan() || shape.is_nan() || shape <= 0.0 {
        f64::NAN
    } else if g <= 0.0 || g == f64::INFINITY {
        f64::from((g <= 0.0) == upper)
    } else if shape > LARGE_SHAPE {
        let z = ((g / shape).powf(1.0 / 3.0) - 1.0 + 1.0 / (9.0 * shape)) * 3.0 * shape.sqrt();
        normal_tail(if upper { z } else { -z })
    } else if upper {
        gamma_ur(shape, g)
    } else {
        gamma_lr(shape, g)
    }
}

/// The g for which P(G > g) = p.
fn gamma_exceeded_with(shape: f64, p: f64) -> f64 {
    if !(p > 0.0 && p < 1.0) {
        // ∞ at 0, zero at 1, and otherwise NaN.
        return if p == 0.0 || p == 1.0 { 1.0 / p - 1.0 } else { f64::NAN };
    }
    let z = SQRT_2 * erfc_inv(2.0 * p);
    let cube = shape * (1.0 - 1.0 / (9.0 * shape) + z / (3.0 * shape.sqrt())).powi(3);
    if shape > LARGE_SHAPE {
        return cube;
    }
    // Near zero the lower tail is a power of g. That inverts in closed form, and bounds g from below.
    let bound = (((1.0 - p).ln() + ln_gamma(shape + 1.0)) / shape).exp();
    if bound < 1e-14 {
        return bound;
    }
    // Newton's method on the logarithm of the smaller tail against ln g, which is concave.
    let (upper, target, mut g) = (p < 0.5, p.min(1.0 - p), cube.max(bound));
    for _ in 0..60 {
        let tail = gamma_tail(shape, g, upper);
        let step = (tail / target).ln() * tail / log_scale_density(shape, g) * if upper { 1.0 } else { -1.0 };
        // A tail that underflows lies beyond the target.
        let step = if tail > 0.0 { step } else { 0.1f64.copysign(p - 0.5) };
        g *= step.clamp(-1.0, 1.0).exp();
        if step.abs() < 1e-8 {
            break;
        }
    }
    g
}
