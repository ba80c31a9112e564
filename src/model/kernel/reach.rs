//! What sets a kernel's width.

use crate::model::error::{Allowed, Error, Improper, check_length};
use crate::model::numeric::nth_smallest;

/// What sets the kernel's width h.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    /// One width for each input, in the units of its position: x's own, or ln x's on a logarithmic axis.
    Width(Vec<f64>),
    /// The distance to the ⌊span·N⌋-th nearest point, as in loess.
    Span(f64),
}

impl Reach {
    /// Every width times `factor`. A span stays as it is.
    pub fn scaled(&self, factor: f64) -> Self {
        match self {
            Self::Width(widths) => {
                Self::Width(widths.iter().map(|width| (factor * width).clamp(1e-100, 1e100)).collect())
            }
            Self::Span(_) => self.clone(),
        }
    }

    pub(super) fn validate(&self, inputs: usize) -> Result<(), Error> {
        match self {
            Self::Width(widths) => {
                check_length("kernel.width", widths.len(), inputs, "input")?;
                Allowed::Positive.check_by_input("kernel.width", widths)
            }
            Self::Span(span) if *span > 0.0 && *span <= 1.0 => Ok(()),
            Self::Span(span) => Err(Error::expected("kernel.span", "above 0 and at most 1", *span)),
        }
    }
}

/// How many of `count` points a span takes in.
pub fn span_rank(span: f64, count: usize) -> usize {
    // The nudge keeps 0.29 × 100 from rounding down to 28.
    ((span * count as f64 + 1e-9) as usize).max(1)
}

/// The radius of a span, given the distance to every point. With no points it is infinite.
pub fn span_radius(span: f64, mut distances: Vec<f64>) -> Result<f64, Improper> {
    if distances.is_empty() {
        return Ok(f64::INFINITY);
    }
    let rank = span_rank(span, distances.len());
    Some(nth_smallest(&mut distances, rank - 1)).filter(|&radius| radius > 0.0).ok_or(Improper::ZeroSpan)
}
