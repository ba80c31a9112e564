//! Why a request is refused, and why a posterior can fail to exist.

use serde::Serialize;
use std::fmt;

/// Values are held to this size so that their squares and products cannot overflow.
const LARGEST: f64 = 1e100;
/// A variance is in the square of y's units.
const LARGEST_SQUARE: f64 = 1e200;

/// The nearest variance that a prior may have. One that is chosen for the caller must never be refused.
pub fn allowed_variance(variance: f64) -> f64 {
    variance.clamp(1.0 / LARGEST_SQUARE, LARGEST_SQUARE)
}

/// A refused value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), serde(rename = "Refusal"))]
pub struct Error {
    /// The value's JSON path, such as `kernel.width` or `y[3]`; empty if no one value is at fault.
    pub option: String,
    /// What is wrong, with the value.
    pub message: String,
}

impl Error {
    pub fn new(option: impl Into<String>, message: impl Into<String>) -> Self {
        Self { option: option.into(), message: message.into() }
    }

    /// `value` is not what `expected` describes.
    pub(crate) fn expected(option: &str, expected: &str, value: f64) -> Self {
        let shown = match value {
            f64::INFINITY => "Infinity".to_owned(),
            f64::NEG_INFINITY => "-Infinity".to_owned(),
            _ if value != 0.0 && !(1e-6..1e15).contains(&value.abs()) => format!("{value:e}"),
            _ => value.to_string(),
        };
        Self::new(option, format!("must be {expected}, not {shown}"))
    }

    /// Points at one element of the array that this error names.
    pub(crate) fn at(self, index: usize) -> Self {
        Self { option: format!("{}[{index}]", self.option), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.option.as_str() {
            "" => f.write_str(&self.message),
            option => write!(f, "{option}: {}", self.message),
        }
    }
}

impl std::error::Error for Error {}

/// What a number may be.
#[derive(Clone, Copy)]
pub enum Allowed {
    Finite,
    NotNegative,
    Positive,
    /// A product of two finite values, such as a covariance.
    Product,
    /// A square above zero.
    Variance,
    /// Strictly between 0 and 1.
    Probability,
}

impl Allowed {
    pub fn check(self, option: &str, value: f64) -> Result<(), Error> {
        let largest = if matches!(self, Self::Product | Self::Variance) { LARGEST_SQUARE } else { LARGEST };
        let expected = match self {
            Self::Probability if !(value > 0.0 && value < 1.0) => "above 0 and below 1",
            _ if !value.is_finite() => "a finite number",
            _ if value.abs() > largest => &format!("at most {largest:e} in size"),
            Self::NotNegative if value < 0.0 => "zero or more",
            Self::Positive | Self::Variance if value <= 0.0 => "above zero",
            Self::Positive | Self::Variance if value < 1.0 / largest => {
                &format!("at least {:e}", 1.0 / largest)
            }
            _ => return Ok(()),
        };
        Err(Error::expected(option, expected, value))
    }

    /// Whether all are allowed. Each kind is a range, so the least and the greatest decide.
    pub fn admits(self, values: &[f64]) -> bool {
        let (mut least, mut greatest, mut has_nan) = (f64::INFINITY, f64::NEG_INFINITY, false);
        for &value in values {
            least = if value < least { value } else { least };
            greatest = if value > greatest { value } else { greatest };
            has_nan |= value.is_nan();
        }
        !has_nan && [least, greatest].iter().all(|&end| values.is_empty() || self.check("", end).is_ok())
    }

    pub fn check_each(self, option: &str, values: &[f64]) -> Result<(), Error> {
        if self.admits(values) {
            return Ok(());
        }
        let check = |(i, &value)| self.check(option, value).map_err(|error| error.at(i));
        values.iter().enumerate().try_for_each(check)
    }

    /// As [`check_each`](Self::check_each), but a single input's value is named without an index.
    pub fn check_by_input(self, option: &str, values: &[f64]) -> Result<(), Error> {
        if let [only] = *values { self.check(option, only) } else { self.check_each(option, values) }
    }
}

/// Checks that a list has one entry for `each` of `expected` things.
pub fn check_length(option: &str, length: usize, expected: usize, each: &str) -> Result<(), Error> {
    if length == expected {
        return Ok(());
    }
    Err(Error::new(option, format!("must have length {expected}, one for each {each}, not {length}")))
}

pub fn check_range(option: &str, value: usize, least: usize, most: usize) -> Result<(), Error> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::new(option, format!("must be from {least} to {most}, not {value}")))
}

/// Refuses the first of these keys that was given, since it means nothing under `kind`.
pub fn refuse_stray(keys: &[(&str, bool)], kind: &str) -> Result<(), Error> {
    match keys.iter().find(|(_, given)| *given) {
        Some((option, _)) => Err(Error::new(*option, format!("does not apply to {kind}"))),
        None => Ok(()),
    }
}

/// Why there is no posterior at a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Improper {
    /// ν = n0 + count − (flat coefficients) is not positive.
    NoDegreesOfFreedom,
    /// ZᵀWZ + P has no inverse, to working precision.
    Singular,
    /// The nearest points that a span asks for all lie on the query itself.
    ZeroSpan,
    /// The prior was asked about alone, and n0 is zero or a coefficient is flat. No points can mend that.
    Prior,
    /// A Gaussian process would need more bumps to cover the points than can be solved for.
    ShortLengthScale,
    /// Z was asked about, and a Gaussian process has no finite one.
    EndlessBasis,
}

impl fmt::Display for Improper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoDegreesOfFreedom => {
                "Too few points are in reach to estimate the noise. \
                 Add points, raise n₀, or widen the kernel if there is one."
            }
            Self::Singular => {
                "Too few distinct points are in reach to fix every coefficient. \
                 Add points, use a less vague prior, or widen the kernel if there is one."
            }
            Self::ZeroSpan => "The nearest points all share one x, so the span has no width. Raise the span.",
            Self::Prior => "The prior is improper. Make n₀ more than zero, and no coefficient flat.",
            Self::ShortLengthScale => {
                "The length scale is too short to solve: the points span too many of it. Raise basis.lengthScale."
            }
            Self::EndlessBasis => {
                "A Gaussian process has endlessly many coefficients, so it has no likelihood or matrices of them."
            }
        })
    }
}

impl std::error::Error for Improper {}

impl From<Improper> for Error {
    fn from(cause: Improper) -> Self {
        Self::new("", cause.to_string())
    }
}
