//! Scores for choosing between models.

use super::error::{Error, Improper};
use super::fitted::Model;
use super::kernel::{Kernel, Reach};
use super::options::KernelOptions;
use super::resolve;
use super::settings::Noise;
use statrs::function::gamma::ln_gamma;
use std::f64::consts::{PI, TAU};

impl Model {
    /// The mean leave-one-out log predictive density under `kernel`, of the points in `held_out`: all of
    /// [`held_out_points`](Self::held_out_points), or a slice of them at a time. It is −∞ if some fit is improper,
    /// and NaN for no points.
    pub fn leave_one_out(&self, kernel: &Kernel, held_out: &[usize]) -> Result<f64, Error> {
        kernel.validate(self.points.inputs())?;
        held_out.iter().try_for_each(|&i| self.points.check_index(i))?;
        Ok(self.held_out_score(kernel, held_out))
    }

    /// The kernel that [`update`](Self::update) would make of these options.
    pub fn kernel_from(&self, given: Option<&KernelOptions>) -> Result<Kernel, Error> {
        match resolve::kernel(Some(&self.settings().kernel), given, self.points.inputs())? {
            Kernel::Local { shape, .. } if resolve::wants_automatic_width(given, false) => {
                Ok(Kernel::Local { shape, reach: Reach::Width(self.automatic_width(shape)) })
            }
            kernel => Ok(kernel),
        }
    }

    /// The log evidence ln p(y). Only a global model with normal noise and a proper prior has one.
    pub fn evidence(&self) -> Result<f64, Error> {
        let prior = &self.setup.prior;
        if self.settings().kernel != Kernel::None {
            return Err(Error::new(
                "kernel",
                "must be \"none\" for the evidence: local fits share no one model",
            ));
        }
        if self.settings().noise != Noise::Normal {
            return Err(Error::new("noise", "must be \"normal\" for the evidence"));
        }
        if prior.flats > 0 || prior.dof == 0.0 {
            return Err(Error::new(
                "prior",
                "must be proper for the evidence: n₀ above zero, and nothing flat",
            ));
        }
        let solution = self.posterior(&vec![0.0; self.points.inputs()])?.solution;
        let n = self.points.counted().count() as f64;
        let weights = self.points.weights().unwrap_or(&[]).iter().filter(|&&weight| weight > 0.0);
        let ln_weights: f64 = weights.map(|weight| weight.ln()).sum();
        let shrinkage = |j: usize| (prior.root[(j, j)] / solution.root[(j, j)]).abs().ln();
        // ½ln|P| + ½ln|V|: the price of the freedom that the data used.
        let occam: f64 = (0..prior.mean.len()).map(shrinkage).sum();
        let misfit = solution.sum_of_squares / prior.sigma_sq;
        let fit = match prior.dof {
            f64::INFINITY => -0.5 * (n * (TAU * prior.sigma_sq).ln() + misfit),
            n0 => {
                ln_gamma(0.5 * (n0 + n))
                    - ln_gamma(0.5 * n0)
                    - 0.5 * (n * (PI * n0 * prior.sigma_sq).ln() + (n0 + n) * (misfit / n0).ln_1p())
            }
        };
        Some(fit + occam + 0.5 * ln_weights)
            .filter(|total| total.is_finite())
            .ok_or(Improper::Singular.into())
    }
}
