//! Scenes whose points are drawn from a known truth, and drawing them again.

use super::sample::sample_of;
use super::{Control, Coordinate, Display, Interval, Ranges, Scene, Source, View};
use crate::data::Truth;
use crate::model::{Error, Model, Options, Suggest, XTransform};

/// Points that are to be drawn afresh, and the options to fit them with.
pub struct Redrawing {
    truth: Truth,
    seed: u32,
    size: usize,
    options: Options,
}

impl Redrawing {
    /// Draws and fits them, for [`Scene::with_sample`].
    pub async fn fit(self) -> Result<Scene, Error> {
        let Self { truth, seed, size, options } = self;
        let mut scene = Scene::from_dataset_in_slices(sample_of(&truth, seed, size).await?, &options).await?;
        scene.display.seed = seed;
        Ok(scene)
    }
}

impl Source {
    /// Ranges that show the points, and all the range of a typed truth, so that a new sample leaves x's axis still.
    pub(super) fn framing(&self, model: &Model) -> Ranges {
        let mut ranges = self.experiment_ranges().unwrap_or_else(|| Ranges::fitting(model));
        let settings = model.settings();
        let is_plain_axis =
            settings.x_transform == XTransform::Linear && settings.distance.period().is_none();
        let is_typed = |truth: &&Truth| truth.name().is_none() && truth.inputs() == ranges.inputs.len();
        if let Some(truth) = self.truth.as_ref().filter(is_typed).filter(|_| is_plain_axis) {
            for (input, ends) in truth.ranges().into_iter().enumerate() {
                let values = Coordinate::Input(input).column(model.points()).chain(ends);
                ranges.inputs[input] = Interval::around(values).unwrap_or(Interval::UNIT).padded(0.02);
            }
        }
        ranges
    }
}

impl Scene {
    /// The curve that the points were drawn around, if it is known and no experiment hides it.
    pub fn true_curve(&self) -> Option<&Truth> {
        self.source
            .truth
            .as_ref()
            .filter(|truth| truth.inputs() == self.points().inputs() && !self.hides_truth())
    }

    /// How to draw `size` points from `truth` in place of these. The model stays, unless the points were real or had
    /// other inputs.
    pub fn redrawing(&self, truth: Truth, seed: u32, size: usize) -> Redrawing {
        let Some(before) = self.truth_like(&truth) else {
            return Redrawing { truth, seed, size, options: Options::default() };
        };
        let settings = self.settings();
        // The scale that suited three points would crowd the bumps into a corner of a thousand.
        let is_scale_suggested =
            || settings.x_scale == self.points().scale(true, settings.distance, settings.x_transform);
        let is_outgrown = size != self.points().len() && self.following().prior && is_scale_suggested();
        let mut options = settings.to_options();
        if (before.ranges() != truth.ranges() || is_outgrown) && self.allows(Control::More) {
            options.x_scale = None;
        }
        Redrawing { truth, seed, size, options }
    }

    /// The present truth, if it has as many inputs as `other`.
    fn truth_like(&self, other: &Truth) -> Option<&Truth> {
        self.source.truth.as_ref().filter(|_| other.inputs() == self.points().inputs())
    }

    /// This scene with the points and the fit of a [`Redrawing`]. Its automatic settings follow a new truth or size,
    /// but not a new seed.
    pub fn with_sample(&self, mut scene: Self) -> Result<Self, Error> {
        let truth = scene.source.truth.clone();
        let Some((truth, before)) = truth.as_ref().and_then(|truth| Some((truth, self.truth_like(truth)?)))
        else {
            return Ok(scene.styled_like(self));
        };
        let (is_new, is_resized) = (before != truth, scene.points().len() != self.points().len());
        let example = self.source.example.clone().filter(|_| !is_new);
        let is_same_curve = before.options().formula == truth.options().formula;
        let credit = if is_same_curve { &self.source } else { &scene.source }.credit.clone();
        scene.source =
            Source { example, credit, truth: Some(truth.clone()), experiment: None, ..self.source.clone() };
        scene.display = Display { seed: scene.display.seed, ..self.display.clone() };
        let query = if before.ranges() == truth.ranges() { self.view.query.clone() } else { Vec::new() };
        scene.view = View { ranges: scene.extent.clone(), query, ..self.view.clone() };
        scene.view.conform(&scene.model);
        (scene.automatic, scene.memory) = (self.automatic, self.memory.clone());
        scene.defer_searches(self.search.is_deferred);
        if is_new || is_resized {
            scene.follow()?;
        }
        scene.settings_changed();
        Ok(scene)
    }
}
