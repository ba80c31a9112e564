//! How probable the data were under a model.

use crate::model::error::{Error, Improper};
use crate::model::fit::Fit;
use crate::model::settings::Noise;
use statrs::function::gamma::ln_gamma;
use std::f64::consts::{PI, TAU};

/// The log evidence ln p(y). Only a global model with normal noise and a proper prior has one.
pub fn evidence(fit: &Fit) -> Result<f64, Error> {
    let prior = &fit.setup.prior;
    if fit.settings().is_local() {
        return Err(Error::new("kernel", "must be \"none\" for the evidence: local fits share no one model"));
    }
    if fit.settings().noise != Noise::Normal {
        return Err(Error::new("noise", "must be \"normal\" for the evidence"));
    }
    if prior.flats > 0 || prior.dof == 0.0 {
        return Err(Error::new("prior", "must be proper for the evidence: n₀ above zero, and nothing flat"));
    }
    let solution = fit.posterior(&vec![0.0; fit.points().inputs()])?.solution;
    let n = fit.points().counted().count() as f64;
    let weights = fit.points().weights().unwrap_or(&[]).iter().filter(|&&weight| weight > 0.0);
    let ln_weights: f64 = weights.map(|weight| weight.ln()).sum();
    let shrinkage = |j: usize| (prior.root[(j, j)] / solution.root[(j, j)]).abs().ln();
    // ½ln|P| + ½ln|V|: the price of the freedom that the data used.
    let occam: f64 = (0..prior.mean.len()).map(shrinkage).sum();
    let misfit = solution.sum_of_squares / prior.sigma_sq;
    let likelihood = match prior.dof {
        f64::INFINITY => -0.5 * (n * (TAU * prior.sigma_sq).ln() + misfit),
        n0 => {
            ln_gamma(0.5 * (n0 + n))
                - ln_gamma(0.5 * n0)
                - 0.5 * (n * (PI * n0 * prior.sigma_sq).ln() + (n0 + n) * (misfit / n0).ln_1p())
        }
    };
    Some(likelihood + occam + 0.5 * ln_weights)
        .filter(|total| total.is_finite())
        .ok_or(Improper::Singular.into())
}
