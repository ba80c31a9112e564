//! A stand-in for large data, for the views that refit hundreds of times.

use std::f64::consts::GOLDEN_RATIO;
use std::rc::Rc;

use super::Analysis;
use crate::model::{Model, Points, Settings};

/// The most points that such a view works on.
pub const MOST_REFITTED: usize = 2000;

impl Analysis<'_> {
    /// A new model of the scene's points, or of [`MOST_REFITTED`] of them, with its reweighting deferred.
    pub(super) fn thinned_model(&self, settings: Settings) -> Model {
        let points = Points::clone(&self.thinned_points());
        Model::deferred(points, settings).expect("settings that suit all the points suit some of them")
    }

    fn thinned_points(&self) -> Rc<Points> {
        self.cache.memo("thinned points", self.scene.revision().points, || {
            let all = self.scene.points();
            let kept = all.len().min(MOST_REFITTED);
            let stride = all.len() as f64 / kept as f64;
            // One from each stretch of rows, at a place that varies so as not to fall in step with a pattern.
            let row = |k: usize| {
                let (start, end) = ((k as f64 * stride) as usize, ((k + 1) as f64 * stride) as usize);
                start + ((k as f64 * GOLDEN_RATIO).fract() * (end - start) as f64) as usize
            };
            let rows = || (0..kept).map(row);
            let x = rows().flat_map(|i| all.x(i)).copied().collect();
            let weights = all.weights().map(|weights| rows().map(|i| weights[i]).collect());
            Points::from_columns(all.inputs(), x, rows().map(|i| all.y(i)).collect(), weights)
                .expect("these points have been checked")
        })
    }
}
