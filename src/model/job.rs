//! Prediction in slices, so that a page never blocks.

use super::error::Improper;
use super::fitted::Model;
use super::kernel::Kernel;
use super::predict::{Bands, Prediction};
use super::solution::Estimate;
use super::solver::Solver;
use super::sums::Triangles;
use super::window::Window;

/// The work in one slice, in units of about 2 ns.
pub(super) const SLICE: usize = 1_000_000;

impl Model {
    /// The work that one point adds to a query.
    pub(super) fn work_per_point(&self) -> usize {
        let size = self.settings().coefficients();
        10 + 4 * size + size * size / 4
    }

    /// The work of a query apart from any points that it reads one by one, counted in points.
    fn overhead(&self) -> usize {
        if self.settings().kernel == Kernel::None { 2 } else { 40 }
    }

    /// The usual work of one query.
    pub(super) fn work_per_query(&self) -> usize {
        let is_quick = self.settings().kernel == Kernel::None || self.quick_solver().is_some();
        self.work_per_point().saturating_mul(self.overhead() + if is_quick { 0 } else { self.points.len() })
    }
}

/// [`Model::predict`] in slices of about 2 ms. Start a new job when the model changes.
#[derive(Clone, Debug)]
pub struct PredictionJob {
    queries: Vec<f64>,
    /// How many numbers of `queries` are dealt with.
    consumed: usize,
    bands: Bands,
    /// A query that is going through every point.
    partial: Option<(Window, Solver)>,
    /// A global fit that is being factored for the first time.
    triangles: Triangles,
}

impl PredictionJob {
    /// `queries` are finite rows, and `level` is between 0 and 1.
    pub fn new(queries: Vec<f64>, level: f64) -> Self {
        Self {
            queries,
            consumed: 0,
            bands: Bands::new(level),
            partial: None,
            triangles: Triangles::default(),
        }
    }

    pub fn advance(&mut self, model: &Model) {
        let mut budget = (SLICE / model.work_per_point()).max(1);
        while budget > 0 && model.uses_triangles() && model.sums.triangles.get().is_none() {
            match self.triangles.grow(model) {
                0 => _ = model.sums.triangles.set(std::mem::take(&mut self.triangles)),
                points => budget = budget.saturating_sub(points),
            }
        }
        let mut solver = model.quick_solver();
        while budget > 0 && !self.is_done() {
            let Some(query) = self.queries.get(self.consumed..self.consumed + model.points.inputs()) else {
                self.consumed = self.queries.len();
                return;
            };
            budget = budget.saturating_sub(model.overhead());
            let mut estimate = (model.settings().kernel == Kernel::None).then(|| model.estimate(query));
            if let (Some(solver), None) = (&mut solver, &self.partial) {
                estimate = model.estimate_from_sums(solver, query[0]);
                budget = budget.saturating_sub(std::mem::take(&mut solver.work));
            }
            let directly = || Self::work_on(&mut self.partial, model, query, &mut budget).transpose();
            if let Some(estimate) = estimate.or_else(directly) {
                self.consumed += query.len();
                self.bands.push(estimate);
            }
        }
    }

    /// Spends up to `budget` points on a query, and gives its estimate once it has one.
    fn work_on(
        partial: &mut Option<(Window, Solver)>,
        model: &Model,
        query: &[f64],
        budget: &mut usize,
    ) -> Result<Option<Estimate>, Improper> {
        let (window, mut solver) = match partial.take() {
            Some(partial) => partial,
            None => (model.window(&model.settings().kernel, query)?, model.solver()),
        };
        let (start, count) = (solver.points(), model.points.len());
        let end = count.min(start + (*budget).max(1));
        model.feed(&mut solver, &window, start..end);
        *budget = budget.saturating_sub(end.saturating_sub(start));
        if end < count {
            *partial = Some((window, solver));
            return Ok(None);
        }
        Ok(Some(model.conclude(solver, window)?.at(query)))
    }

    /// How many queries are solved. They are taken in order.
    pub fn solved(&self) -> usize {
        self.bands.prediction.mean.len()
    }

    pub fn is_done(&self) -> bool {
        self.consumed == self.queries.len()
    }

    /// The queries solved so far.
    pub fn prediction(&self) -> &Prediction {
        &self.bands.prediction
    }
}
