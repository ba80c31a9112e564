//! A fit from inexact sums, and how far their errors could move its bands.
//!
//! Errors in the sums change Σw·f·g by at most ‖f‖·‖g‖, where ‖f‖ adds up the coefficients of f, each times the
//! root of its slack. For the fit's residual e, and κ the largest ‖p‖² over polynomials p of unit posterior
//! precision, it follows to first order that v moves by at most κv, the mean by √(κv)·‖e‖, and S by ‖e‖².

use super::profile::larger;
use super::regression::{Expansion, Frame, add_multiple};
use super::slack::{Anchor, Slack, TERMS};
use crate::model::solution::{Estimate, Solution};

/// Each kind of error may move a band by this share of its half-width...
const OF_HALF_WIDTH: f64 = 3e-7;
/// ...or by this share of the standard deviation of y. Together they stay within 1e-6 and 1e-7.
const OF_DEVIATION: f64 = 4e-8;
/// Above this ν the usual t quantiles are below 3, so that an error in σn is not magnified in the bands.
const TAME_DOF: f64 = 15.0;

pub struct Draft<'a> {
    frame: Frame<'a>,
    solution: &'a Solution,
    pub estimate: Estimate,
    /// The errors that can be tolerated: in the mean over √v, in S, and in ν.
    mean_allowance: f64,
    squares_allowance: f64,
    dof_allowance: f64,
}

impl<'a> Draft<'a> {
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

    /// What `slack` could do to the bands, as a share of what can be tolerated. Doubts add up.
    pub fn doubt(&self, slack: &Slack) -> f64 {
        let Expansion { powers, prior_curve: mut curve } = self.frame.expand(&slack.anchor);
        let basis = &powers[self.frame.first_power()..][..self.solution.size()];
        for (&coefficient, function) in self.solution.departure.iter().zip(basis) {
            add_multiple(&mut curve, coefficient, function);
        }
        let (mut root_kappa, mut residual) = (0.0, slack.squares[TERMS].sqrt());
        for term in 0..self.frame.first_power() + basis.len() {
            let mut z = [powers[0][term], powers[1][term], powers[2][term], powers[3][term]];
            let variance = self.solution.leverage(&mut z[self.frame.first_power()..][..basis.len()]);
            root_kappa += (slack.squares[term] * variance).sqrt();
            residual += slack.squares[term].sqrt() * curve[term].abs();
        }
        root_kappa * root_kappa / OF_HALF_WIDTH
            + root_kappa * residual / larger(self.mean_allowance, f64::MIN_POSITIVE)
            + residual * residual / self.squares_allowance
            + slack.count / self.dof_allowance
    }
}
