//! Scoring held-out misses under a noise prior, and choosing that prior.

use super::held_out::Miss;
use crate::model::numeric::{larger, nth_smallest};
use crate::model::prior::N0;
use crate::model::robust::NOISE_DOF;
use libm::lgamma;

/// The noise priors to try, as n0 and σ0² over the pooled variance. The first is the usual one. A large n0 holds the
/// noise level everywhere, and a small one with a small σ0² lets the bands narrow where the data are quiet.
const NOISE_PRIORS: [(f64, f64); 7] =
    [(N0, 1.0), (100.0, 1.0), (16.0, 1.0), (4.0, 0.3), (2.0, 0.3), (2.0, 0.05), (1.0, 0.02)];
/// The log density that an unusual choice must earn, so that small data is not fitted to its luck.
const UNUSUAL: f64 = 3.0;
/// The median square of a t₄ variate.
const MEDIAN_T_SQUARE: f64 = 0.549;
/// The curve was chosen to make these very misses small. That hides about this many points' worth of variance.
const OPTIMISM: f64 = 6.0;

/// The σ² that the misses imply on average, and no less than `least`.
fn pooled_variance(misses: &[Miss], least: f64) -> f64 {
    let total: f64 = misses.iter().map(Miss::standardised_square).sum();
    (total / misses.len() as f64).max(least)
}

/// Scores the misses of any curve under one kernel.
pub struct Scorer {
    /// The part of the score under varying noise that the kernel alone decides.
    ln_peaks: f64,
    least: f64,
    /// The mean weight, if the points' weights differ.
    even_weight: Option<f64>,
}

impl Scorer {
    /// `misses` may be those of any curve under the kernel. σ² is taken to be at least `least`.
    pub fn new(misses: &[Miss], least: f64, has_weights: bool) -> Self {
        let even_weight =
            has_weights.then(|| misses.iter().map(|miss| miss.weight).sum::<f64>() / misses.len() as f64);
        Self { ln_peaks: ln_peaks(misses, N0), least, even_weight }
    }

    /// The summed log density of the misses. Weights such as populations may say little about the noise, and a
    /// narrow kernel's wide bands would then excuse the heavy points. So even weights are tried too.
    pub fn score(&self, misses: &[Miss]) -> f64 {
        let Some(weight) = self.even_weight else { return self.score_as_weighted(misses) };
        let evened: Vec<Miss> = misses.iter().map(|&miss| Miss { weight, ..miss }).collect();
        larger(self.score_as_weighted(&evened) - UNUSUAL, self.score_as_weighted(misses))
    }

    /// The summed log density under even, normal noise, which suits the means of bins. A narrow peak fills only a
    /// few bins, and the other explanations would excuse those as outliers.
    pub fn normal_score(&self, misses: &[Miss]) -> f64 {
        let pooled = pooled_variance(misses, self.least);
        -0.5 * misses.iter().map(|miss| (pooled * miss.variance()).ln()).sum::<f64>()
    }

    /// The summed log density under the better of two explanations: noise that varies along the
    /// curve, or even noise with heavy tails. The first alone would narrow the kernel to shut outliers in.
    fn score_as_weighted(&self, misses: &[Miss]) -> f64 {
        let varying = self.ln_peaks + ln_falls(misses, N0, pooled_variance(misses, self.least));
        let mut squares: Vec<f64> = misses.iter().map(Miss::standardised_square).collect();
        let scale_sq = (nth_smallest(&mut squares, misses.len() / 2) / MEDIAN_T_SQUARE).max(self.least);
        let falls: f64 = misses.iter().map(|miss| ln_fall(miss, NOISE_DOF, NOISE_DOF * scale_sq)).sum();
        let heavy = misses.len() as f64 * ln_peak(NOISE_DOF) + falls - UNUSUAL;
        // Unlike `max`, this keeps the NaN of a fit that has broken down.
        larger(heavy, varying)
    }
}

/// The log density of a miss under a t with ν degrees of freedom is this, plus [`ln_fall`] and a constant.
fn ln_peak(dof: f64) -> f64 {
    lgamma(0.5 * (dof + 1.0)) - lgamma(0.5 * dof)
}

/// `total` is ν times the t's σ².
fn ln_fall(miss: &Miss, dof: f64, total: f64) -> f64 {
    let spread = total * miss.variance();
    -0.5 * (spread.ln() + (dof + 1.0) * (1.0 + miss.error.powi(2) / spread).ln())
}

/// The same two parts, summed over misses that each have their own window's posterior for the noise.
fn ln_peaks(misses: &[Miss], n0: f64) -> f64 {
    misses.iter().map(|miss| ln_peak(n0 + miss.count)).sum()
}

fn ln_falls(misses: &[Miss], n0: f64, sigma0_sq: f64) -> f64 {
    misses.iter().map(|miss| ln_fall(miss, n0 + miss.count, n0 * sigma0_sq + miss.sum_of_squares)).sum()
}

/// The n0 and σ0² under which the misses are most probable. `may_vary` is false where one σ² serves everywhere.
pub fn best_noise_prior(misses: &[Miss], least: f64, may_vary: bool) -> (f64, f64) {
    let pooled = pooled_variance(misses, least);
    let scored =
        NOISE_PRIORS.iter().take(if may_vary { NOISE_PRIORS.len() } else { 1 }).map(|&(n0, share)| {
            let price = if (n0, share) == NOISE_PRIORS[0] { 0.0 } else { UNUSUAL };
            (ln_peaks(misses, n0) + ln_falls(misses, n0, share * pooled) - price, n0, share)
        });
    let (_, n0, share) =
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).expect("not empty");
    (n0, share * pooled * (1.0 + OPTIMISM / misses.len() as f64))
}
