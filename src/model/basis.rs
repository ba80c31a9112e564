//! The functions that a curve is built from.

use super::error::{Allowed, Error, check_range};
use super::names::names;
use serde::{Deserialize, Serialize};

pub const MAX_DEGREE: usize = 12;
/// The most basis functions that a model takes.
pub const MAX_COEFFICIENTS: usize = 128;

/// z(x) (eq. 2): M functions of an input.
pub trait Basis<X: ?Sized> {
    /// M.
    fn size(&self) -> usize;

    /// Writes z(x) into `z`, which has length M.
    fn evaluate(&self, x: &X, z: &mut [f64]);

    /// Whether the first function is always 1. The solver then centres y, which saves digits.
    fn has_intercept(&self) -> bool {
        false
    }
}

/// Bases see t = (x − center)/halfRange (Moore §10).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Scale {
    pub center: f64,
    pub half_range: f64,
}

/// A built-in basis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BasisFamily {
    pub functions: Functions,
    /// Whether a constant 1 comes before the functions.
    pub intercept: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Functions {
    /// t, t², … With several inputs the degree is at most 2: t₁, t₂, …, t₁², t₁t₂, …, t₂², …
    Polynomial { degree: usize, frame: Frame },
    /// exp(−a²/2), a = (t − c)/width, at `size` centres c spread evenly over [−1, 1].
    Gaussian { size: usize, width: f64 },
    /// 1/(1 + e⁻ᵃ), with a as for `Gaussian`.
    Sigmoid { size: usize, width: f64 },
    /// cos πjt, sin πjt for j = 1 … `harmonics`.
    Fourier { harmonics: usize },
}

names! {
    /// Where the prior on a local polynomial's coefficients applies.
    Frame {
        /// To departures from the prior curve within one kernel's width of the query.
        Window = "window",
        /// To the coefficients of t itself, as in Moore's note.
        Global = "global",
    }
}

impl BasisFamily {
    /// M, the number of coefficients.
    pub fn size(&self, inputs: usize) -> usize {
        usize::from(self.intercept)
            + match self.functions {
                Functions::Polynomial { degree: 2, .. } => inputs + inputs * (inputs + 1) / 2,
                Functions::Polynomial { degree, .. } => inputs * degree,
                Functions::Gaussian { size, .. } | Functions::Sigmoid { size, .. } => size,
                Functions::Fourier { harmonics } => 2 * harmonics,
            }
    }

    /// Whether a local fit centres and rescales this basis on each query.
    pub fn follows_window(&self) -> bool {
        self.intercept && matches!(self.functions, Functions::Polynomial { frame: Frame::Window, .. })
    }

    /// For a polynomial, the power of each input in each function. Otherwise empty.
    pub fn powers(&self, inputs: usize) -> Vec<Vec<usize>> {
        let Functions::Polynomial { degree, .. } = self.functions else { return Vec::new() };
        let mut terms = vec![vec![0; inputs]];
        let mut previous_degree = 0..1;
        for _ in 0..degree {
            for parent in previous_degree.clone() {
                let last_used = terms[parent].iter().rposition(|&power| power > 0).unwrap_or(0);
                for input in last_used..inputs {
                    let mut term = terms[parent].clone();
                    term[input] += 1;
                    terms.push(term);
                }
            }
            previous_degree = previous_degree.end..terms.len();
        }
        terms.split_off(usize::from(!self.intercept))
    }

    pub(super) fn validate(&self, inputs: usize) -> Result<(), Error> {
        match self.functions {
            Functions::Polynomial { degree: 0, .. } if !self.intercept => {
                Err(Error::new("basis.degree", "must be at least 1 without an intercept, not 0"))
            }
            Functions::Polynomial { degree, .. } => {
                check_range("basis.degree", degree, 0, if inputs == 1 { MAX_DEGREE } else { 2 })
            }
            _ if inputs > 1 => Err(Error::new("basis.kind", "must be \"polynomial\" with several inputs")),
            Functions::Gaussian { size, width } | Functions::Sigmoid { size, width } => {
                check_range("basis.size", size, 2, 64)?;
                Allowed::Positive.check("basis.width", width)
            }
            Functions::Fourier { harmonics } => check_range("basis.harmonics", harmonics, 1, 32),
        }?;
        match self.size(inputs) {
            ..=MAX_COEFFICIENTS => Ok(()),
            size => Err(Error::new(
                "basis.degree",
                format!(
                    "2 needs {size} coefficients with {inputs} inputs, and the limit is {MAX_COEFFICIENTS}"
                ),
            )),
        }
    }
}
