//! Regression on inputs of any type: all that Moore's note asks of them is a distance and a basis.

use super::basis::{Basis, MAX_COEFFICIENTS};
use super::error::{Allowed, Error, Improper, check_length, check_range};
use super::framed_basis::dot;
use super::kernel::{Kernel, Neighbourhood, Reach, span_radius};
use super::metric::Metric;
use super::predict::{Bands, Prediction};
use super::prior::{Conjugate, Prior};
use super::settings::Count;
use super::solution::Estimate;
use super::solver::{Observation, Solver};

/// A model with the caller's own [`Metric`] and [`Basis`]. A kernel's one width is in the metric's units.
pub struct CustomModel<X> {
    xs: Vec<X>,
    ys: Vec<f64>,
    weights: Vec<f64>,
    metric: Box<dyn Metric<X>>,
    basis: Box<dyn Basis<X>>,
    kernel: Kernel,
    prior: Conjugate,
    count: Count,
}

impl<X> CustomModel<X> {
    pub fn fit(
        xs: Vec<X>,
        ys: Vec<f64>,
        metric: impl Metric<X> + 'static,
        basis: impl Basis<X> + 'static,
        kernel: Kernel,
        prior: &Prior,
    ) -> Result<Self, Error> {
        check_length("y", ys.len(), xs.len(), "x")?;
        Allowed::Finite.check_each("y", &ys)?;
        check_range("basis.size", basis.size(), 1, MAX_COEFFICIENTS)?;
        kernel.validate(1)?;
        let (prior, weights) = (Conjugate::new(prior, basis.size())?, vec![1.0; ys.len()]);
        let (metric, basis) = (Box::new(metric), Box::new(basis));
        Ok(Self { xs, ys, weights, metric, basis, kernel, prior, count: Count::Weighted })
    }

    /// The mean and the central `level` bands at each query.
    pub fn predict(&self, queries: &[X], level: f64) -> Result<Prediction, Error> {
        Allowed::Probability.check("level", level)?;
        let mut bands = Bands::new(level);
        queries.iter().for_each(|query| bands.push(self.estimate(query)));
        Ok(bands.prediction)
    }

    /// The posterior at `query`, evaluated there.
    pub fn estimate(&self, query: &X) -> Result<Estimate, Improper> {
        let neighbourhood = self.neighbourhood(query)?;
        let mut solver = Solver::new(&self.prior, self.basis.has_intercept());
        let mut z = vec![0.0; self.basis.size()];
        for ((x, y), &precision) in self.xs.iter().zip(&self.ys).zip(&self.weights) {
            self.basis.evaluate(x, &mut z);
            let residual = y - dot(&z, &self.prior.mean);
            solver.observe(Observation { x, residual, precision }, neighbourhood.as_ref(), &*self.basis);
        }
        self.basis.evaluate(query, &mut z);
        let prior_curve = dot(&z, &self.prior.mean);
        Ok(solver.finish(&self.prior, self.count)?.estimate(z, prior_curve))
    }

    fn neighbourhood<'a>(&'a self, query: &'a X) -> Result<Option<Neighbourhood<'a, X>>, Improper> {
        let Kernel::Local { shape, reach } = &self.kernel else { return Ok(None) };
        let radius = match reach {
            Reach::Width(widths) => widths[0],
            Reach::Span(span) => {
                span_radius(*span, self.xs.iter().map(|x| self.metric.distance(x, query)).collect())?
            }
        };
        Ok(Some(Neighbourhood { query, metric: &*self.metric, shape: *shape, radius }))
    }
}
