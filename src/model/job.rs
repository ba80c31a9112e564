//! Prediction in slices, so that a page never blocks.

use super::basis::Basis;
use super::error::Improper;
use super::fitted::Model;
use super::kernel::Kernel;
use super::posterior::Posterior;
use super::predict::{Bands, Prediction};
use super::solver::Solver;
use super::sums::Triangles;
use super::window::Window;

/// The work in one slice, in units of about 2 ns.
pub(super) const SLICE: usize = 1_000_000;

/// The work of a local query apart from any points that it reads one by one, counted in points.
const LOCAL_OVERHEAD: usize = 40;
/// A whole posterior costs about this many times a query's usual overhead.
const POSTERIOR_OVERHEADS: usize = 5;

/// What a [`PredictionJob`] is after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Bands,
    /// The whole posterior at each query too.
    Posteriors,
    /// As `Posteriors`, with no prior and a σ² of 1: the mean is that of weighted least squares.
    LeastSquares,
}

impl Model {
    /// The work that one point adds to a query.
    pub(super) fn work_per_point(&self) -> usize {
        let size = self.settings().coefficients();
        10 + 4 * size + size * size / 4
    }

    /// The work of a query apart from any points that it reads one by one, counted in points.
    fn overhead(&self) -> usize {
        if self.settings().kernel == Kernel::None { 2 } else { LOCAL_OVERHEAD }
    }

    /// About how many queries fit in a slice under a kernel, whether or not the model has one now.
    pub fn local_queries_per_slice(&self) -> usize {
        let read = if self.local_solver(&self.setup).is_some() { 0 } else { self.points.len() };
        (SLICE / self.work_per_point() / (POSTERIOR_OVERHEADS * LOCAL_OVERHEAD + read)).max(1)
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
    goal: Goal,
    bands: Bands,
    posteriors: Vec<Result<Posterior, Improper>>,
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
            goal: Goal::Bands,
            bands: Bands::new(level),
            posteriors: Vec::new(),
            partial: None,
            triangles: Triangles::default(),
        }
    }

    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    pub fn advance(&mut self, model: &Model) {
        let mut budget = (SLICE / model.work_per_point()).max(1);
        while budget > 0
            && let Some(points) = model.prepare_triangles(&mut self.triangles)
        {
            budget = budget.saturating_sub(points);
        }
        let (queries, wants_bands) = (std::mem::take(&mut self.queries), self.goal == Goal::Bands);
        let mut solver = model.quick_solver().filter(|_| wants_bands);
        while budget > 0 && self.consumed < queries.len() {
            let Some(query) = queries.get(self.consumed..self.consumed + model.points.inputs()) else {
                self.consumed = queries.len();
                break;
            };
            budget = budget.saturating_sub(model.overhead());
            let mut estimate =
                (wants_bands && model.settings().kernel == Kernel::None).then(|| model.estimate(query));
            if let (Some(solver), None) = (&mut solver, &self.partial) {
                estimate = model.estimate_from_sums(solver, query[0]);
                budget = budget.saturating_sub(std::mem::take(&mut solver.work));
            }
            let directly = || {
                let posterior = self.work_on(model, query, &mut budget).transpose()?;
                let estimate =
                    posterior.as_ref().map(|posterior| posterior.at(query)).map_err(|&cause| cause);
                self.posteriors.extend((!wants_bands).then_some(posterior));
                Some(estimate)
            };
            if let Some(estimate) = estimate.or_else(directly) {
                self.consumed += query.len();
                self.bands.push(estimate);
            }
        }
        self.queries = queries;
    }

    /// Spends up to `budget` points on a query, and gives its posterior once it has one.
    fn work_on(
        &mut self,
        model: &Model,
        query: &[f64],
        budget: &mut usize,
    ) -> Result<Option<Posterior>, Improper> {
        if let (Kernel::None, Some(global)) = (&model.settings().kernel, self.posteriors.last()) {
            return global.clone().map(Some);
        }
        let priorless = (self.goal == Goal::LeastSquares).then(|| model.with_ridge_for_prior(0.0, 1.0));
        let setup = priorless.as_ref().unwrap_or(&model.setup);
        let (window, mut solver) = match self.partial.take() {
            Some(partial) => partial,
            None => {
                let window = model.window(&model.settings().kernel, query)?;
                // For bands, the sums have been tried already.
                if self.goal != Goal::Bands {
                    *budget = budget.saturating_sub(POSTERIOR_OVERHEADS * model.overhead());
                    if let Some(solution) = model.solve_from_sums(setup, &window) {
                        return Ok(Some(model.posterior_from(solution?, window)));
                    }
                }
                (window, Solver::new(&setup.prior, setup.basis.has_intercept()))
            }
        };
        let (start, count) = (solver.points(), model.points.len());
        let end = count.min(start + (*budget).max(1));
        model.feed(&mut solver, &window, start..end);
        *budget = budget.saturating_sub(end.saturating_sub(start));
        if end < count {
            self.partial = Some((window, solver));
            return Ok(None);
        }
        Ok(Some(model.posterior_from(solver.finish(&setup.prior, setup.settings.count)?, window)))
    }

    /// The posterior at each query solved so far, unless the goal is [`Goal::Bands`].
    pub fn posteriors(&self) -> &[Result<Posterior, Improper>] {
        &self.posteriors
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
