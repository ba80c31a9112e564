//! Scenes whose points are drawn from a known truth, and drawing them again.

use super::sample::sample_of;
use super::{Control, Coordinate, Display, Interval, Ranges, Scene, Source, View};
use crate::data::Truth;
use crate::model::{Error, Model, Options, Suggest, XTransform};

/// What decides a sample of simulated points.
#[derive(Clone)]
pub struct Design {
    pub truth: Truth,
    pub seed: u32,
    pub size: usize,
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

    /// That of the present points, if their truth is known.
    pub fn design(&self) -> Option<Design> {
        Some(Design { truth: self.true_curve()?.clone(), seed: self.display.seed, size: self.points().len() })
    }

    /// Draws and fits other points, for [`with_sample`](Self::with_sample).
    pub fn sample(&self, design: Design) -> impl Future<Output = Result<Self, Error>> + use<> {
        let options = self.sample_options(&design);
        async move {
            let dataset = sample_of(&design.truth, design.seed, design.size).await?;
            let mut scene = Self::from_dataset_in_slices(dataset, &options).await?;
            scene.display.seed = design.seed;
            Ok(scene)
        }
    }

    /// The model stays, unless the points were real or had other inputs.
    fn sample_options(&self, &Design { ref truth, size, .. }: &Design) -> Options {
        let Some(before) = self.truth_like(truth) else { return Options::default() };
        let settings = self.settings();
        // The scale that suited three points would crowd the bumps into a corner of a thousand.
        let is_scale_suggested =
            || settings.x_scale == self.points().scale(true, settings.distance, settings.x_transform);
        let is_outgrown = size != self.points().len() && self.following().prior && is_scale_suggested();
        let mut options = settings.to_options();
        if (before.ranges() != truth.ranges() || is_outgrown) && self.allows(Control::More) {
            options.x_scale = None;
        }
        options
    }

    /// The present truth, if it has as many inputs as `other`.
    fn truth_like(&self, other: &Truth) -> Option<&Truth> {
        self.source.truth.as_ref().filter(|_| other.inputs() == self.points().inputs())
    }

    /// This scene with the points and the fit of a [`sample`](Self::sample). Its automatic settings follow a new truth or size,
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
