//! The numeric settings. A new one is a variant of [`Parameter`] with its arms in `describe` and `place`: it then
//! has a slider and a box on the page, obeys its lock, and can be undone.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

use super::{Control, Scene, Track, Unit};
use crate::model::{
    Bumps, Distance, Error, Functions, Kernel, Prior, Reach, Settings, Steps, Variance, XTransform,
};

/// One number that has a field of its own, in the page's order. An index names an input or a coefficient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Parameter {
    Width(usize),
    Span,
    BasisWidth,
    /// σ₀², or the known σ².
    NoiseVariance,
    /// n₀.
    NoiseConfidence,
    /// β₀ⱼ, or μⱼ.
    PriorMean(usize),
    /// σ_βj², or Σⱼⱼ.
    PriorVariance(usize),
    /// The same σ_β², or diagonal of Σ, for every coefficient.
    EveryPriorVariance,
    /// Σᵢⱼ.
    PriorCovariance(usize, usize),
    Level,
    /// The weight of the point that the predictive band is for.
    NewWeight,
    Period,
    Center(usize),
    HalfRange(usize),
}

/// A place among the controls where fields are listed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Section {
    Kernel,
    Curve,
    Noise,
    Coefficient,
    Covariances,
    Layers,
    More,
    Scale,
}

/// How a parameter appears on the page. `label` and `help` are keys of the text table.
pub struct Description {
    pub section: Section,
    /// What an author hides or locks it with.
    pub control: Control,
    pub label: &'static str,
    pub help: Option<&'static str>,
    pub symbol: Option<&'static str>,
    pub track: Track,
}

impl Description {
    fn new(section: Section, control: Control, label: &'static str, track: Track) -> Self {
        Self { section, control, label, help: None, symbol: None, track }
    }

    fn help(self, key: &'static str) -> Self {
        Self { help: Some(key), ..self }
    }

    fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol: Some(symbol), ..self }
    }
}

impl Parameter {
    /// The parameters that may have a field, with the prior of the chosen coefficient only.
    pub fn listed(scene: &Scene) -> impl Iterator<Item = Self> {
        let (chosen, inputs) = (scene.view.coefficient, scene.points().inputs());
        let others = (0..scene.settings().coefficients()).filter(move |&other| other != chosen);
        Self::iter().flat_map(move |parameter| match parameter {
            Self::Width(_) if scene.settings().kernel != Kernel::None => {
                (0..inputs).map(Self::Width).collect()
            }
            Self::PriorMean(_) => vec![Self::PriorMean(chosen)],
            Self::PriorVariance(_) => vec![Self::PriorVariance(chosen)],
            Self::PriorCovariance(..) => others.clone().map(|j| Self::PriorCovariance(chosen, j)).collect(),
            Self::Center(_) => (0..inputs).flat_map(|i| [Self::Center(i), Self::HalfRange(i)]).collect(),
            Self::HalfRange(_) | Self::EveryPriorVariance => vec![],
            Self::NewWeight if scene.points().weights().is_none() && scene.settings().new_weight == 1.0 => {
                vec![]
            }
            _ => vec![parameter],
        })
    }

    /// `scene` must have this number: see [`get`](Self::get).
    pub fn describe(self, scene: &Scene) -> Description {
        let (new, linear, logarithmic) = (Description::new, Track::linear, Track::logarithmic);
        let (settings, output) = (scene.settings(), scene.extent.output);
        let inputs =
            Vec::from_iter((0..scene.points().inputs()).map(|input| scene.extent_of_positions(input)));
        // The noise variance is that of a point of weight 1, which may be far from a usual point.
        let weight = scene.usual_weight();
        let square = output.width() * output.width();
        let is_noise_known = matches!(settings.prior, Prior::KnownNoise { .. });
        match self {
            Self::Width(input) => {
                let (widest, help) = match self.unit(scene) {
                    Unit::Factor => (1.0, "kernel.factor.help"),
                    _ => (3.0, "kernel.width.help"),
                };
                let track = logarithmic(scene.narrowest_width(input), widest * inputs[input].width());
                let width =
                    new(Section::Kernel, Control::Width, "kernel.width", track.ending_in("value.global"))
                        .help(help);
                let is_only_width = inputs.len() == 1 || settings.kernel == Kernel::None;
                if self.unit(scene) == Unit::Factor {
                    width
                } else if is_only_width {
                    width.symbol("h")
                } else {
                    Description { label: "kernel.widthAlong", ..width }
                }
            }
            Self::Span => new(Section::Kernel, Control::Width, "kernel.span", logarithmic(0.01, 1.0))
                .help("kernel.span.help"),
            Self::BasisWidth => new(Section::Curve, Control::Basis, "curve.width", logarithmic(0.02, 2.0)),
            Self::NoiseVariance => {
                let noise = |label| {
                    new(
                        Section::Noise,
                        Control::NoiseVariance,
                        label,
                        logarithmic(1e-7 * square * weight, square * weight),
                    )
                };
                if is_noise_known {
                    noise("prior.sigmaSq").help("prior.sigmaSq.help").symbol("σ²")
                } else {
                    noise("prior.sigma0Sq").help("prior.sigma0Sq.help").symbol("σ₀²")
                }
            }
            Self::NoiseConfidence => {
                new(Section::Noise, Control::NoiseConfidence, "prior.n0", logarithmic(0.1, 1e4))
                    .help("prior.n0.help")
                    .symbol("n₀")
            }
            Self::PriorMean(j) => {
                // Three times the slope that crosses the plot from corner to corner.
                let steep = 3.0 * output.width() * settings.x_scale[0].half_range / inputs[0].width();
                let is_intercept = j == 0 && settings.basis.intercept;
                let track = if is_intercept {
                    linear(output.at(-0.5), output.at(1.5))
                } else {
                    linear(-steep, steep)
                };
                new(Section::Coefficient, Control::PriorMean, "prior.mean", track)
                    .help("prior.mean.help")
                    .symbol(if is_noise_known { "μ" } else { "β₀" })
            }
            Self::PriorVariance(_) | Self::EveryPriorVariance => {
                let variance =
                    |track| new(Section::Coefficient, Control::PriorVariance, "prior.variance", track);
                if is_noise_known {
                    variance(logarithmic(1e-7 * square, 1e3 * square))
                        .help("prior.covariance.help")
                        .symbol("Σ")
                } else {
                    variance(logarithmic(1e-4 / weight, 1e6 / weight).ending_in("value.flat"))
                        .help("prior.variance.help")
                        .symbol("σ_β²")
                }
            }
            Self::PriorCovariance(i, j) => {
                let deviation = |k| Self::PriorVariance(k).get(scene).unwrap_or(1.0).sqrt();
                let limit = 0.98 * deviation(i) * deviation(j);
                new(
                    Section::Covariances,
                    Control::PriorVariance,
                    "prior.covarianceWith",
                    linear(-limit, limit),
                )
            }
            Self::Level => new(Section::Layers, Control::Layers, "layers.level", linear(0.5, 0.99))
                .help("layers.level.help"),
            Self::NewWeight => new(
                Section::Layers,
                Control::Layers,
                "layers.newWeight",
                logarithmic(weight / 100.0, weight * 100.0),
            )
            .help("layers.newWeight.help")
            .symbol("w"),
            Self::Period => {
                let track = logarithmic(inputs[0].width() / 100.0, inputs[0].width() * 2.0);
                new(Section::More, Control::More, "distance.period", track)
            }
            Self::Center(input) => {
                let track = linear(inputs[input].at(-0.5), inputs[input].at(1.5));
                new(Section::Scale, Control::More, "scale.center", track)
            }
            Self::HalfRange(input) => {
                let track = logarithmic(inputs[input].width() / 100.0, inputs[input].width() * 10.0);
                new(Section::Scale, Control::More, "scale.halfRange", track)
            }
        }
    }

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

    pub fn unit(self, scene: &Scene) -> Unit {
        let has_dates = |input: usize| scene.source().inputs.get(input).is_some_and(|axis| axis.dates);
        match (self, scene.settings().x_transform) {
            (Self::Width(_) | Self::HalfRange(_), XTransform::Log { .. }) => Unit::Factor,
            (Self::Center(_), axis @ XTransform::Log { .. }) => Unit::Place(axis),
            (Self::Width(input) | Self::HalfRange(input), _) if has_dates(input) => Unit::Days,
            (Self::Period, _) if has_dates(0) => Unit::Days,
            _ => Unit::Plain,
        }
    }

    /// `value` as a reader sees it, in the number's [`unit`](Self::unit).
    pub fn written(self, scene: &Scene, value: f64, digits: i32) -> String {
        self.unit(scene).written(value, digits)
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
                settings.kernel = scene.local_kernel(Reach::Width(widths));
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
        match self {
            Self::Width(input) => match &mut settings.kernel {
                Kernel::Local { reach: Reach::Width(widths), .. } => widths.get_mut(input),
                _ => None,
            },
            Self::Span => match &mut settings.kernel {
                Kernel::Local { reach: Reach::Span(span), .. } => Some(span),
                _ => None,
            },
            Self::BasisWidth => match &mut settings.basis.functions {
                Functions::Gaussian(Bumps(centres)) | Functions::Sigmoid(Steps(centres)) => {
                    Some(&mut centres.width)
                }
                _ => None,
            },
            Self::NoiseVariance => match &mut settings.prior {
                Prior::UnknownNoise { sigma0_sq, .. } => Some(sigma0_sq),
                Prior::KnownNoise { sigma_sq, .. } => Some(sigma_sq),
            },
            Self::NoiseConfidence => match &mut settings.prior {
                Prior::UnknownNoise { n0, .. } => Some(n0),
                Prior::KnownNoise { .. } => None,
            },
            Self::PriorMean(j) => match &mut settings.prior {
                Prior::UnknownNoise { beta0: mean, .. } | Prior::KnownNoise { mean, .. } => mean.get_mut(j),
            },
            Self::NewWeight => Some(&mut settings.new_weight),
            Self::Period => match &mut settings.distance {
                Distance::Circular { period } => Some(period),
                _ => None,
            },
            Self::Center(input) => Some(&mut settings.x_scale.get_mut(input)?.center),
            Self::HalfRange(input) => Some(&mut settings.x_scale.get_mut(input)?.half_range),
            Self::PriorVariance(_) | Self::EveryPriorVariance | Self::PriorCovariance(..) | Self::Level => {
                None
            }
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
