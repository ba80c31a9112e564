//! The regression at one query: which points count, and the frame in which the basis sees them.

use super::setup::Setup;
use super::solution::{Estimate, Solution};
use crate::model::basis::FramedBasis;
use crate::model::kernel::Footprint;

#[derive(Clone, Debug)]
pub struct Window {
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
                let deviation = footprint.shape.deviation();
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

    /// What this window's `solution` says at x.
    pub fn estimate(&self, setup: &Setup, solution: &Solution, x: &[f64]) -> Estimate {
        let position = setup.place(x);
        solution.estimate(&mut self.basis.row(&position), setup.prior_curve(&position))
    }
}
