//! A stand-in for large data, for the views that refit hundreds of times.

use std::f64::consts::GOLDEN_RATIO;

use super::Analysis;
use crate::model::{Model, Points};

/// The most points that such a view works on.
pub const MOST_REFITTED: usize = 2000;

impl Analysis<'_> {
    /// A new model of the scene's points, or of [`MOST_REFITTED`] of them, with its reweighting deferred.
    pub(super) fn thinned_model(&self) -> Model {
        let all = self.scene.points();
        let kept = all.len().min(MOST_REFITTED);
        let stride = all.len() as f64 / kept as f64;
        // One from each stretch of rows, at a place that varies so as not to fall in step with a pattern.
        let row = |k: usize| {
            let (start, end) = ((k as f64 * stride) as usize, ((k + 1) as f64 * stride) as usize);
            start + ((k as f64 * GOLDEN_RATIO).fract() * (end - start) as f64) as usize
        };
        let rows = || (0..kept).map(row);
        let (x, y) = (rows().flat_map(|i| all.x(i)).copied().collect(), rows().map(|i| all.y(i)).collect());
        let weights = all.weights().map(|weights| rows().map(|i| weights[i]).collect());
        Points::from_columns(all.inputs(), x, y, weights)
            .and_then(|points| Model::deferred(points, self.scene.settings().clone()))
            .expect("settings that suit all the points suit some of them")
    }
}
