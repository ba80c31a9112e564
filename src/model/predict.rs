//! The curve and its bands at many queries, all at once or in slices.

use super::error::{Allowed, Error, Improper};
use super::fitted::Model;
use super::kernel::Kernel;
use super::points::check_rows;
use super::posterior::Posterior;
use super::solution::Estimate;
use super::solver::Solver;
use super::student_t::half_width;
use super::window::Window;

/// The work in one slice of a job, in products of two numbers.
pub(super) const SLICE: usize = 1_000_000;

/// One value for each query. Where the posterior is improper, all are NaN.
#[derive(Clone, Debug, Default)]
pub struct Prediction {
    pub mean: Vec<f64>,
    pub credible_lower: Vec<f64>,
    pub credible_upper: Vec<f64>,
    pub predictive_lower: Vec<f64>,
    pub predictive_upper: Vec<f64>,
    /// σn².
    pub sigma_sq: Vec<f64>,
    /// ν.
    pub dof: Vec<f64>,
    /// The cause of the first NaN.
    pub improper: Option<Improper>,
}

/// Fills a [`Prediction`] one query at a time.
#[derive(Clone, Debug)]
pub(super) struct Bands {
    level: f64,
    /// The last ν and its quantile: a global fit has only one.
    quantile: (f64, f64),
    pub prediction: Prediction,
}

impl Bands {
    pub fn new(level: f64) -> Self {
        Self { level, quantile: (f64::NAN, f64::NAN), prediction: Prediction::default() }
    }

    pub fn push(&mut self, estimate: Result<Estimate, Improper>) {
        let bands = &mut self.prediction;
        let estimate = estimate.and_then(|estimate| {
            // Too little weight against a flat prior overflows rather than dividing by zero.
            (estimate.mean + estimate.curve().scale).is_finite().then_some(estimate).ok_or(Improper::Singular)
        });
        bands.improper = bands.improper.or(estimate.err());
        let gap = Estimate { mean: f64::NAN, leverage: f64::NAN, sigma_sq: f64::NAN, dof: f64::NAN };
        let estimate = estimate.unwrap_or(gap);
        if estimate.dof != self.quantile.0 {
            self.quantile = (estimate.dof, half_width(estimate.dof, self.level));
        }
        let reach = |scale: f64| if scale == 0.0 { 0.0 } else { self.quantile.1 * scale };
        let (credible, predictive) = (reach(estimate.curve().scale), reach(estimate.new_point(1.0).scale));
        bands.mean.push(estimate.mean);
        bands.credible_lower.push(estimate.mean - credible);
        bands.credible_upper.push(estimate.mean + credible);
        bands.predictive_lower.push(estimate.mean - predictive);
        bands.predictive_upper.push(estimate.mean + predictive);
        bands.sigma_sq.push(estimate.sigma_sq);
        bands.dof.push(estimate.dof);
    }
}

impl Model {
    /// The mean and the central `level` bands at each row of `xs`.
    pub fn predict(&self, xs: &[f64], level: f64) -> Result<Prediction, Error> {
        Allowed::Probability.check("level", level)?;
        check_rows("xs", xs, self.points.inputs())?;
        let mut bands = Bands::new(level);
        xs.chunks_exact(self.points.inputs()).for_each(|query| bands.push(self.estimate(query)));
        Ok(bands.prediction)
    }

    /// The posterior at `query`, which holds one finite value for each input. It is ignored without a kernel.
    pub fn posterior(&self, query: &[f64]) -> Result<Posterior, Improper> {
        match &self.settings().kernel {
            Kernel::None => self.global_posterior().cloned(),
            kernel => self.solve(self.window(kernel, query)?),
        }
    }

    /// The posterior at `query`, evaluated there.
    pub fn estimate(&self, query: &[f64]) -> Result<Estimate, Improper> {
        match self.settings().kernel {
            Kernel::None => Ok(self.global_posterior()?.at(query)),
            _ => Ok(self.posterior(query)?.at(query)),
        }
    }

    /// Solves a window by the quickest route that is accurate.
    pub(super) fn solve(&self, window: Window) -> Result<Posterior, Improper> {
        self.solve_directly(window)
    }

    /// The work that one point adds to a query.
    pub(super) fn work_per_point(&self) -> usize {
        20 + 2 * self.settings().coefficients().pow(2)
    }

    fn global_posterior(&self) -> Result<&Posterior, Improper> {
        let posterior = self.global.get_or_init(|| self.solve(Window::new(&self.setup, None)));
        posterior.as_ref().map_err(|&cause| cause)
    }
}

/// [`Model::predict`] in slices of about 2 ms. Start a new job when the model changes.
#[derive(Clone, Debug)]
pub struct PredictionJob {
    queries: Vec<f64>,
    /// How many numbers of `queries` are dealt with.
    consumed: usize,
    bands: Bands,
    /// A query that is under way, and the next point for it.
    partial: Option<(Window, Solver, usize)>,
}

impl PredictionJob {
    /// `queries` are finite rows, and `level` is between 0 and 1.
    pub fn new(queries: Vec<f64>, level: f64) -> Self {
        Self { queries, consumed: 0, bands: Bands::new(level), partial: None }
    }

    pub fn advance(&mut self, model: &Model) {
        let mut budget = (SLICE / model.work_per_point()).max(1);
        while budget > 0 && !self.is_done() {
            let Some(query) = self.queries.get(self.consumed..self.consumed + model.points.inputs()) else {
                self.consumed = self.queries.len();
                return;
            };
            if let Some(estimate) = Self::work_on(&mut self.partial, model, query, &mut budget).transpose() {
                self.consumed += query.len();
                self.bands.push(estimate);
            }
        }
    }

    /// Spends up to `budget` points on a query, and gives its estimate once it has one.
    fn work_on(
        partial: &mut Option<(Window, Solver, usize)>,
        model: &Model,
        query: &[f64],
        budget: &mut usize,
    ) -> Result<Option<Estimate>, Improper> {
        let (kernel, count) = (&model.settings().kernel, model.points.len());
        *budget = budget.saturating_sub(10);
        if model.global.get().is_some() {
            return model.estimate(query).map(Some);
        }
        let (window, mut solver, start) = match partial.take() {
            Some(partial) => partial,
            None => (model.window(kernel, query)?, model.solver(), 0),
        };
        let end = count.min(start + (*budget).max(1));
        model.feed(&mut solver, &window, start..end);
        *budget = budget.saturating_sub(end.saturating_sub(start));
        if end < count {
            *partial = Some((window, solver, end));
            return Ok(None);
        }
        let posterior = model.conclude(solver, window);
        if *kernel == Kernel::None {
            model.global.get_or_init(|| posterior.clone());
        }
        Ok(Some(posterior?.at(query)))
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
