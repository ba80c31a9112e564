//! Every choice that a fit depends on, resolved to numbers.

use super::basis::{BasisFamily, Functions, Scale};
use super::error::{Allowed, Error, check_length};
use super::kernel::{Kernel, Reach, Shape};
use super::metric::Distance;
use super::names::names;
use super::options::{
    BasisKind, BasisOptions, DistanceKind, KernelKind, KernelOptions, Options, PriorKind, PriorOptions,
};
use super::prior::Prior;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// One for each input.
    pub x_scale: Vec<Scale>,
    pub basis: BasisFamily,
    pub kernel: Kernel,
    pub prior: Prior,
    pub count: Count,
    pub distance: Distance,
    pub noise: Noise,
}

names! {
    /// What the data add to the degrees of freedom.
    Count {
        /// Σk over the points that have any weight of their own.
        Weighted = "weighted",
        /// N, as in Moore's note.
        All = "all",
    }
}

names! {
    Noise {
        Normal = "normal",
        /// t₄ noise, fitted approximately by discounting points that lie far from the curve.
        OutlierTolerant = "outlier-tolerant",
    }
}

impl Count {
    /// What the data add to the degrees of freedom, given Σk and N.
    pub(super) fn choose(self, kernel_total: f64, points: usize) -> f64 {
        match self {
            Self::Weighted => kernel_total,
            Self::All => points as f64,
        }
    }
}

impl Settings {
    /// M.
    pub fn coefficients(&self) -> usize {
        self.basis.size(self.x_scale.len())
    }

    /// Options with nothing left out: fitting with them gives these settings.
    pub fn to_options(&self) -> Options {
        Options {
            x_scale: Some(self.x_scale[..].into()),
            basis: Some(self.basis.to_options()),
            kernel: Some(self.kernel.to_options()),
            prior: Some(self.prior.to_options()),
            count: Some(self.count),
            distance: Some(self.distance.kind()),
            period: self.distance.period(),
            noise: Some(self.noise),
        }
    }

    /// Checks everything but the prior's own numbers.
    pub(super) fn validate(&self, inputs: usize) -> Result<(), Error> {
        if let Some(period) = self.distance.period() {
            Allowed::Positive.check("period", period)?;
        }
        check_length("xScale", self.x_scale.len(), inputs, "input")?;
        for (i, scale) in self.x_scale.iter().enumerate() {
            let option = if inputs == 1 { "xScale".to_owned() } else { format!("xScale[{i}]") };
            Allowed::Finite.check(&format!("{option}.center"), scale.center)?;
            Allowed::Positive.check(&format!("{option}.halfRange"), scale.half_range)?;
        }
        self.basis.validate(inputs)?;
        self.kernel.validate(inputs)?;
        self.distance.period().map_or(Ok(()), |period| self.validate_seam(period))
    }

    /// Checks that the curve joins up round the circle.
    fn validate_seam(&self, period: f64) -> Result<(), Error> {
        let [scale] = self.x_scale[..] else {
            let cause = format!("\"circular\" takes one input, not {}", self.x_scale.len());
            return Err(Error::new("distance", cause));
        };
        if !self.basis.can_join(self.kernel != Kernel::None) {
            let cause = "cannot join up round a circle. Use a Fourier basis, a constant, \
                         or a polynomial with a kernel, an intercept and the window frame";
            return Err(Error::new("basis", cause));
        }
        if let Functions::Fourier { .. } = self.basis.functions {
            if (2.0 * scale.half_range / period - 1.0).abs() < 1e-12 {
                return Ok(());
            }
            let expected = "half the period, for a Fourier basis to join up round the circle";
            return Err(Error::expected("xScale.halfRange", expected, scale.half_range));
        }
        let option = if self.prior.kind() == PriorKind::KnownNoise { "prior.mean" } else { "prior.beta0" };
        match self.prior.mean().iter().enumerate().skip(1).find(|(_, mean)| **mean != 0.0) {
            Some((j, &mean)) => {
                Err(Error::expected(option, "0, for the prior curve to join up round the circle", mean).at(j))
            }
            None => Ok(()),
        }
    }
}

impl BasisFamily {
    /// Whether this basis gives a periodic curve on a circular input, in a local or a global fit.
    pub fn can_join(&self, local: bool) -> bool {
        matches!(self.functions, Functions::Fourier { .. } | Functions::Polynomial { degree: 0, .. })
            || (local && self.follows_window())
    }

    pub fn kind(&self) -> BasisKind {
        match self.functions {
            Functions::Polynomial { .. } => BasisKind::Polynomial,
            Functions::Gaussian { .. } => BasisKind::Gaussian,
            Functions::Sigmoid { .. } => BasisKind::Sigmoid,
            Functions::Fourier { .. } => BasisKind::Fourier,
        }
    }

    pub fn to_options(&self) -> BasisOptions {
        let common =
            BasisOptions { kind: Some(self.kind()), intercept: Some(self.intercept), ..Default::default() };
        match self.functions {
            Functions::Polynomial { degree, frame } => {
                BasisOptions { degree: Some(degree), frame: Some(frame), ..common }
            }
            Functions::Gaussian { size, width } | Functions::Sigmoid { size, width } => {
                BasisOptions { size: Some(size), width: Some(width), ..common }
            }
            Functions::Fourier { harmonics } => BasisOptions { harmonics: Some(harmonics), ..common },
        }
    }
}

impl Kernel {
    pub fn kind(&self) -> KernelKind {
        match self {
            Self::None => KernelKind::None,
            Self::Local { shape: Shape::Gaussian, .. } => KernelKind::Gaussian,
            Self::Local { shape: Shape::Tricube, .. } => KernelKind::Tricube,
            Self::Local { shape: Shape::Epanechnikov, .. } => KernelKind::Epanechnikov,
            Self::Local { shape: Shape::Uniform, .. } => KernelKind::Uniform,
        }
    }

    pub fn to_options(&self) -> KernelOptions {
        let (width, span) = match self {
            Self::None => (None, None),
            Self::Local { reach: Reach::Width(widths), .. } => (Some(widths[..].into()), None),
            Self::Local { reach: Reach::Span(span), .. } => (None, Some(*span)),
        };
        KernelOptions { kind: Some(self.kind()), width, span }
    }
}

impl KernelKind {
    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::None => None,
            Self::Gaussian => Some(Shape::Gaussian),
            Self::Tricube => Some(Shape::Tricube),
            Self::Epanechnikov => Some(Shape::Epanechnikov),
            Self::Uniform => Some(Shape::Uniform),
        }
    }
}

impl Prior {
    pub fn kind(&self) -> PriorKind {
        match self {
            Self::UnknownNoise { .. } => PriorKind::UnknownNoise,
            Self::KnownNoise { .. } => PriorKind::KnownNoise,
        }
    }

    pub fn to_options(&self) -> PriorOptions {
        let common = PriorOptions { kind: Some(self.kind()), ..Default::default() };
        match self.clone() {
            Self::UnknownNoise { n0, sigma0_sq, beta0, sigma_beta_sq } => PriorOptions {
                n0: Some(n0),
                sigma0_sq: Some(sigma0_sq),
                beta0: Some(beta0),
                sigma_beta_sq: Some(sigma_beta_sq),
                ..common
            },
            Self::KnownNoise { sigma_sq, mean, covariance } => PriorOptions {
                sigma_sq: Some(sigma_sq),
                mean: Some(mean),
                covariance: Some(covariance),
                ..common
            },
        }
    }
}

impl Distance {
    pub fn kind(self) -> DistanceKind {
        match self {
            Self::Euclidean => DistanceKind::Euclidean,
            Self::Manhattan => DistanceKind::Manhattan,
            Self::Circular { .. } => DistanceKind::Circular,
        }
    }
}
