//! Changing one point. Indices are in the caller's order, and the settings stay as they are.

use super::error::Error;
use super::fitted::Model;
use super::points::Point;

impl Model {
    /// Moves a point, which keeps its weight.
    pub fn move_point(&mut self, i: usize, x: &[f64], y: f64) -> Result<(), Error> {
        self.points.check_index(i)?;
        self.set_point(i, &Point { x: x.to_vec(), y, weight: self.points.weight(i) })
    }

    /// Appends a point of weight 1.
    pub fn add_point(&mut self, x: &[f64], y: f64) -> Result<(), Error> {
        self.insert_point(self.points.len(), &Point { x: x.to_vec(), y, weight: 1.0 })
    }

    pub fn set_point(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        self.points.check_index(i)?;
        let old = self.entry(i);
        self.points.set(i, point)?;
        self.edit_sums(i, Some(old), Some(self.entry(i)));
        self.refit();
        Ok(())
    }

    /// Inserts a point before the i-th, or at the end if i is the number of points.
    pub fn insert_point(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        self.points.insert(i, point)?;
        self.discounts.insert(i);
        self.edit_sums(i, None, Some(self.entry(i)));
        self.refit();
        Ok(())
    }

    /// Removes a point and returns it. Later points move down by one.
    pub fn remove_point(&mut self, i: usize) -> Result<Point, Error> {
        self.points.check_index(i)?;
        let old = self.entry(i);
        let point = self.points.remove(i)?;
        self.discounts.remove(i);
        self.edit_sums(i, Some(old), None);
        self.refit();
        Ok(point)
    }
}
