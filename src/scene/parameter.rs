use serde::{Deserialize, Serialize};

use super::Scene;
use crate::model::{Distance, Error, Functions, Kernel, Prior, Reach, Settings, Variance};
use crate::text::significant;

/// One number that has a field of its own. An index names an input or a coefficient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Parameter {
    Width(usize),
    Span,
    /// n₀.
    NoiseConfidence,
    /// σ₀², or the known σ².
    NoiseVariance,
    /// β₀ⱼ, or μⱼ.
    PriorMean(usize),
    /// σ_βj², or Σⱼⱼ.
    PriorVariance(usize),
    /// The same σ_β², or diagonal of Σ, for every coefficient.
    EveryPriorVariance,
    /// Σᵢⱼ.
    PriorCovariance(usize, usize),
    BasisWidth,
    Center(usize),
    HalfRange(usize),
    Period,
    Level,
}

impl Parameter {
    /// The number's value, if `scene` has such a number. A global width and a flat variance are infinite.
    pub fn get(self, scene: &Scene) -> Option<f64> {
        let settings = scene.settings();
        match (self, &settings.prior) {
            (Self::Level, _) => Some(scene.display.level),
            (Self::Width(input), _) if settings.kernel == Kernel::None => {
                settings.x_scale.get(input).map(|_| f64::INFINITY)
            }
            (Self::EveryPriorVariance, _) => Self::PriorVariance(scene.view.coefficient).get(scene),
            (Self::PriorVariance(j), Prior::KnownNoise { .. }) => Self::PriorCovariance(j, j).get(scene),
            (Self::PriorVariance(j), Prior::UnknownNoise { sigma_beta_sq, .. }) => {
                match sigma_beta_sq.get(j)? {
                    Variance::Finite(variance) => Some(*variance),
                    Variance::Flat => Some(f64::INFINITY),
                }
            }
            (Self::PriorCovariance(i, j), Prior::KnownNoise { covariance, .. }) => {
                covariance.get(i)?.get(j).copied()
            }
            _ => self.place(&mut settings.clone()).copied(),
        }
    }

    /// As [`get`](Self::get), for a number that must be there.
    pub fn value(self, scene: &Scene) -> Result<f64, Error> {
        self.get(scene).ok_or_else(|| Error::new("parameter", "the current model has no such setting"))
    }

    /// The size and the suffix of the unit that a reader sees: days, for a length along an axis of dates.
    pub fn unit(self, scene: &Scene) -> (f64, &'static str) {
        let axes = &scene.source().inputs;
        let axis = match self {
            Self::Width(input) | Self::HalfRange(input) => axes.get(input),
            Self::Period => axes.first(),
            _ => None,
        };
        if axis.is_some_and(|axis| axis.dates) { (86_400.0, " d") } else { (1.0, "") }
    }

    /// `value` as a reader sees it, in the number's [`unit`](Self::unit).
    pub fn written(self, scene: &Scene, value: f64, digits: i32) -> String {
        let (size, suffix) = self.unit(scene);
        significant(value / size, digits) + suffix
    }

    /// The settings of `scene` with this number replaced. The model has yet to check them.
    pub fn set(self, scene: &Scene, value: f64) -> Result<Settings, Error> {
        let mut settings = scene.settings().clone();
        self.value(scene)?;
        match (self, &mut settings.prior) {
            (Self::Width(_), _) if value == f64::INFINITY => settings.kernel = Kernel::None,
            (Self::Width(input), _) if settings.kernel == Kernel::None => {
                let share = value / scene.extent.inputs[input].width();
                let mut widths: Vec<f64> =
                    scene.extent.inputs.iter().map(|range| share * range.width()).collect();
                widths[input] = value;
                settings.kernel = Kernel::Local { shape: scene.last_shape, reach: Reach::Width(widths) };
            }
            (Self::PriorVariance(j), prior) => set_variance(prior, j, value),
            (Self::EveryPriorVariance, prior) => {
                (0..scene.settings().coefficients()).for_each(|j| set_variance(prior, j, value))
            }
            (Self::PriorCovariance(i, j), Prior::KnownNoise { covariance, .. }) => {
                covariance[i][j] = value;
                covariance[j][i] = value;
            }
            _ => self.place(&mut settings).into_iter().for_each(|place| *place = value),
        }
        Ok(settings)
    }

    /// Where `settings` stores this number, if it is stored as a plain number.
    fn place(self, settings: &mut Settings) -> Option<&mut f64> {
        let Settings { x_scale, basis, kernel, prior, distance, .. } = settings;
        match (self, kernel, prior) {
            (Self::Width(input), Kernel::Local { reach: Reach::Width(widths), .. }, _) => {
                widths.get_mut(input)
            }
            (Self::Span, Kernel::Local { reach: Reach::Span(span), .. }, _) => Some(span),
            (Self::NoiseConfidence, _, Prior::UnknownNoise { n0, .. }) => Some(n0),
            (
                Self::NoiseVariance,
                _,
                Prior::UnknownNoise { sigma0_sq: variance, .. }
                | Prior::KnownNoise { sigma_sq: variance, .. },
            ) => Some(variance),
            (
                Self::PriorMean(j),
                _,
                Prior::UnknownNoise { beta0: mean, .. } | Prior::KnownNoise { mean, .. },
            ) => mean.get_mut(j),
            (Self::Center(input), ..) => Some(&mut x_scale.get_mut(input)?.center),
            (Self::HalfRange(input), ..) => Some(&mut x_scale.get_mut(input)?.half_range),
            (Self::BasisWidth, ..) => match &mut basis.functions {
                Functions::Gaussian { width, .. } | Functions::Sigmoid { width, .. } => Some(width),
                _ => None,
            },
            (Self::Period, ..) => match distance {
                Distance::Circular { period } => Some(period),
                _ => None,
            },
            _ => None,
        }
    }
}

fn set_variance(prior: &mut Prior, j: usize, value: f64) {
    match prior {
        Prior::UnknownNoise { sigma_beta_sq, .. } => {
            sigma_beta_sq[j] = if value == f64::INFINITY { Variance::Flat } else { Variance::Finite(value) };
        }
        Prior::KnownNoise { covariance, .. } => {
            // Keeping the correlations keeps Σ positive definite.
            let stretch =
                if value > 0.0 && value.is_finite() { (value / covariance[j][j]).sqrt() } else { 1.0 };
            covariance[j].iter_mut().for_each(|entry| *entry *= stretch);
            covariance.iter_mut().for_each(|row| row[j] *= stretch);
            covariance[j][j] = value;
        }
    }
}
