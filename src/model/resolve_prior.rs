//! Completes a prior, and carries one over to another kind or basis.

use super::basis::{BasisFamily, Functions};
use super::error::Error;
use super::options::{PriorKind, PriorOptions};
use super::points::Points;
use super::prior::{Prior, Variance};
use super::resolve::refuse_stray;
use super::suggest::{self, Spread};

/// Known noise has no flat prior, so a flat σ_β² becomes this vague one.
const NEARLY_FLAT: f64 = 1e8;

/// Fills what `given` leaves out from `inherited`, which is not called if nothing is left out.
pub(super) fn prior(
    given: &PriorOptions,
    current_kind: Option<PriorKind>,
    inherited: &dyn Fn() -> Prior,
) -> Result<Prior, Error> {
    let kind = given.kind.or(current_kind).unwrap_or(PriorKind::UnknownNoise);
    if let Some(complete) = given.completed(kind)? {
        return Ok(complete);
    }
    let given = given.clone();
    Ok(match inherited().into_kind(kind) {
        Prior::UnknownNoise { n0, sigma0_sq, beta0, sigma_beta_sq } => Prior::UnknownNoise {
            n0: given.n0.unwrap_or(n0),
            sigma0_sq: given.sigma0_sq.unwrap_or(sigma0_sq),
            beta0: given.beta0.unwrap_or(beta0),
            sigma_beta_sq: given.sigma_beta_sq.unwrap_or(sigma_beta_sq),
        },
        Prior::KnownNoise { sigma_sq, mean, covariance } => Prior::KnownNoise {
            sigma_sq: given.sigma_sq.unwrap_or(sigma_sq),
            mean: given.mean.unwrap_or(mean),
            covariance: given.covariance.unwrap_or(covariance),
        },
    })
}

impl PriorOptions {
    /// The prior that these options spell out in full.
    pub fn to_prior(&self) -> Result<Prior, Error> {
        let cause =
            "must give n0, sigma0Sq, beta0 and sigmaBetaSq, or for known noise sigmaSq, mean and covariance";
        self.completed(self.kind.unwrap_or(PriorKind::UnknownNoise))?
            .ok_or_else(|| Error::new("prior", cause))
    }

    /// The prior of this kind, if nothing is left out. A key of the other kind is refused.
    fn completed(&self, kind: PriorKind) -> Result<Option<Prior>, Error> {
        let Self { n0, sigma0_sq, beta0, sigma_beta_sq, sigma_sq, mean, covariance, .. } = self.clone();
        match kind {
            PriorKind::UnknownNoise => {
                let keys = [
                    ("prior.sigmaSq", sigma_sq.is_some()),
                    ("prior.mean", mean.is_some()),
                    ("prior.covariance", covariance.is_some()),
                ];
                refuse_stray(&keys, "prior kind \"unknown-noise\"")?;
                let all = n0.zip(sigma0_sq).zip(beta0.zip(sigma_beta_sq));
                Ok(all.map(|((n0, sigma0_sq), (beta0, sigma_beta_sq))| Prior::UnknownNoise {
                    n0,
                    sigma0_sq,
                    beta0,
                    sigma_beta_sq,
                }))
            }
            PriorKind::KnownNoise => {
                let keys = [
                    ("prior.n0", n0.is_some()),
                    ("prior.sigma0Sq", sigma0_sq.is_some()),
                    ("prior.beta0", beta0.is_some()),
                    ("prior.sigmaBetaSq", sigma_beta_sq.is_some()),
                ];
                refuse_stray(&keys, "prior kind \"known-noise\"")?;
                let all = sigma_sq.zip(mean.zip(covariance));
                Ok(all.map(|(sigma_sq, (mean, covariance))| Prior::KnownNoise { sigma_sq, mean, covariance }))
            }
        }
    }
}

impl Prior {
    /// The nearest prior of the given kind: Σⱼⱼ = σ_βj²σ0², without correlations.
    pub(super) fn into_kind(self, kind: PriorKind) -> Self {
        match (self, kind) {
            (Self::UnknownNoise { sigma0_sq, beta0, sigma_beta_sq, .. }, PriorKind::KnownNoise) => {
                let row = |(j, variance): (usize, &Variance)| {
                    let mut row = vec![0.0; beta0.len()];
                    row[j] =
                        sigma0_sq * if let Variance::Finite(ratio) = *variance { ratio } else { NEARLY_FLAT };
                    row
                };
                let covariance = sigma_beta_sq.iter().enumerate().map(row).collect();
                Self::KnownNoise { sigma_sq: sigma0_sq, mean: beta0, covariance }
            }
            (Self::KnownNoise { sigma_sq, mean, covariance }, PriorKind::UnknownNoise) => {
                Self::UnknownNoise {
                    n0: suggest::N0,
                    sigma0_sq: sigma_sq,
                    sigma_beta_sq: (0..mean.len())
                        .map(|j| Variance::Finite(covariance[j][j] / sigma_sq))
                        .collect(),
                    beta0: mean,
                }
            }
            (same, _) => same,
        }
    }
}

/// A change of basis, which the prior has to follow.
pub(super) struct Change {
    pub from: BasisFamily,
    pub to: BasisFamily,
    /// The new number of coefficients.
    pub size: usize,
    /// Whether the prior curve must be level, as a polynomial's must be on a circle.
    pub level_only: bool,
}

impl Change {
    /// A function that both bases have keeps its prior. A new one takes the last variance, and mean zero
    /// (ȳ for an intercept).
    pub fn apply(&self, prior: &Prior, points: &Points) -> Prior {
        let last = prior.mean().len() - 1;
        let sources: Vec<_> = (0..self.size).map(|j| self.source(j).filter(|&old| old <= last)).collect();
        let mean_of = |(j, source): (usize, &Option<usize>)| match *source {
            Some(old) if j == 0 || !self.level_only => prior.mean()[old],
            None if j == 0 && self.to.intercept => Spread::of(points, true).center,
            _ => 0.0,
        };
        let mean = sources.iter().enumerate().map(mean_of).collect();
        match prior {
            Prior::UnknownNoise { n0, sigma0_sq, sigma_beta_sq, .. } => Prior::UnknownNoise {
                n0: *n0,
                sigma0_sq: *sigma0_sq,
                beta0: mean,
                sigma_beta_sq: sources.iter().map(|source| sigma_beta_sq[source.unwrap_or(last)]).collect(),
            },
            Prior::KnownNoise { sigma_sq, covariance, .. } => {
                let entry = |i: usize, j: usize| match (sources[i], sources[j]) {
                    (Some(i), Some(j)) => covariance[i][j],
                    _ if i == j => covariance[last][last],
                    _ => 0.0,
                };
                let covariance =
                    (0..self.size).map(|i| (0..self.size).map(|j| entry(i, j)).collect()).collect();
                Prior::KnownNoise { sigma_sq: *sigma_sq, mean, covariance }
            }
        }
    }

    /// Where the new basis's j-th function would stand in the old one.
    fn source(&self, j: usize) -> Option<usize> {
        let Some(rank) = j.checked_sub(usize::from(self.to.intercept)) else {
            return self.from.intercept.then_some(0);
        };
        let same_functions = match (self.from.functions, self.to.functions) {
            (Functions::Gaussian { size: old, .. }, Functions::Gaussian { size: new, .. })
            | (Functions::Sigmoid { size: old, .. }, Functions::Sigmoid { size: new, .. }) => old == new,
            _ => self.from.kind() == self.to.kind(),
        };
        same_functions.then_some(rank + usize::from(self.from.intercept))
    }
}
