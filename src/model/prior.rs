//! The two priors, and the one form in which the solver takes either.

use super::error::{Allowed, Error, check_length};
use nalgebra::DMatrix;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Prior {
    /// Moore's: σ² ~ Inv-χ²(n0, σ0²) and βⱼ | σ² ~ N(β0ⱼ, σ_βj²σ²) (eqs. 3 and 5).
    UnknownNoise { n0: f64, sigma0_sq: f64, beta0: Vec<f64>, sigma_beta_sq: Vec<Variance> },
    /// Bagnell's: σ² is fixed and θ ~ N(μ, Σ) (his eq. 1).
    KnownNoise { sigma_sq: f64, mean: Vec<f64>, covariance: Vec<Vec<f64>> },
}

/// σ_β²: a coefficient's prior variance, in units of σ². In JSON, a number or `"flat"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variance {
    Finite(f64),
    Flat,
}

impl Prior {
    /// β0 or μ.
    pub fn mean(&self) -> &[f64] {
        match self {
            Self::UnknownNoise { beta0: mean, .. } | Self::KnownNoise { mean, .. } => mean,
        }
    }

    /// σ0² or σ².
    pub fn noise_variance(&self) -> f64 {
        match *self {
            Self::UnknownNoise { sigma0_sq: variance, .. } | Self::KnownNoise { sigma_sq: variance, .. } => {
                variance
            }
        }
    }
}

/// A checked prior: β | σ² ~ N(mean, σ²P⁻¹) and σ² ~ Inv-χ²(dof, sigma_sq).
#[derive(Clone, Debug)]
pub(super) struct Conjugate {
    pub mean: Vec<f64>,
    /// A lower-triangular √P, so that P = √Pᵀ√P. A flat coefficient's row is zero.
    pub root: DMatrix<f64>,
    /// n0, or ∞ if the noise is known.
    pub dof: f64,
    pub sigma_sq: f64,
    /// How many coefficients are flat.
    pub flats: usize,
}

impl Conjugate {
    /// Checks a prior on `size` coefficients.
    pub fn new(prior: &Prior, size: usize) -> Result<Self, Error> {
        let (mean, sigma_sq) = (prior.mean().to_vec(), prior.noise_variance());
        let check_mean = |option| {
            check_length(option, mean.len(), size, "coefficient")?;
            Allowed::Finite.check_each(option, &mean)
        };
        match prior {
            Prior::UnknownNoise { n0, sigma_beta_sq, .. } => {
                Allowed::NotNegative.check("prior.n0", *n0)?;
                Allowed::Positive.check("prior.sigma0Sq", sigma_sq)?;
                check_mean("prior.beta0")?;
                let flats = sigma_beta_sq.iter().filter(|&&variance| variance == Variance::Flat).count();
                Ok(Self { mean, root: diagonal_root(sigma_beta_sq, size)?, dof: *n0, sigma_sq, flats })
            }
            Prior::KnownNoise { covariance, .. } => {
                Allowed::Positive.check("prior.sigmaSq", sigma_sq)?;
                check_mean("prior.mean")?;
                let root = inverse_root("prior.covariance", covariance, size)? * sigma_sq.sqrt();
                Ok(Self { mean, root, dof: f64::INFINITY, sigma_sq, flats: 0 })
            }
        }
    }

    /// P.
    pub fn precision(&self) -> DMatrix<f64> {
        self.root.tr_mul(&self.root)
    }
}

fn diagonal_root(variances: &[Variance], size: usize) -> Result<DMatrix<f64>, Error> {
    check_length("prior.sigmaBetaSq", variances.len(), size, "coefficient")?;
    let mut root = DMatrix::zeros(size, size);
    for (j, variance) in variances.iter().enumerate() {
        if let Variance::Finite(variance) = *variance {
            Allowed::Positive.check("prior.sigmaBetaSq", variance).map_err(|error| error.at(j))?;
            root[(j, j)] = 1.0 / variance.sqrt();
        }
    }
    Ok(root)
}

/// L⁻¹, where LLᵀ is the given matrix, which must be positive definite.
pub(super) fn inverse_root(option: &str, rows: &[Vec<f64>], size: usize) -> Result<DMatrix<f64>, Error> {
    let Some(cholesky) = symmetric(option, rows, size)?.cholesky() else {
        let cause = "must be positive definite: variances above zero, and correlations short of ±1";
        return Err(Error::new(option, cause));
    };
    let mut inverse = DMatrix::identity(size, size);
    cholesky.l_dirty().solve_lower_triangular_unchecked_mut(&mut inverse);
    Ok(inverse)
}

/// Checks that `rows` make a finite symmetric matrix of the given size.
pub(super) fn symmetric(option: &str, rows: &[Vec<f64>], size: usize) -> Result<DMatrix<f64>, Error> {
    check_length(option, rows.len(), size, "coefficient")?;
    for (i, row) in rows.iter().enumerate() {
        let option = format!("{option}[{i}]");
        check_length(&option, row.len(), size, "coefficient")?;
        Allowed::Finite.check_each(&option, row)?;
        let rounding = |j: usize| 1e-12 * (row[i] * rows[j][j]).abs().sqrt();
        if let Some(j) = (0..i).find(|&j| (row[j] - rows[j][i]).abs() > rounding(j)) {
            let mirror = format!("{}, to make the matrix symmetric", rows[j][i]);
            return Err(Error::expected(&option, &mirror, row[j]).at(j));
        }
    }
    Ok(DMatrix::from_fn(size, size, |i, j| rows[i][j]))
}

/// A matrix as the public API gives it.
pub(super) fn to_rows(matrix: &DMatrix<f64>) -> Vec<Vec<f64>> {
    (0..matrix.nrows()).map(|i| (0..matrix.ncols()).map(|j| matrix[(i, j)]).collect()).collect()
}

impl Serialize for Variance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Finite(variance) => serializer.serialize_f64(variance),
            Self::Flat => serializer.serialize_str("flat"),
        }
    }
}

impl<'de> Deserialize<'de> for Variance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(VarianceVisitor)
    }
}

struct VarianceVisitor;

impl de::Visitor<'_> for VarianceVisitor {
    type Value = Variance;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or \"flat\"")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Variance, E> {
        Ok(Variance::Finite(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Variance, E> {
        Ok(Variance::Finite(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Variance, E> {
        Ok(Variance::Finite(value as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Variance, E> {
        if text == "flat" {
            Ok(Variance::Flat)
        } else {
            Err(E::invalid_value(de::Unexpected::Str(text), &self))
        }
    }
}
