//! The scene's model fitted to only some of its points.

use std::rc::Rc;

use super::Analysis;
use crate::model::{Model, Points};
use crate::scene::MOST_STEPS;

/// The most points that a view works on if it refits hundreds of times.
pub const MOST_REFITTED: usize = 2000;

const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

impl Analysis<'_> {
    /// The model before it has seen any points.
    pub fn prior(&self) -> Rc<Model> {
        self.fit_to_first("prior fit", 0)
    }

    /// The fit without the latest point, if there is one and the reader can step back to it.
    pub fn previous_fit(&self) -> Option<Rc<Model>> {
        let count = self.model().points().len().checked_sub(1).filter(|&count| count <= MOST_STEPS)?;
        Some(self.fit_to_first("previous fit", count))
    }

    pub(super) fn fit_to_first(&self, name: &'static str, count: usize) -> Rc<Model> {
        self.cache.memo(name, (self.scene.revision().fit, count), || self.fit_to(count, &|row| row))
    }

    /// A new model of the scene's points, or of [`MOST_REFITTED`] of them.
    pub(super) fn thinned_model(&self) -> Model {
        let count = self.scene.points().len();
        let kept = count.min(MOST_REFITTED);
        let stride = count as f64 / kept as f64;
        // One from each stretch of rows, at a place that varies so as not to fall in step with a pattern.
        self.fit_to(kept, &|k| {
            let (start, end) = ((k as f64 * stride) as usize, ((k + 1) as f64 * stride) as usize);
            start + ((k as f64 * GOLDEN_RATIO).fract() * (end - start) as f64) as usize
        })
    }

    /// The fit to `count` points, of which the k-th is the scene's `row(k)`. Its reweighting is deferred.
    fn fit_to(&self, count: usize, row: &dyn Fn(usize) -> usize) -> Model {
        let (all, rows) = (self.scene.points(), || (0..count).map(row));
        let (x, y) = (rows().flat_map(|i| all.x(i)).copied().collect(), rows().map(|i| all.y(i)).collect());
        let weights = all.weights().map(|weights| rows().map(|i| weights[i]).collect());
        Points::from_columns(all.inputs(), x, y, weights)
            .and_then(|points| Model::deferred(points, self.scene.settings().clone()))
            .expect("settings that suit all the points suit some of them")
    }
}
