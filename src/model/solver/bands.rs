//! The curve and its bands at many queries.

use super::solution::Estimate;
use crate::model::distributions::tabulated_half_width;
use crate::model::error::Improper;

/// One value for each query. Where the posterior is improper, all are NaN.
#[derive(Clone, Debug, Default)]
pub struct Prediction {
    pub mean: Vec<f64>,
    pub credible_lower: Vec<f64>,
    pub credible_upper: Vec<f64>,
    pub predictive_lower: Vec<f64>,
    pub predictive_upper: Vec<f64>,
    /// σn².
    pub sigma_sq: Vec<f64>,
    /// ν.
    pub dof: Vec<f64>,
    /// The cause of the first NaN.
    pub improper: Option<Improper>,
}

/// Fills a [`Prediction`] one query at a time.
#[derive(Clone, Debug)]
pub struct Bands {
    /// The last ν and its quantile: a global fit has only one.
    quantile: (f64, f64),
    level: f64,
    pub prediction: Prediction,
}

impl Bands {
    pub fn new(level: f64) -> Self {
        Self { quantile: (f64::NAN, f64::NAN), level, prediction: Prediction::default() }
    }

    pub fn of(
        estimates: impl Iterator<Item = Result<Estimate, Improper>>,
        level: f64,
        new_weight: f64,
    ) -> Prediction {
        let mut bands = Self::new(level);
        estimates.for_each(|estimate| bands.push(estimate, new_weight));
        bands.prediction
    }

    /// The predictive band is for a point of `new_weight`.
    pub fn push(&mut self, estimate: Result<Estimate, Improper>, new_weight: f64) {
        let bands = &mut self.prediction;
        let estimate = estimate.and_then(|estimate| {
            // Too little weight against a flat prior overflows rather than dividing by zero.
            (estimate.mean + estimate.curve().scale).is_finite().then_some(estimate).ok_or(Improper::Singular)
        });
        bands.improper = bands.improper.or(estimate.err());
        let gap = Estimate { mean: f64::NAN, leverage: f64::NAN, sigma_sq: f64::NAN, dof: f64::NAN };
        let estimate = estimate.unwrap_or(gap);
        if estimate.dof != self.quantile.0 {
            self.quantile = (estimate.dof, tabulated_half_width(estimate.dof, self.level));
        }
        let reach = |scale: f64| if scale == 0.0 { 0.0 } else { self.quantile.1 * scale };
        let (credible, predictive) =
            (reach(estimate.curve().scale), reach(estimate.new_point(new_weight).scale));
        bands.mean.push(estimate.mean);
        bands.credible_lower.push(estimate.mean - credible);
        bands.credible_upper.push(estimate.mean + credible);
        bands.predictive_lower.push(estimate.mean - predictive);
        bands.predictive_upper.push(estimate.mean + predictive);
        bands.sigma_sq.push(estimate.sigma_sq);
        bands.dof.push(estimate.dof);
    }
}
