//! A kernel laid over one query.

use super::Shape;
use crate::model::metric::{Metric, ScaledDistance};
use crate::model::per_input::ByInput;
use crate::model::points::Points;
use crate::model::transform::XTransform;

/// A kernel at a query of any type.
pub struct Neighbourhood<'a, X: ?Sized> {
    pub query: &'a X,
    pub metric: &'a dyn Metric<X>,
    pub shape: Shape,
    /// h, in the metric's units.
    pub radius: f64,
}

impl<X: ?Sized> Neighbourhood<'_, X> {
    /// k = K(Dist(x, q)/h).
    #[inline(always)]
    pub fn weight(&self, x: &X) -> f64 {
        self.shape.weight(self.metric.distance(x, self.query) / self.radius)
    }
}

/// Where a kernel reaches from one numeric query.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    pub(crate) transform: XTransform,
    /// The query's position.
    pub(crate) query: ByInput<f64>,
    pub(crate) shape: Shape,
    pub(crate) metric: ScaledDistance,
    /// h in the metric's units. With one input those are the position's own.
    pub(crate) radius: f64,
}

impl Footprint {
    pub(crate) fn neighbourhood(&self) -> Neighbourhood<'_, [f64]> {
        Neighbourhood { query: &self.query, metric: &self.metric, shape: self.shape, radius: self.radius }
    }

    /// The kernel's weight k at x.
    pub fn weight(&self, x: &[f64]) -> f64 {
        self.neighbourhood().weight(&self.transform.place(x))
    }

    /// The span that takes in the points within `width` along `input`, and at least one.
    pub fn span_reaching(&self, points: &Points, input: usize, width: f64) -> f64 {
        let radius = width / self.metric.units[input];
        let within = (0..points.len())
            .filter(|&i| self.metric.distance(&self.transform.place(points.x(i)), &self.query) <= radius);
        within.count().max(1) as f64 / points.len().max(1) as f64
    }

    /// h along each input, in the units of its position.
    pub fn widths(&self) -> impl Iterator<Item = f64> {
        self.metric.units.iter().map(|unit| unit * self.radius)
    }
}
