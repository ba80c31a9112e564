//! How much each point counts at a query.

use super::error::{Allowed, Error, Improper, check_length};
use super::metric::Metric;

#[derive(Clone, Debug, PartialEq)]
pub enum Kernel {
    /// Every point has weight 1: global regression.
    None,
    Local {
        shape: Shape,
        reach: Reach,
    },
}

/// K(u), where u is distance over width. K(0) = 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Gaussian,
    Tricube,
    Epanechnikov,
    Uniform,
}

/// What sets the kernel's width h.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    /// One width for each input, in that input's units.
    Width(Vec<f64>),
    /// The distance to the ⌊span·N⌋-th nearest point, as in loess.
    Span(f64),
}

impl Shape {
    /// K(|u|).
    #[inline]
    pub fn weight(self, u: f64) -> f64 {
        let u = u.abs();
        match self {
            Self::Gaussian => (-0.5 * u * u).exp(),
            Self::Tricube if u < 1.0 => {
                let base = 1.0 - u * u * u;
                base * base * base
            }
            Self::Epanechnikov if u < 1.0 => 1.0 - u * u,
            Self::Uniform if u <= 1.0 => 1.0,
            _ => 0.0,
        }
    }

    /// The variance of u under K taken as a density.
    pub fn variance(self) -> f64 {
        match self {
            Self::Gaussian => 1.0,
            Self::Tricube => 35.0 / 243.0,
            Self::Epanechnikov => 1.0 / 5.0,
            Self::Uniform => 1.0 / 3.0,
        }
    }
}

impl Kernel {
    pub(super) fn validate(&self, inputs: usize) -> Result<(), Error> {
        match self {
            Self::None => Ok(()),
            Self::Local { reach: Reach::Width(widths), .. } => {
                check_length("kernel.width", widths.len(), inputs, "input")?;
                match widths[..] {
                    [only] => Allowed::Positive.check("kernel.width", only),
                    _ => Allowed::Positive.check_each("kernel.width", widths),
                }
            }
            Self::Local { reach: Reach::Span(span), .. } if *span > 0.0 && *span <= 1.0 => Ok(()),
            Self::Local { reach: Reach::Span(span), .. } => {
                Err(Error::expected("kernel.span", "above 0 and at most 1", *span))
            }
        }
    }
}

/// A kernel laid over one query.
pub(super) struct Neighbourhood<'a, X: ?Sized> {
    pub query: &'a X,
    pub metric: &'a dyn Metric<X>,
    pub shape: Shape,
    /// h, in the metric's units.
    pub radius: f64,
}

impl<X: ?Sized> Neighbourhood<'_, X> {
    /// k = K(Dist(x, q)/h).
    #[inline]
    pub fn weight(&self, x: &X) -> f64 {
        self.shape.weight(self.metric.distance(x, self.query) / self.radius)
    }
}

/// How many of `count` points a span takes in.
pub(super) fn span_rank(span: f64, count: usize) -> usize {
    // The nudge keeps 0.29 × 100 from rounding down to 28.
    ((span * count as f64 + 1e-9) as usize).max(1)
}

/// The radius of a span, given the distance to every point. With no points it is infinite.
pub(super) fn span_radius(span: f64, mut distances: Vec<f64>) -> Result<f64, Improper> {
    if distances.is_empty() {
        return Ok(f64::INFINITY);
    }
    let rank = span_rank(span, distances.len());
    Some(nth_smallest(&mut distances, rank - 1)).filter(|&radius| radius > 0.0).ok_or(Improper::ZeroSpan)
}

pub(super) fn nth_smallest(values: &mut [f64], n: usize) -> f64 {
    *values.select_nth_unstable_by(n, f64::total_cmp).1
}
