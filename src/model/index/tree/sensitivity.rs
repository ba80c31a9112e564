//! How far the errors in a window's sums could move its bands.
//!
//! An [`ErrorBound`] limits the error in the sum of each product of two powers, such as Σw·v·v². Multiplying out
//! shows that for any two polynomials f and g, the error in Σw·f·g is at most ‖f‖·‖g‖, where
//! ‖f‖ = Σⱼ |fⱼ|·√`squares[j]`. For f = 2 + 3v, say, ‖f‖ = 2√`squares[0]` + 3√`squares[1]`.
//!
//! Let e be the residual, y less the fitted curve, and let κ be the largest ‖p‖² among polynomials p whose
//! posterior precision is 1. To first order, the errors then move the leverage zᵀVz by at most κ times itself,
//! the mean by √(κ·zᵀVz)·‖e‖, and S by ‖e‖². docs/performance.md derives these.

use super::error_bound::{Anchor, ErrorBound, TERMS};
use super::regression::{Expansion, Frame, add_cubic};
use crate::model::numeric::larger;
use crate::model::solver::{Estimate, Solution};

/// Each kind of error may move a band by this share of its half-width...
const OF_HALF_WIDTH: f64 = 3e-7;
/// ...or by this share of the standard deviation of y. Together they stay within 1e-6 and 1e-7.
const OF_DEVIATION: f64 = 4e-8;
/// Above this ν the usual t quantiles are below 3, so that an error in σn is not magnified in the bands.
const TAME_DOF: f64 = 15.0;

pub struct Sensitivity<'a> {
    frame: Frame<'a>,
    solution: &'a Solution,
    pub estimate: Estimate,
    /// The errors that can be tolerated: in the mean over √v, in S, and in ν.
    mean_allowance: f64,
    squares_allowance: f64,
    dof_allowance: f64,
}

impl<'a> Sensitivity<'a> {
    /// `deviation` is the standard deviation of all of y.
    pub fn new(frame: Frame<'a>, solution: &'a Solution, query: f64, deviation: f64) -> Self {
        let Expansion { powers, prior_curve } = frame.expand(&Anchor { x: query, y: 0.0, length: 0.0 });
        let mut z = [1.0, powers[1][0], powers[2][0], powers[3][0]];
        let estimate = solution.estimate(&mut z[frame.first_power()..][..solution.size()], prior_curve[0]);

        let (dof, sigma, floor) = (estimate.dof, estimate.sigma_sq.sqrt(), OF_DEVIATION * deviation);
        let in_sigma = if dof > TAME_DOF { floor / (3.0 * (1.0 + estimate.leverage).sqrt()) } else { 0.0 };
        let in_sigma_sq = larger(OF_HALF_WIDTH * estimate.sigma_sq, in_sigma * larger(sigma, in_sigma));
        Self {
            frame,
            solution,
            estimate,
            mean_allowance: larger(OF_HALF_WIDTH * sigma, floor / estimate.leverage.sqrt()),
            squares_allowance: larger(dof * in_sigma_sq, f64::MIN_POSITIVE),
            // Below ν = 1 the logarithm of a t quantile grows like 5/ν.
            dof_allowance: 0.1 * OF_HALF_WIDTH * if dof < 1.0 { dof * dof } else { dof },
        }
    }

    /// What `error` could do to the bands, as a share of what can be tolerated. The shares of several errors add up.
    pub fn share_of_tolerance(&self, error: &ErrorBound) -> f64 {
        let Expansion { powers, prior_curve: mut curve } = self.frame.expand(&error.anchor);
        let basis = &powers[self.frame.first_power()..][..self.solution.size()];
        for (&coefficient, function) in self.solution.departure.iter().zip(basis) {
            add_cubic(&mut curve, coefficient, function);
        }
        let (mut root_kappa, mut residual) = (0.0, error.squares[TERMS].sqrt());
        for term in 0..self.frame.first_power() + basis.len() {
            let mut z = [powers[0][term], powers[1][term], powers[2][term], powers[3][term]];
            let variance = self.solution.leverage(&mut z[self.frame.first_power()..][..basis.len()]);
            root_kappa += (error.squares[term] * variance).sqrt();
            residual += error.squares[term].sqrt() * curve[term].abs();
        }
        root_kappa * root_kappa / OF_HALF_WIDTH
            + root_kappa * residual / larger(self.mean_allowance, f64::MIN_POSITIVE)
            + residual * residual / self.squares_allowance
            + error.count / self.dof_allowance
    }
}
