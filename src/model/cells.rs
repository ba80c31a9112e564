//! Local fits that nearby points share, so that reweighting large data need not solve once for each point.
//!
//! A cell is half the kernel's standard deviation across. Its points are judged by the local curve at its
//! centre, which misses them by far less than it misses the rest of its window.

use super::fitted::Model;
use super::kernel::{Kernel, Reach};
use super::metric::wrap;
use super::posterior::Posterior;
use super::solution::Estimate;

/// Up to this many points are each judged by their own fit.
const FEW_POINTS: usize = 2000;
const MOST_CELLS: usize = 20_000;

#[derive(Clone, Debug)]
pub(super) struct Cells {
    sides: Vec<f64>,
    /// The cells solved so far, in order of their column and row. Some have no fit that can be shared.
    solved: Vec<([i64; 2], Option<Box<Posterior>>)>,
}

impl Cells {
    /// `None` unless the model is local, with many points and one or two inputs.
    pub fn of(model: &Model) -> Option<Self> {
        let Kernel::Local { shape, reach } = &model.settings().kernel else { return None };
        if model.points.len() <= FEW_POINTS || model.points.inputs() > 2 {
            return None;
        }
        // A span may be narrower elsewhere than in the middle.
        let share = if matches!(reach, Reach::Span(_)) { 0.2 } else { 0.5 } * shape.variance().sqrt();
        let middle: Vec<f64> = model.settings().x_scale.iter().map(|scale| scale.center).collect();
        let sides: Vec<f64> = model.width_at(&middle)?.iter().map(|width| share * width).collect();
        sides.iter().all(|&side| side > 0.0).then_some(Self { sides, solved: Vec::new() })
    }

    pub fn solved(&self) -> usize {
        self.solved.len()
    }

    /// The estimate at `x` from the fit of its cell, if that can stand for the fit at `x`.
    pub fn estimate(&mut self, model: &Model, x: &[f64]) -> Option<Estimate> {
        let mut cell = [0; 2];
        for ((steps, &x), side) in cell.iter_mut().zip(x).zip(&self.sides) {
            let exact = model.settings().distance.period().map_or(x, |period| wrap(x, period)) / side;
            *steps = (exact.abs() < 1e15).then_some(exact.round() as i64)?;
        }
        let place = self.solved.partition_point(|(known, _)| *known < cell);
        if self.solved.get(place).is_none_or(|(known, _)| *known != cell) {
            if self.solved.len() == MOST_CELLS {
                return None;
            }
            self.solved.insert(place, (cell, self.solve(model, cell)));
        }
        self.solved[place].1.as_ref().map(|fit| fit.at(x))
    }

    fn solve(&self, model: &Model, cell: [i64; 2]) -> Option<Box<Posterior>> {
        let centre: Vec<f64> = self.sides.iter().zip(cell).map(|(side, steps)| side * steps as f64).collect();
        let fit = model.posterior(&centre).ok()?;
        let footprint = fit.window.footprint.as_ref()?;
        let deviation = footprint.shape.variance().sqrt();
        let is_wide = footprint.widths().zip(&self.sides).all(|(width, &side)| width * deviation >= side);
        is_wide.then(|| Box::new(fit))
    }
}
