//! How well each point is predicted by the others.

use super::fitted::Model;
use super::kernel::Kernel;
use super::outliers::NOISE_DOF;
use super::window::Window;

/// Larger data is scored on this many points.
const MOST_HELD_OUT: usize = 300;

impl Model {
    /// The points that a score holds out in turn: all that have weight, or a few hundred spread evenly by rank.
    pub fn held_out_points(&self) -> Vec<usize> {
        self.sorted_spread(MOST_HELD_OUT).unwrap_or_else(|| self.points.spread_by_rank(MOST_HELD_OUT))
    }

    /// The mean log predictive density of the given points, each from a fit at its own x without it.
    /// It is −∞ if any of those fits is improper.
    pub(super) fn held_out_score(&self, kernel: &Kernel, held_out: &[usize]) -> f64 {
        let total =
            held_out.iter().try_fold(0.0, |total, &i| Some(total + self.held_out_density(kernel, i)?));
        total.map_or(f64::NEG_INFINITY, |total| total / held_out.len() as f64)
    }

    /// Refits rather than using the closed form, which cancels when the noise is small.
    fn held_out_density(&self, kernel: &Kernel, i: usize) -> Option<f64> {
        let x = self.points.x(i);
        let window = Window { left_out: Some(i), ..self.window(kernel, x).ok()? };
        let mut new_point = self.solve(window).ok()?.at(x).new_point(self.points.weight(i));
        if self.discounts().is_some() {
            // An outlier inflates σn² around it, so the local scale would favour kernels too narrow to outvote it.
            let scale = (self.setup.prior.sigma_sq / self.points.weight(i)).sqrt();
            (new_point.scale, new_point.dof) = (scale, NOISE_DOF);
        }
        Some(new_point.ln_density(self.points.y(i))).filter(|density| density.is_finite())
    }
}
