//! Scoring held-out misses under a noise prior, and choosing that prior.

use super::held_out::Miss;
use crate::model::prior::N0;
use libm::lgamma;

/// The noise priors to try, as n0 and σ0² over the pooled variance. The first is the usual one. A large n0 holds the
/// noise level everywhere, and a small one with a small σ0² lets the bands narrow where the data are quiet.
const NOISE_PRIORS: [(f64, f64); 7] =
    [(N0, 1.0), (100.0, 1.0), (16.0, 1.0), (4.0, 0.3), (2.0, 0.3), (2.0, 0.05), (1.0, 0.02)];
/// The log density that an unusual choice must earn, so that small data is not fitted to its luck.
pub const UNUSUAL: f64 = 3.0;
/// The curve was chosen to make these very misses small. That hides about this many points' worth of variance.
const OPTIMISM: f64 = 4.0;

/// The σ² that the misses imply on average, and no less than `least`.
pub fn pooled_variance(misses: &[Miss], least: f64) -> f64 {
    let total: f64 = misses.iter().map(|miss| miss.error.powi(2) / miss.variance()).sum();
    (total / misses.len() as f64).max(least)
}

/// The summed log density of the misses is this part, which depends on the kernel and n0 alone...
pub fn ln_normaliser(misses: &[Miss], n0: f64) -> f64 {
    misses.iter().map(|miss| lgamma(0.5 * (n0 + miss.count + 1.0)) - lgamma(0.5 * (n0 + miss.count))).sum()
}

/// ...plus this part, and a constant.
pub fn ln_fit(misses: &[Miss], n0: f64, sigma0_sq: f64) -> f64 {
    let term = |miss: &Miss| {
        let spread = (n0 * sigma0_sq + miss.sum_of_squares) * miss.variance();
        spread.ln() + (n0 + miss.count + 1.0) * (miss.error.powi(2) / spread).ln_1p()
    };
    -0.5 * misses.iter().map(term).sum::<f64>()
}

/// The n0 and σ0² under which the misses are most probable. `may_vary` is false where one σ² serves everywhere.
pub fn best_noise_prior(misses: &[Miss], least: f64, may_vary: bool) -> (f64, f64) {
    let pooled = pooled_variance(misses, least);
    let scored =
        NOISE_PRIORS.iter().take(if may_vary { NOISE_PRIORS.len() } else { 1 }).map(|&(n0, share)| {
            let price = if (n0, share) == NOISE_PRIORS[0] { 0.0 } else { UNUSUAL };
            (ln_normaliser(misses, n0) + ln_fit(misses, n0, share * pooled) - price, n0, share)
        });
    let (_, n0, share) =
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).expect("not empty");
    (n0, share * pooled * (1.0 + OPTIMISM / misses.len() as f64))
}
