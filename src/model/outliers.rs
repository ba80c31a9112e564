//! Outlier-tolerant noise: t₄ errors, fitted approximately by iterated reweighting.
//!
//! Each round takes the surprise sᵢ = ωᵢ(rᵢ²/σn² + vᵢ) from the fit at xᵢ and sets λᵢ = min(1, 5/(3 + sᵢ)). The
//! next fits with weights wᵢλᵢ. The exact t₄ weight, 5/(4 + s), treats an outlier alike, but it also reweights
//! ordinary points, which adds 5% or more to the error on clean data.

use super::error::Error;
use super::fitted::Model;
use super::job::SLICE;
use super::settings::{Noise, Settings};
use super::sums::Sums;

/// The degrees of freedom of the noise.
pub(super) const NOISE_DOF: f64 = 4.0;
/// The iteration has settled when no λ moves by this much.
const TOLERANCE: f64 = 1e-3;
const MAX_ROUNDS: usize = 200;
/// A smaller λ marks a point more than 4σ from the curve.
const GROSS: f64 = 0.25;

#[derive(Clone, Debug, Default)]
pub(super) struct Discounts {
    /// λ for each point, under outlier-tolerant noise.
    current: Option<Vec<f64>>,
    /// The λ of the round under way. A round reads only the last one's, so the points' order is moot.
    next: Vec<f64>,
    rounds_left: usize,
    deferred: bool,
}

impl Discounts {
    /// Starts iterating again from the present λ, for `count` points, or stops discounting.
    pub fn restart(&mut self, count: Option<usize>) {
        self.current = count.map(|count| self.current.take().unwrap_or_else(|| vec![1.0; count]));
        self.next.clear();
        self.rounds_left = if count.is_some() { MAX_ROUNDS } else { 0 };
    }

    pub fn insert(&mut self, i: usize) {
        if let Some(current) = &mut self.current {
            current.insert(i, 1.0);
        }
    }

    pub fn remove(&mut self, i: usize) {
        if let Some(current) = &mut self.current {
            current.remove(i);
        }
    }

    fn finish_round(&mut self) {
        let Some(current) = &mut self.current else { return };
        let moved = current.iter().zip(&self.next).any(|(old, new)| (old - new).abs() >= TOLERANCE);
        self.rounds_left = if moved { self.rounds_left - 1 } else { 0 };
        std::mem::swap(current, &mut self.next);
        self.next.clear();
    }
}

impl Model {
    /// λ for each point under outlier-tolerant noise: 1 near the curve, and near 0 far from it.
    pub fn discounts(&self) -> Option<&[f64]> {
        self.discounts.current.as_deref()
    }

    /// From now on a change does not iterate λ to convergence: call [`reweight`](Self::reweight) for that.
    pub fn defer_reweighting(&mut self) {
        self.discounts.deferred = true;
    }

    /// Whether λ has converged. It always has under normal noise.
    pub fn is_settled(&self) -> bool {
        self.discounts.rounds_left == 0
    }

    /// Does one slice of the iteration.
    pub fn reweight(&mut self) {
        let count = self.points.len();
        for _ in 0..(SLICE / self.work_per_query()).max(1) {
            if self.is_settled() {
                return;
            }
            let i = self.discounts.next.len();
            if i < count {
                let discount = self.discount(i);
                self.discounts.next.push(discount);
            } else {
                self.discounts.finish_round();
                self.global.take();
                self.sums = Sums::default();
            }
        }
    }

    /// ωλ: a point's weight before the kernel's.
    #[inline]
    pub(super) fn precision(&self, i: usize) -> f64 {
        self.points.weight(i) * self.discounts().map_or(1.0, |discounts| discounts[i])
    }

    pub(super) fn settle_unless_deferred(&mut self) {
        while !self.discounts.deferred && !self.is_settled() {
            self.reweight();
        }
    }

    /// Settles a new model. An automatic width is chosen again once the outliers are known.
    pub(super) fn stop_deferring(&mut self, automatic_width: bool) {
        self.discounts.deferred = false;
        self.settle_unless_deferred();
        if automatic_width && self.discounts().is_some() {
            self.adopt_automatic_width();
        }
    }

    /// Adopts settings with an automatic width, without first iterating under the width that holds its place.
    pub(super) fn choose_width_after(&mut self, settings: Settings) -> Result<(), Error> {
        let was_deferred = std::mem::replace(&mut self.discounts.deferred, true);
        let outcome = self.set_settings(settings).map(|()| self.adopt_automatic_width());
        if !was_deferred {
            self.stop_deferring(outcome.is_ok());
        }
        outcome
    }

    /// Once λ has settled, a model with normal noise in which the gross outliers have no weight.
    pub(super) fn inliers(&self) -> Option<Self> {
        let discounts = self.discounts().filter(|_| self.is_settled())?;
        let weight =
            |(i, &discount): (usize, &f64)| if discount < GROSS { 0.0 } else { self.points.weight(i) };
        let points = self.points.clone().weighted(discounts.iter().enumerate().map(weight).collect()).ok()?;
        Self::with_settings(points, Settings { noise: Noise::Normal, ..self.settings().clone() }).ok()
    }

    /// A point's next λ. Where the fit cannot judge a point, it is taken at face value.
    fn discount(&self, i: usize) -> f64 {
        let Ok(fit) = self.estimate(self.points.x(i)) else { return 1.0 };
        let surprise =
            self.points.weight(i) * ((self.points.y(i) - fit.mean).powi(2) / fit.sigma_sq + fit.leverage);
        if surprise.is_finite() { (5.0 / (3.0 + surprise)).min(1.0) } else { 1.0 }
    }
}
