//! The regression at one query: which points count, and the frame in which the basis sees them.

use super::basis::Basis;
use super::error::Improper;
use super::fitted::{Model, Setup};
use super::framed_basis::FramedBasis;
use super::kernel::{Kernel, Neighbourhood, Reach, Shape, span_radius};
use super::metric::{Metric, Ruler};
use super::points::Points;
use super::posterior::Posterior;
use super::solution::Solution;
use super::solver::{Observation, Solver};
use std::ops::Range;
use std::sync::Arc;

/// Where a kernel reaches from one query.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    pub(super) query: Vec<f64>,
    pub(super) shape: Shape,
    pub(super) ruler: Ruler,
    /// h in the ruler's units. With one input those are x's own.
    pub(super) radius: f64,
}

impl Footprint {
    pub(super) fn neighbourhood(&self) -> Neighbourhood<'_, [f64]> {
        Neighbourhood { query: &self.query, metric: &self.ruler, shape: self.shape, radius: self.radius }
    }

    /// The kernel's weight k at x.
    pub fn weight(&self, x: &[f64]) -> f64 {
        self.neighbourhood().weight(x)
    }

    /// The span that takes in the points within `width` along `input`, and at least one.
    pub fn span_reaching(&self, points: &Points, input: usize, width: f64) -> f64 {
        let radius = width / self.ruler.units[input];
        let within = (0..points.len()).filter(|&i| self.ruler.distance(points.x(i), &self.query) <= radius);
        within.count().max(1) as f64 / points.len().max(1) as f64
    }

    /// h along each input, in its own units.
    pub fn widths(&self) -> impl Iterator<Item = f64> {
        self.ruler.units.iter().map(|unit| unit * self.radius)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Window {
    /// `None` for a global fit.
    pub footprint: Option<Footprint>,
    pub basis: FramedBasis,
    /// A point to fit without.
    pub left_out: Option<usize>,
}

impl Window {
    pub fn new(setup: &Setup, footprint: Option<Footprint>) -> Self {
        let basis = match &footprint {
            Some(footprint) if setup.settings.basis.follows_window() => {
                let deviation = footprint.shape.variance().sqrt();
                setup.basis.in_window(&footprint.query, footprint.widths().map(|width| width * deviation))
            }
            _ => setup.basis.clone(),
        };
        Self { footprint, basis, left_out: None }
    }

    /// The kernel's weight k at x.
    pub fn weight(&self, x: &[f64]) -> f64 {
        self.footprint.as_ref().map_or(1.0, |footprint| footprint.weight(x))
    }
}

impl Model {
    /// The kernel's width h along each input, in that input's units. `None` without a kernel. A span has zero
    /// width where its points all lie on the query, and infinite width when there are no points.
    pub fn width_at(&self, query: &[f64]) -> Option<Vec<f64>> {
        match self.footprint(&self.settings().kernel, query) {
            Ok(footprint) => footprint.map(|footprint| footprint.widths().collect()),
            Err(_) => Some(vec![0.0; query.len()]),
        }
    }

    /// The kernel laid over `query`. `None` without a kernel, or where a span has no width.
    pub fn footprint_at(&self, query: &[f64]) -> Option<Footprint> {
        self.footprint(&self.settings().kernel, query).ok()?
    }

    /// The window at `query` under `kernel`, which need not be the model's own.
    pub(super) fn window(&self, kernel: &Kernel, query: &[f64]) -> Result<Window, Improper> {
        Ok(Window::new(&self.setup, self.footprint(kernel, query)?))
    }

    fn footprint(&self, kernel: &Kernel, query: &[f64]) -> Result<Option<Footprint>, Improper> {
        let Kernel::Local { shape, reach } = kernel else { return Ok(None) };
        let settings = self.settings();
        let units = match reach {
            _ if query.len() == 1 => vec![1.0],
            Reach::Width(widths) => widths.clone(),
            Reach::Span(_) => settings.x_scale.iter().map(|scale| scale.half_range).collect(),
        };
        let ruler = Ruler { distance: settings.distance, units };
        let radius = match reach {
            Reach::Width(widths) => widths[0] / ruler.units[0],
            Reach::Span(span) => self.sorted_span_radius(*span, query[0]).unwrap_or_else(|| {
                let rows = self.points.xs().chunks_exact(query.len());
                span_radius(*span, rows.map(|x| ruler.distance(x, query)).collect())
            })?,
        };
        Ok(Some(Footprint { query: query.to_vec(), shape: *shape, ruler, radius }))
    }

    /// Solves a window by QR over every point.
    pub(super) fn solve_directly(&self, window: Window) -> Result<Posterior, Improper> {
        let mut solver = self.solver();
        self.feed(&mut solver, &window, 0..self.points.len());
        self.conclude(solver, window)
    }

    pub(super) fn solver(&self) -> Solver {
        Solver::new(&self.setup.prior, self.setup.basis.has_intercept())
    }

    /// Gives the solver a run of points, as the window sees them.
    pub(super) fn feed(&self, solver: &mut Solver, window: &Window, run: Range<usize>) {
        if self.feed_columns(solver, window, run.clone()) {
            return;
        }
        let neighbourhood = window.footprint.as_ref().map(Footprint::neighbourhood);
        for i in run {
            let x = self.points.x(i);
            let precision = if window.left_out == Some(i) { 0.0 } else { self.precision(i) };
            let residual = self.points.y(i) - self.setup.prior_curve(x);
            solver.observe(Observation { x, residual, precision }, neighbourhood.as_ref(), &window.basis);
        }
    }

    pub(super) fn conclude(&self, solver: Solver, window: Window) -> Result<Posterior, Improper> {
        let solution = solver.finish(&self.setup.prior, self.settings().count)?;
        Ok(self.posterior_from(solution, window))
    }

    pub(super) fn posterior_from(&self, solution: Solution, window: Window) -> Posterior {
        Posterior { solution, window, setup: Arc::clone(&self.setup) }
    }
}
