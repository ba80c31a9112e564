//! The numbers behind every picture, readout and export. Each is computed when first asked for and kept
//! while it is in use, so a hidden view costs nothing.

mod beliefs;
mod cache;
mod coverage;
mod curve;
mod grid;
mod local;
mod map;
mod names;
mod noise;
mod outliers;
mod running_sum;
mod subsets;
mod sweep;
mod working;

use std::rc::Rc;

pub use beliefs::Beliefs;
pub use cache::{Cache, Job};
pub use coverage::{ROUNDS, Simulation};
pub use curve::{CURVE_SAMPLES, Curve, Trace};
pub use grid::Grid;
pub use local::{Local, MOST_MARKS};
pub use map::Map;
pub use names::coefficient_names;
pub use noise::NoiseBand;
pub use running_sum::RunningSum;
pub use subsets::MOST_REFITTED;
pub use sweep::{Setting, Sweep, swept_basis};
pub use working::Working;

use crate::model::Model;
use crate::scene::Scene;

/// A scene with its cache. Each file of this module adds the methods for its own quantities.
pub struct Analysis<'a> {
    pub scene: &'a Scene,
    pub cache: &'a Cache,
    /// The fit to the points seen so far, while the reader steps through them.
    partial: Option<Rc<Model>>,
}

/// Changes whenever [`Analysis::model`] does.
pub type FitKey = (u64, Option<usize>);

impl<'a> Analysis<'a> {
    pub fn new(scene: &'a Scene, cache: &'a Cache) -> Self {
        let mut analysis = Self { scene, cache, partial: None };
        analysis.partial = scene.view().step.map(|seen| analysis.fit_to_first("partial fit", seen));
        analysis
    }

    /// The model that is on show.
    pub fn model(&self) -> &Model {
        self.partial.as_deref().unwrap_or(self.scene.model())
    }

    pub fn fit_key(&self) -> FitKey {
        (self.scene.revision().fit, self.scene.view().step)
    }
}
