//! The curve and its bands at many queries.

use super::error::{Allowed, Error, Improper};
use super::fitted::Model;
use super::kernel::Kernel;
use super::points::check_rows;
use super::posterior::Posterior;
use super::solution::Estimate;
use super::sums::{LocalSolver, Quantiles};
use super::window::Window;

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
    /// The last ν and its quantile: a global fit has only one.
    quantile: (f64, f64),
    quantiles: Quantiles,
    pub prediction: Prediction,
}

impl Bands {
    pub fn new(level: f64) -> Self {
        Self {
            quantile: (f64::NAN, f64::NAN),
            quantiles: Quantiles::new(level),
            prediction: Prediction::default(),
        }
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
            self.quantile = (estimate.dof, self.quantiles.half_width(estimate.dof));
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
        let mut solver = self.quick_solver();
        for query in xs.chunks_exact(self.points.inputs()) {
            bands.push(self.estimate_with(solver.as_mut(), query));
        }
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
        self.estimate_with(self.quick_solver().as_mut(), query)
    }

    /// The same regression by QR over every point, in time proportional to their number.
    /// [`posterior`](Self::posterior) agrees with it to 1e-6 of a band's half-width, or 1e-7 of y's deviation,
    /// wherever double precision itself has that many digits to give.
    pub fn direct_posterior(&self, query: &[f64]) -> Result<Posterior, Improper> {
        self.solve_directly(self.window(&self.settings().kernel, query)?)
    }

    /// Solves a window by the quickest route that is accurate.
    pub(super) fn solve(&self, window: Window) -> Result<Posterior, Improper> {
        match self.solve_from_sums(&self.setup, &window) {
            Some(solution) => Ok(self.posterior_from(solution?, window)),
            None => self.solve_directly(window),
        }
    }

    /// The solver for a local fit that need not visit every point, if this is one.
    pub(super) fn quick_solver(&self) -> Option<LocalSolver<'_>> {
        if self.settings().kernel == Kernel::None { None } else { self.local_solver(&self.setup) }
    }

    fn estimate_with(&self, solver: Option<&mut LocalSolver>, query: &[f64]) -> Result<Estimate, Improper> {
        match solver.and_then(|solver| self.estimate_from_sums(solver, query[0])) {
            Some(estimate) => estimate,
            None if self.settings().kernel == Kernel::None => Ok(self.global_posterior()?.at(query)),
            None => Ok(self.direct_posterior(query)?.at(query)),
        }
    }

    fn global_posterior(&self) -> Result<&Posterior, Improper> {
        let posterior = self.global.get_or_init(|| self.solve(Window::new(&self.setup, None)));
        posterior.as_ref().map_err(|&cause| cause)
    }
}
