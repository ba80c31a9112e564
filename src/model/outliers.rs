//! Outlier-tolerant noise: t₄ errors, fitted approximately by iterated reweighting.
//!
//! Each round takes the surprise sᵢ = ωᵢ(rᵢ²/σn² + vᵢ) from the fit at xᵢ and sets λᵢ = min(1, 5/(3 + sᵢ)). The
//! next fits with weights wᵢλᵢ. The exact t₄ weight, 5/(4 + s), treats an outlier alike, but it also reweights
//! ordinary points, which adds 5% or more to the error on clean data.

use super::cells::Cells;
use super::error::Error;
use super::fitted::Model;
use super::job::SLICE;
use super::kernel::Kernel;
use super::settings::{Noise, Settings};
use super::sums::{Sums, Unfinished};

/// The degrees of freedom of the noise.
pub(super) const NOISE_DOF: f64 = 4.0;
/// The iteration has settled when no λ moves by this much.
const TOLERANCE: f64 = 1e-3;
const MAX_ROUNDS: usize = 200;
/// A smaller λ marks a point more than 4σ from the curve.
const GROSS: f64 = 0.25;
/// The work of judging a point by a fit that is at hand, and the least work of making a local one.
const JUDGING: usize = 400;
const SOLVING: usize = 8000;
/// Summing more points than this again would hold up a frame.
const MOST_SUMMED_AFRESH: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Discounts {
    /// λ for each point, under outlier-tolerant noise.
    current: Option<Vec<f64>>,
    /// The λ of the round under way. A round reads only the last one's, so the points' order is moot.
    next: Vec<f64>,
    /// The fits that the round under way shares among its points.
    cells: Option<Cells>,
    /// Each round has new weights, and so needs new sums.
    sums: Unfinished,
    rounds_left: usize,
    deferred: bool,
    /// Whether the iteration began from an earlier model's λ, which then shows in its last digits.
    is_warm: bool,
    /// A copy of the model that is iterating from λ = 1.
    afresh: Option<Box<Model>>,
}

impl Discounts {
    /// Starts iterating again from the present λ, for `count` points, or stops discounting.
    pub fn restart(&mut self, count: Option<usize>) {
        self.is_warm = count.is_some() && self.current.is_some();
        self.afresh = None;
        self.current = count.map(|count| self.current.take().unwrap_or_else(|| vec![1.0; count]));
        self.next.clear();
        self.sums = Unfinished::default();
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
        self.cells = None;
        self.sums = Unfinished::default();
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

    /// Whether the fit depends on the points and settings alone, and not on past edits: λ has converged from 1,
    /// and the sums are fresh. Beyond 20,000 points, edited sums pass for fresh ones; they differ only by rounding.
    pub fn is_reproducible(&self) -> bool {
        let has_stale_sums = self.sums.is_edited && self.points.len() <= MOST_SUMMED_AFRESH;
        self.is_settled() && !self.discounts.is_warm && !has_stale_sums
    }

    /// Does one slice of the iteration, from the present λ. Says whether the fit has changed.
    pub fn reweight(&mut self) -> bool {
        let (mut work, mut has_changed) = (0, false);
        while work < 2 * SLICE && !self.is_settled() {
            let i = self.discounts.next.len();
            if i == 0 {
                if let Some(step) = self.prepare_round() {
                    work += step;
                    continue;
                }
                self.discounts.cells = Cells::of(self);
            }
            if i < self.points.len() {
                work += self.judge(i);
            } else {
                self.discounts.finish_round();
                self.global.take();
                self.sums = Sums::default();
                has_changed = true;
            }
        }
        has_changed
    }

    /// Does one slice of an iteration from λ = 1, on a copy. The fit stays as it is until that has converged, and
    /// then becomes [reproducible](Self::is_reproducible). Says whether it has just done so.
    pub fn reweight_afresh(&mut self) -> bool {
        if self.is_reproducible() {
            return false;
        }
        let mut copy = self.discounts.afresh.take().unwrap_or_else(|| {
            let copy = Self::deferred(self.points.clone(), self.settings().clone());
            Box::new(copy.expect("the settings have been checked"))
        });
        copy.reweight();
        if copy.is_settled() && copy.prepare_round().is_none() {
            copy.discounts.deferred = self.discounts.deferred;
            *self = *copy;
        } else {
            self.discounts.afresh = Some(copy);
        }
        self.is_reproducible()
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

    /// Takes a step towards the sums for the present λ, and returns its work, or `None` if they are ready.
    fn prepare_round(&mut self) -> Option<usize> {
        let mut unfinished = std::mem::take(&mut self.discounts.sums);
        let work = self.prepare_sums(&mut unfinished);
        self.discounts.sums = unfinished;
        work
    }

    /// Finds a point's next λ, and returns the work that it took. A point that no fit can judge keeps its weight.
    fn judge(&mut self, i: usize) -> usize {
        let (x, mut cells) = (self.points.x(i), self.discounts.cells.take());
        let solved_before = cells.as_ref().map(Cells::solved);
        let shared = cells.as_mut().and_then(|cells| cells.estimate(self, x));
        let was_at_hand = shared.is_some() && cells.as_ref().map(Cells::solved) == solved_before;
        let surprise = shared.or_else(|| self.estimate(x).ok()).map_or(f64::NAN, |fit| {
            self.points.weight(i) * ((self.points.y(i) - fit.mean).powi(2) / fit.sigma_sq + fit.leverage)
        });
        self.discounts.next.push(if surprise.is_finite() { (5.0 / (3.0 + surprise)).min(1.0) } else { 1.0 });
        self.discounts.cells = cells;
        if was_at_hand || self.settings().kernel == Kernel::None {
            JUDGING
        } else {
            self.work_per_query().max(SOLVING)
        }
    }
}
