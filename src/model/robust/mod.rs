//! Outlier-tolerant noise: t₄ errors, fitted approximately by iterated reweighting.
//!
//! Each round takes the surprise sᵢ = ωᵢ(rᵢ²/σn² + vᵢ) from the fit at xᵢ and sets λᵢ = min(1, 5/(3 + sᵢ)). The
//! next fits with weights wᵢλᵢ. The exact t₄ weight, 5/(4 + s), treats an outlier alike, but it also reweights
//! ordinary points, which adds 5% or more to the error on clean data.

mod cells;
mod judge;
mod round;

use super::error::Error;
use super::fit::Fit;
use super::index::{PartBuilt, SLICE};
use super::settings::{Noise, Settings};
use super::slices::at_once;
use cells::Cells;
use round::Round;
use std::mem::take;

/// The degrees of freedom of the noise.
pub const NOISE_DOF: f64 = 4.0;
/// Reweighting discounts the points that a biased curve misses, which adds to the bias. A kernel this much
/// narrower makes up for it.
pub const NARROWING: f64 = 0.92;
const MAX_ROUNDS: usize = 200;
/// A smaller λ marks a point more than 4σ from the curve.
const GROSS: f64 = 0.25;
/// The work of halving a cell: for each of its points, and besides.
const HALVING: usize = 8;
const MEASURING: usize = 1000;
/// Indexing more points than this again would hold up a frame.
const MOST_INDEXED_AFRESH: usize = 20_000;

/// A fit, and the iteration that finds its discounts. Under normal noise there is nothing to iterate.
#[derive(Clone, Debug)]
pub struct Reweighted {
    fit: Fit,
    iteration: Iteration,
}

#[derive(Clone, Debug, Default)]
struct Iteration {
    rounds_left: usize,
    round: Round,
    /// The index for the present λ, while it is built.
    index: PartBuilt,
    cells: Option<Cells>,
    /// Whether it began from an earlier fit's λ, which then shows in the last digits.
    is_warm: bool,
    /// A copy that is iterating from λ = 1.
    afresh: Option<Box<Reweighted>>,
}

impl Iteration {
    fn of(fit: &Fit, was_discounted: bool) -> Self {
        match fit.discounts() {
            Some(_) => Self { rounds_left: MAX_ROUNDS, is_warm: was_discounted, ..Self::default() },
            None => Self::default(),
        }
    }
}

impl Reweighted {
    pub fn new(fit: Fit) -> Self {
        Self { iteration: Iteration::of(&fit, false), fit }
    }

    pub fn fit(&self) -> &Fit {
        &self.fit
    }

    pub fn into_fit(self) -> Fit {
        self.fit
    }

    /// Changes the fit, and starts the iteration again from the present λ.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Fit) -> Result<T, Error>) -> Result<T, Error> {
        at_once(self.change_in_slices(async |fit| change(fit)))
    }

    pub async fn change_in_slices<T>(
        &mut self,
        change: impl AsyncFnOnce(&mut Fit) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let was_discounted = self.fit.discounts().is_some();
        let result = change(&mut self.fit).await?;
        self.iteration = Iteration::of(&self.fit, was_discounted);
        Ok(result)
    }

    /// As [`change`](Self::change), for one that only sets, inserts or removes point `i`. What is known of the
    /// other points is kept.
    pub fn edit<T>(&mut self, i: usize, edit: impl FnOnce(&mut Fit) -> Result<T, Error>) -> Result<T, Error> {
        let count = self.fit.data.len();
        let result = edit(&mut self.fit)?;
        self.follow_edit(i, self.fit.data.len() as i32 - count as i32);
        Ok(result)
    }

    fn follow_edit(&mut self, i: usize, added: i32) {
        let mut cells = self.iteration.cells.take().filter(|cells| cells.can_follow(&self.fit));
        if let Some(cell) = cells.as_mut().and_then(|cells| cells.follow(&self.fit, i, added))
            && let Some(judge) = &mut cell.judge
        {
            // Judged at once, a new outlier never pulls the fits around it, and their cells can stay as they are.
            let discount = judge.discount(self.fit.points(), i);
            self.fit.set_discount(i, discount);
        }
        self.iteration = Iteration { cells, ..Iteration::of(&self.fit, true) };
    }

    /// A copy that takes the indexes with it, and begins the present round again.
    pub fn hand_over(&mut self) -> Self {
        let (indexes, Iteration { rounds_left, is_warm, .. }) =
            (take(&mut self.fit.indexes), &self.iteration);
        let mut fit = self.fit.clone();
        fit.indexes = indexes;
        Self {
            fit,
            iteration: Iteration { rounds_left: *rounds_left, is_warm: *is_warm, ..Iteration::default() },
        }
    }

    pub fn is_settled(&self) -> bool {
        self.iteration.rounds_left == 0
    }

    pub fn is_reproducible(&self) -> bool {
        let is_index_stale = self.fit.indexes.is_edited && self.fit.data.len() <= MOST_INDEXED_AFRESH;
        self.is_settled() && !self.iteration.is_warm && !is_index_stale
    }

    pub fn settle(&mut self) {
        while !self.is_settled() {
            self.advance();
        }
    }

    /// Does one slice of the iteration, from the present λ. Says whether the fit has changed.
    pub fn advance(&mut self) -> bool {
        let (Self { fit, iteration }, mut work, mut has_changed) = (self, 0, false);
        while work < SLICE && iteration.rounds_left > 0 {
            let Iteration { rounds_left, round, index, cells, .. } = iteration;
            let cells = cells.get_or_insert_with(|| Cells::new(fit));
            if cells.is_divided() && round.has_judged(&cells.finished) {
                let Some(step) = round.adopt(fit, &mut cells.finished) else {
                    *rounds_left = if take(round).has_moved { *rounds_left - 1 } else { 0 };
                    continue;
                };
                (work, has_changed, *index) = (work + step, true, PartBuilt::default());
            } else if let Some(step) = fit.prepare_index(index) {
                work += step;
            } else if let Some(points) = cells.divide(fit) {
                work += MEASURING + HALVING * points * fit.points().inputs();
            } else {
                work += round.judge(fit, &cells.finished, SLICE - work);
            }
        }
        has_changed
    }

    /// Does one slice of an iteration from λ = 1, on a copy, and takes its place once that has settled.
    /// Says whether it has just done so.
    pub fn advance_afresh(&mut self) -> bool {
        if self.is_reproducible() {
            return false;
        }
        let Some(mut copy) = self.iteration.afresh.take() else {
            // Copying large data is a slice in itself.
            let copy = Fit::new(self.fit.points().clone(), self.fit.settings().clone());
            self.iteration.afresh = Some(Box::new(Self::new(copy.expect("the settings have been checked"))));
            return false;
        };
        copy.advance();
        if copy.is_settled() && copy.fit.prepare_index(&mut copy.iteration.index).is_none() {
            *self = *copy;
        } else {
            self.iteration.afresh = Some(copy);
        }
        self.is_reproducible()
    }

    /// Once λ has settled, a fit with normal noise in which the gross outliers have no weight.
    pub fn inliers(&self) -> Option<Fit> {
        let (points, discounts) = (self.fit.points(), self.fit.discounts().filter(|_| self.is_settled())?);
        let weights = (0..points.len()).map(|i| if discounts[i] < GROSS { 0.0 } else { points.weight(i) });
        let settings = Settings { noise: Noise::Normal, ..self.fit.settings().clone() };
        Fit::new(points.clone().weighted(weights.collect()).ok()?, settings).ok()
    }
}
