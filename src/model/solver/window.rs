//! The regression at one query: which points count, and the frame in which the basis sees them.

use super::setup::Setup;
use super::solution::{Estimate, Solution};
use crate::model::basis::FramedBasis;
use crate::model::kernel::{Footprint, Kernel, Reach, Shape};
use crate::model::metric::ScaledDistance;
use crate::model::per_input::ByInput;
use crate::model::settings::Settings;
use smallvec::smallvec;

#[derive(Clone, Debug)]
pub struct Window {
    /// `None` for a global fit.
    pub footprint: Option<Footprint>,
    pub basis: FramedBasis,
    /// The kernel's standard deviation at unit width, if the basis follows the window.
    deviation: Option<f64>,
    /// A point to fit without.
    pub left_out: Option<usize>,
}

impl Window {
    /// A window under `kernel`, which need not be the setup's own. It must be [placed](Self::place) before use.
    pub fn new(setup: &Setup, kernel: &Kernel) -> Self {
        let Settings { x_scale, x_transform, distance, .. } = &setup.settings;
        let footprint = |shape, reach: &Reach| {
            let units = match reach {
                _ if x_scale.len() == 1 => smallvec![1.0],
                Reach::Width(widths) => ByInput::from_slice(widths),
                Reach::Span(_) => x_scale.iter().map(|scale| scale.half_range).collect(),
            };
            let (query, metric) =
                (smallvec![0.0; units.len()], ScaledDistance { distance: *distance, units });
            Footprint { transform: *x_transform, query, shape, metric, radius: 0.0 }
        };
        let footprint = match kernel {
            Kernel::None => None,
            Kernel::Local { shape, reach, .. } => Some(footprint(*shape, reach)),
        };
        let deviation =
            kernel.shape().filter(|_| setup.settings.basis.follows_window()).map(Shape::deviation);
        Self { footprint, basis: setup.basis.clone(), deviation, left_out: None }
    }

    /// Moves the kernel, and the basis if it follows. One window serves query after query without allocating.
    pub fn place(&mut self, setup: &Setup, position: &[f64], radius: f64) {
        let Some(footprint) = &mut self.footprint else { return };
        footprint.radius = radius;
        let spread = self.deviation.map(|deviation| radius * deviation);
        for (input, &position) in position.iter().enumerate() {
            footprint.query[input] = position;
            if let Some(spread) = spread {
                self.basis.axes[input] =
                    setup.basis.window_axis(input, position, spread * footprint.metric.units[input]);
            }
        }
    }

    /// The kernel's weight k at a position.
    pub fn weight(&self, position: &[f64]) -> f64 {
        self.footprint.as_ref().map_or(1.0, |footprint| footprint.neighbourhood().weight(position))
    }

    /// What this window's `solution` says at x.
    pub fn estimate(&self, setup: &Setup, solution: &Solution, x: &[f64]) -> Estimate {
        let position = setup.place(x);
        solution.estimate(&mut self.basis.row(&position), setup.prior_curve(&position))
    }
}
