//! What the fit says about the noise of a new point. With weights, that of a point of weight 1 may mean nothing.

use std::rc::Rc;

use super::cache::{Progressive, Slot};
use super::context::Analysis;
use super::curve::Curve;
use crate::model::{Prior, ScaledInverseChiSquared};

/// Each x costs two searches for a quantile, so the band has fewer than the curve.
const BAND_SAMPLES: usize = 128;

/// σ across the main plot. Where the posterior is improper, all are NaN.
#[derive(Default)]
pub struct NoiseBand {
    pub x: Vec<f64>,
    /// The estimate σn, between the ends of its credible interval.
    pub scale: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
}

static BAND: Slot<Progressive<Curve>, Rc<NoiseBand>> = Slot::new();

impl Analysis<'_> {
    pub fn noise_band(&self) -> Rc<NoiseBand> {
        let (curve, level) = (self.curve(), self.scene.display().level);
        self.cache.memo(&BAND, curve.clone(), || {
            let count = curve.x.len().min(BAND_SAMPLES);
            let mut band = NoiseBand::default();
            for i in (0..count).map(|i| i * (curve.x.len() - 1) / (count - 1)) {
                let variance = curve.bands.sigma_sq[i] / self.scene.settings().new_weight;
                let noise = ScaledInverseChiSquared::new(curve.bands.dof[i], variance);
                let (low, high) = noise.map_or((variance, variance), |noise| noise.interval(level));
                band.x.push(curve.x[i]);
                band.scale.push(variance.sqrt());
                band.lower.push(low.sqrt());
                band.upper.push(high.sqrt());
            }
            Rc::new(band)
        })
    }

    /// σ² before the data. `None` if it is known, or n0 is zero.
    pub fn noise_prior(&self) -> Option<ScaledInverseChiSquared> {
        let Prior::UnknownNoise { n0, sigma0_sq, .. } = self.scene.settings().prior else { return None };
        ScaledInverseChiSquared::new(n0, sigma0_sq / self.scene.settings().new_weight)
    }

    /// σ² at the query. `None` if it is known or exactly zero, or the posterior is improper.
    pub fn noise_posterior(&self) -> Option<ScaledInverseChiSquared> {
        let (local, weight) = (self.local(), self.scene.settings().new_weight);
        local.proper().and_then(|posterior| {
            ScaledInverseChiSquared::new(posterior.dof(), posterior.sigma_sq() / weight)
        })
    }
}
