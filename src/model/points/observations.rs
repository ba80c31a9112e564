//! The points as the solver sees them: placed on the model's axis, and weighted.

use super::sorted::Entry;
use super::validated::{Point, Points};
use crate::model::error::Error;
use crate::model::transform::XTransform;

#[derive(Clone, Debug)]
pub struct Observations {
    pub points: Points,
    /// λ for each point, under outlier-tolerant noise.
    pub discounts: Option<Vec<f64>>,
    transform: XTransform,
    /// Each point's position, if that is not its x.
    positions: Option<Vec<f64>>,
}

impl Observations {
    pub fn new(points: Points, transform: XTransform, discounts: Option<Vec<f64>>) -> Self {
        let mut data = Self { points, discounts, transform: XTransform::Linear, positions: None };
        data.set_transform(transform);
        data
    }

    pub fn set_transform(&mut self, transform: XTransform) {
        if transform != self.transform {
            self.transform = transform;
            self.positions = transform.threshold().map(|_| transform.place(self.points.xs()).into_owned());
        }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Every position, row after row.
    #[inline(always)]
    pub fn positions(&self) -> &[f64] {
        self.positions.as_deref().unwrap_or(self.points.xs())
    }

    #[inline(always)]
    pub fn position(&self, i: usize) -> &[f64] {
        &self.positions()[i * self.points.inputs()..][..self.points.inputs()]
    }

    /// ωλ: a point's weight before the kernel's.
    #[inline(always)]
    pub fn precision(&self, i: usize) -> f64 {
        self.points.weight(i) * self.discounts.as_ref().map_or(1.0, |discounts| discounts[i])
    }

    /// Point `i` by its first input.
    pub fn entry(&self, i: usize) -> Entry {
        Entry { x: self.position(i)[0], y: self.points.y(i), weight: self.precision(i) }
    }

    pub fn set(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        self.points.set(i, point)?;
        if let Some(positions) = &mut self.positions {
            positions[i] = self.transform.position(point.x[0]);
        }
        Ok(())
    }

    pub fn insert(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        self.points.insert(i, point)?;
        if let Some(positions) = &mut self.positions {
            positions.insert(i, self.transform.position(point.x[0]));
        }
        if let Some(discounts) = &mut self.discounts {
            discounts.insert(i, 1.0);
        }
        Ok(())
    }

    pub fn remove(&mut self, i: usize) -> Result<Point, Error> {
        let point = self.points.remove(i)?;
        for values in [&mut self.positions, &mut self.discounts].into_iter().flatten() {
            values.remove(i);
        }
        Ok(point)
    }
}
