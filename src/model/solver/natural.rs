//! Bagnell's natural parameters, in which Bayes' rule is addition.

use crate::model::basis::MAX_COEFFICIENTS;
use crate::model::error::{Allowed, Error, Improper, check_length, check_range};
use crate::model::numeric::{dot, inverse_root, to_rows};
use serde::Serialize;

/// A normal density ∝ exp(Jᵀθ − ½θᵀPθ) (Bagnell eq. 4).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct NaturalParameters {
    /// J = Σ⁻¹μ.
    pub information: Vec<f64>,
    /// P = Σ⁻¹.
    pub precision: Vec<Vec<f64>>,
}

impl NaturalParameters {
    /// No knowledge at all of `size` coefficients.
    pub fn zero(size: usize) -> Self {
        Self { information: vec![0.0; size], precision: vec![vec![0.0; size]; size] }
    }

    /// Bagnell eq. 6.
    pub fn from_moments(mean: &[f64], covariance: &[Vec<f64>]) -> Result<Self, Error> {
        check_range("mean.length", mean.len(), 1, MAX_COEFFICIENTS)?;
        Allowed::Finite.check_each("mean", mean)?;
        let (information, precision) = solve_and_invert("covariance", covariance, mean)?;
        Ok(Self { information, precision })
    }

    /// μ and Σ. They do not exist while P is singular, as it is under a flat prior with too few points.
    pub fn to_moments(&self) -> Result<(Vec<f64>, Vec<Vec<f64>>), Improper> {
        solve_and_invert("precision", &self.precision, &self.information).map_err(|_| Improper::Singular)
    }

    /// Takes in one point with basis values `z`: J += wyz/σ² and P += wzzᵀ/σ² (Bagnell eq. 8).
    /// `precision` is w/σ².
    pub fn observe(&mut self, z: &[f64], y: f64, precision: f64) -> Result<(), Error> {
        check_length("z", z.len(), self.information.len(), "coefficient")?;
        Allowed::Finite.check_each("z", z)?;
        Allowed::Finite.check("y", y)?;
        Allowed::NotNegative.check("precision", precision)?;
        self.add(z, y, precision);
        Ok(())
    }

    pub(crate) fn add(&mut self, z: &[f64], y: f64, precision: f64) {
        for ((information, row), z_i) in self.information.iter_mut().zip(&mut self.precision).zip(z) {
            *information += precision * y * z_i;
            row.iter_mut().zip(z).for_each(|(entry, z_j)| *entry += precision * (z_i * z_j));
        }
    }
}

/// A⁻¹b and A⁻¹, which is the whole conversion in either direction.
fn solve_and_invert(option: &str, a: &[Vec<f64>], b: &[f64]) -> Result<(Vec<f64>, Vec<Vec<f64>>), Error> {
    let root = inverse_root(option, a, b.len())?;
    let inverse = to_rows(&root.tr_mul(&root));
    Ok((inverse.iter().map(|row| dot(row, b)).collect(), inverse))
}
