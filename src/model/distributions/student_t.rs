//! Student's t distribution, for any ν above zero.

use serde::Serialize;
use statrs::function::beta::{beta_reg, ln_beta};
use statrs::function::erf::{erf_inv, erfc_inv};
use std::f64::consts::{SQRT_2, TAU};

/// t_ν(location, scale²). With ν = ∞ it is the normal distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct StudentT {
    pub location: f64,
    pub scale: f64,
    /// ν.
    pub dof: f64,
}

impl StudentT {
    pub fn density(&self, x: f64) -> f64 {
        self.ln_density(x).exp()
    }

    pub fn ln_density(&self, x: f64) -> f64 {
        ln_density(self.dof, (x - self.location) / self.scale) - self.scale.ln()
    }

    pub fn cdf(&self, x: f64) -> f64 {
        let t = (x - self.location) / self.scale;
        let tail = 0.5 * tails(self.dof, t.abs());
        if t > 0.0 { 1.0 - tail } else { tail }
    }

    /// The inverse of [`cdf`](Self::cdf), for `p` from 0 to 1.
    pub fn quantile(&self, p: f64) -> f64 {
        let tails = 2.0 * p.min(1.0 - p);
        self.location + self.scale * invert(self.dof, 1.0 - tails, tails).copysign(p - 0.5)
    }

    /// The central interval that holds probability `level`.
    pub fn interval(&self, level: f64) -> (f64, f64) {
        // With ν near zero the quantile overflows, and 0 × ∞ would be NaN.
        let reach = if self.scale == 0.0 { 0.0 } else { self.scale * half_width(self.dof, level) };
        (self.location - reach, self.location + reach)
    }
}

/// The t for which P(|T| ≤ t) = `level`, to 10 digits. It is infinite where ν is so small that t overflows.
pub fn half_width(dof: f64, level: f64) -> f64 {
    invert(dof, level, 1.0 - level)
}

/// Takes both `level` and `outside` = 1 − level, since whichever is small has the digits.
fn invert(dof: f64, level: f64, outside: f64) -> f64 {
    if !(dof >= f64::MIN_POSITIVE && level >= 0.0 && outside >= 0.0) {
        return f64::NAN;
    }
    let z = SQRT_2 * if level < 0.5 { erf_inv(level) } else { erfc_inv(outside) };
    if level == 0.0 || outside == 0.0 {
        return z;
    }
    if dof >= 40.0 * (2.0 + z * z) {
        return cornish_fisher(dof, z);
    }
    if level < 1e-6 * dof.min(1.0) {
        return 0.5 * level / ln_density(dof, 0.0).exp();
    }
    // Far out the tails are a power of t. That inverts in closed form, and bounds t from above.
    let bound = dof.sqrt() * (-((0.5 * dof * outside).ln() + ln_beta(0.5 * dof, 0.5)) / dof).exp();
    if bound > 1e8 {
        return bound;
    }
    // Newton's method on ln tails against ln t, which is concave.
    let mut t = if dof < 1.0 { bound } else { bound.min(cornish_fisher(dof, z)) };
    for _ in 0..60 {
        let tails = tails(dof, t);
        let step = (tails / outside).ln() * tails / (2.0 * t * ln_density(dof, t).exp());
        t *= step.min(2.0).exp();
        if step.abs() < 1e-7 {
            break;
        }
    }
    t
}

/// The quantile as a series in 1/ν about the normal quantile z.
fn cornish_fisher(dof: f64, z: f64) -> f64 {
    let s = z * z;
    let terms = [
        (s + 1.0) / 4.0,
        ((5.0 * s + 16.0) * s + 3.0) / 96.0,
        (((3.0 * s + 19.0) * s + 17.0) * s - 15.0) / 384.0,
        ((((79.0 * s + 776.0) * s + 1482.0) * s - 1920.0) * s - 945.0) / 92160.0,
    ];
    z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / dof))
}

/// P(|T| > t), for t ≥ 0.
fn tails(dof: f64, t: f64) -> f64 {
    let s = t * t;
    if t.is_nan() || dof.is_nan() || dof < f64::MIN_POSITIVE {
        f64::NAN
    } else if s == f64::INFINITY {
        0.0
    } else if dof > 1e5 {
        // Here the beta function loses more digits than this normal approximation, whose error is O(1/ν²).
        2.0 * normal_tail(t * (1.0 - 0.25 / dof) / (1.0 + 0.5 * s / dof).sqrt())
    } else if s < dof.min(1.0) {
        1.0 - beta_reg(0.5, 0.5 * dof, s / (dof + s))
    } else {
        beta_reg(0.5 * dof, 0.5, dof / (dof + s))
    }
}

/// P(Z > z) for a standard normal.
pub fn normal_tail(z: f64) -> f64 {
    0.5 * libm::erfc(z / SQRT_2)
}

fn ln_density(dof: f64, t: f64) -> f64 {
    let normal_peak = -0.5 * TAU.ln();
    let peak = match dof {
        f64::INFINITY => return normal_peak - 0.5 * t * t,
        1e3.. => normal_peak - 0.25 / dof + 1.0 / (24.0 * dof.powi(3)),
        f64::MIN_POSITIVE.. => -ln_beta(0.5 * dof, 0.5) - 0.5 * dof.ln(),
        _ => f64::NAN,
    };
    peak - 0.5 * (dof + 1.0) * (t * t / dof).ln_1p()
}
