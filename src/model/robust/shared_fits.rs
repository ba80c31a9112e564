//! Local fits that nearby points share, so that reweighting large data need not solve once for each point.
//!
//! The inputs are divided into a grid of cells, each half the kernel's standard deviation across. Its points are judged by the local curve at its
//! centre, which misses them by far less than it misses the rest of its window.

use crate::model::fit::Fit;
use crate::model::kernel::{Kernel, Reach};
use crate::model::metric::wrap;
use crate::model::solver::{Estimate, Posterior};
use std::collections::BTreeMap;

/// Up to this many points are each judged by their own fit.
const FEW_POINTS: usize = 2000;
const MOST_CELLS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct SharedFits {
    sides: Vec<f64>,
    /// The cells solved so far, by their column and row. Some have no fit that can be shared.
    solved: BTreeMap<[i64; 2], Option<Box<Posterior>>>,
}

impl SharedFits {
    /// `None` unless the fit is local, with many points and one or two inputs.
    pub fn of(fit: &Fit) -> Option<Self> {
        let Kernel::Local { shape, reach, .. } = &fit.settings().kernel else { return None };
        if fit.points().len() <= FEW_POINTS || fit.points().inputs() > 2 {
            return None;
        }
        // A span may be narrower elsewhere than in the middle.
        let share = if matches!(reach, Reach::Span(_)) { 0.2 } else { 0.5 } * shape.deviation();
        let middle: Vec<f64> = fit
            .settings()
            .x_scale
            .iter()
            .map(|scale| fit.settings().x_transform.value(scale.center))
            .collect();
        let sides: Vec<f64> = fit.width_at(&middle)?.iter().map(|width| share * width).collect();
        sides.iter().all(|&side| side > 0.0).then_some(Self { sides, solved: BTreeMap::new() })
    }

    pub fn solved(&self) -> usize {
        self.solved.len()
    }

    /// The estimate at `x` from the fit of its cell, if that can stand for the fit at `x`.
    pub fn estimate(&mut self, fit: &Fit, x: &[f64]) -> Option<Estimate> {
        let mut cell = [0; 2];
        for ((steps, &x), side) in cell.iter_mut().zip(&*fit.setup.place(x)).zip(&self.sides) {
            let exact = fit.settings().distance.period().map_or(x, |period| wrap(x, period)) / side;
            *steps = (exact.abs() < 1e15).then_some(exact.round() as i64)?;
        }
        if !self.solved.contains_key(&cell) && self.solved.len() < MOST_CELLS {
            self.solved.insert(cell, self.solve(fit, cell));
        }
        Some(self.solved.get(&cell)?.as_ref()?.at(x))
    }

    fn solve(&self, fit: &Fit, cell: [i64; 2]) -> Option<Box<Posterior>> {
        let centre: Vec<f64> = self
            .sides
            .iter()
            .zip(cell)
            .map(|(side, steps)| fit.settings().x_transform.value(side * steps as f64))
            .collect();
        let posterior = fit.posterior(&centre).ok()?;
        let footprint = posterior.window.footprint.as_ref()?;
        let deviation = footprint.shape.deviation();
        let is_wide = footprint.widths().zip(&self.sides).all(|(width, &side)| width * deviation >= side);
        is_wide.then(|| Box::new(posterior))
    }
}
