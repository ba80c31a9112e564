use std::mem::replace;
use std::sync::atomic::{AtomicU64, Ordering};

use super::automatic::is_quick_to_settle;
use super::circle::turn_of;
use super::memory::Memory;
use super::sample::dataset_of;
use super::search::Search;
use super::view::on_model_axis;
use super::{
    Access, Automatic, Control, Coordinate, Display, Interval, Ranges, Scale, Source, Transform, View,
};
use crate::data::{Dataset, EXAMPLES, Example, Truth, TruthName};
use crate::model::slices::{after_pass, at_once};
use crate::model::{
    DistanceKind, Error, Kernel, Model, Options, Point, Points, Reach, Settings, XTransform, XTransformKind,
};

/// A fitted model with everything needed to draw it the same way again.
#[derive(Clone)]
pub struct Scene {
    pub(super) model: Model,
    pub(super) source: Source,
    pub(super) display: Display,
    pub(super) view: View,
    pub(super) automatic: Automatic,
    /// How many points there were when the automatic settings were last chosen.
    pub(super) count_when_chosen: usize,
    /// How many points there were when the data were loaded or cleared.
    pub(super) count_at_start: usize,
    /// Whether a sheet that began blank has been given other axes since its scale was chosen.
    pub(super) is_scale_stale: bool,
    /// The ranges of the data as loaded. They size the sliders, which must hold still during a drag.
    pub(super) extent: Ranges,
    /// The axis that `extent` was padded for.
    framed_axis: XTransform,
    /// The period that the view was last framed for.
    framed_period: Option<f64>,
    /// The narrowest width that has been set, as a share of the extent, if it was below the usual range.
    least_width_share: f64,
    pub(super) memory: Memory,
    pub(super) search: Search,
    revision: Revision,
}

/// Stamps that change whenever their part of a scene does, for use as cache keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Revision {
    /// Anything that the posterior depends on.
    pub fit: u64,
    pub points: u64,
    /// Every point except `moving`, so that a drag can reuse a picture of the others.
    pub resting_points: u64,
    pub moving: Option<usize>,
}

/// Unique across scenes, so that one scene's cached numbers never pass for another's.
fn stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Revision {
    fn new(moving: Option<usize>) -> Self {
        Self { fit: stamp(), points: stamp(), resting_points: stamp(), moving }
    }
}

impl Scene {
    /// Fits `points`, which have one or two inputs, suggesting whatever `options` leaves out.
    pub fn new(points: Points, options: &Options, source: Source) -> Result<Self, Error> {
        at_once(Self::new_in_slices(points, options, source))
    }

    pub async fn new_in_slices(points: Points, options: &Options, source: Source) -> Result<Self, Error> {
        if points.inputs() > 2 {
            return Err(Error::new(
                "x",
                format!("a plot can show one or two inputs, not {}", points.inputs()),
            ));
        }
        source.check_axis(options)?;
        source.check_experiment(points.inputs())?;
        // A simulation is drawn on the axis that its points were spread along.
        let stays_linear = source.has_dates_across() || source.truth.is_some();
        let x_transform = options.x_transform.or(stays_linear.then_some(XTransformKind::Linear));
        let options = &Options { x_transform, ..options.clone() };
        let is_deferred = !is_quick_to_settle(&points, options.period.is_some());
        let model = Model::fit_in_slices(points, options, is_deferred).await?;
        let automatic = Automatic::left_out_of(options);
        let mut scene =
            Self::assemble(model, source, Display::default(), View::default(), automatic, Memory::default());
        if !scene.model.is_settled() {
            // Reweighting begins with a copy of the points, which the first frame has no time for.
            after_pass(scene.points().xs().len(), &mut scene).await.advance();
        }
        Ok(scene)
    }

    pub fn from_dataset(dataset: Dataset, options: &Options) -> Result<Self, Error> {
        at_once(Self::from_dataset_in_slices(dataset, options))
    }

    pub async fn from_dataset_in_slices(dataset: Dataset, options: &Options) -> Result<Self, Error> {
        let Dataset { inputs, output, x, y, weights, period, credit, truth } = dataset;
        let points = Points::from_columns(inputs.len(), x, y, weights)?;
        let mut options = options.clone();
        if let Some(period) = period.filter(|_| options.distance.is_none()) {
            (options.distance, options.period) = (Some(DistanceKind::Circular), Some(period));
        }
        // By chance a small sample of a line may favour a curve, whose coefficients would not be the truth's.
        if truth.as_ref().and_then(Truth::name) == Some(TruthName::Line) && options.is_untuned() {
            options.basis.get_or_insert_default().degree = Some(1);
        }
        Self::new_in_slices(points, &options, Source { inputs, output, credit, truth, ..Source::default() })
            .await
    }

    /// A built-in example. `seed` and `size` matter to the simulated ones only.
    pub fn example(id: &str, seed: u32, size: Option<usize>, options: &Options) -> Result<Self, Error> {
        at_once(Self::example_in_slices(id, seed, size, options))
    }

    pub async fn example_in_slices(
        id: &str,
        seed: u32,
        size: Option<usize>,
        options: &Options,
    ) -> Result<Self, Error> {
        let example = Example::find(id).ok_or_else(|| {
            let known: Vec<&str> = EXAMPLES.iter().map(|example| example.id).collect();
            Error::new("example", format!("there is no example \"{id}\"; choose from {}", known.join(", ")))
        })?;
        if let Some(size) = size.filter(|&size| size > crate::model::MAX_POINTS) {
            return Err(Error::new("size", format!("{size} points is more than the limit of 5 million")));
        }
        let mut scene = Self::from_dataset_in_slices(dataset_of(example, seed, size).await?, options).await?;
        scene.source.example = Some(id.to_owned());
        scene.display.seed = seed;
        Ok(scene)
    }

    pub(super) fn assemble(
        mut model: Model,
        source: Source,
        display: Display,
        mut view: View,
        automatic: Automatic,
        memory: Memory,
    ) -> Self {
        model.defer_reweighting();
        let extent = source.framing(&model);
        if view.ranges.inputs.is_empty() {
            view.ranges = extent.clone();
        }
        let source = source.titled(model.points().inputs());
        let revision = Revision::new(None);
        let mut scene = Self {
            framed_axis: model.settings().x_transform,
            framed_period: model.settings().distance.period(),
            least_width_share: 1.0,
            is_scale_stale: false,
            count_at_start: model.points().len(),
            count_when_chosen: model.points().len(),
            model,
            source,
            display,
            view,
            automatic,
            extent,
            memory,
            search: Search::default(),
            revision,
        };
        scene.settings_changed();
        scene
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn points(&self) -> &Points {
        self.model.points()
    }

    pub fn settings(&self) -> &Settings {
        self.model.settings()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn display(&self) -> &Display {
        &self.display
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn extent(&self) -> &Ranges {
        &self.extent
    }

    /// An input's extent in the units of kernel widths and of its scale.
    pub fn extent_of_positions(&self, input: usize) -> Interval {
        on_model_axis(&self.model, self.extent.inputs[input]).positions()
    }

    /// The narrowest kernel, or the shortest length scale, worth offering along an input.
    pub fn narrowest_width(&self, input: usize) -> f64 {
        let usual_share = 1.0 / (2.0 * self.points().len() as f64).clamp(300.0, 5000.0);
        self.extent_of_positions(input).width() * usual_share.min(self.least_width_share)
    }

    /// The mean weight, from at most a thousand points so that it is quick enough for every frame.
    pub fn usual_weight(&self) -> f64 {
        let weights = self.points().weights().unwrap_or_default();
        let sample = weights.iter().step_by(weights.len() / 1000 + 1).filter(|&&weight| weight > 0.0);
        let (total, count) = sample.fold((0.0, 0.0), |(total, count), weight| (total + weight, count + 1.0));
        if count > 0.0 { total / count } else { 1.0 }
    }

    /// Once round a circular input, about the centre of its scale. Both ends are the seam.
    pub fn turn(&self) -> Option<Interval> {
        turn_of(self.settings())
    }

    /// Whether the reader may use `control`: it is neither hidden nor locked.
    pub fn allows(&self, control: Control) -> bool {
        self.display.controls.access(control) == Access::Shown
    }

    pub fn has_suggested_prior(&self) -> bool {
        self.automatic.prior
    }

    /// The scale of `coordinate` in every figure that has it as an axis.
    pub fn scale(&self, coordinate: Coordinate) -> Scale {
        let transform = match coordinate {
            _ if self.source.axis(coordinate).dates => Transform::Time,
            Coordinate::Input(_) => self.settings().x_transform.into(),
            Coordinate::Output => Transform::Linear,
        };
        Scale::or_linear(transform, self.view.ranges.of(coordinate))
    }

    /// The scale across the main plot.
    pub fn scale_across(&self) -> Scale {
        self.scale(Coordinate::Input(self.view.along))
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Whether the fit is final: the one that this scene gives however it was arrived at. Edits leave
    /// that to [`advance`](Self::advance).
    pub fn is_settled(&self) -> bool {
        !self.is_searching() && self.model.is_reproducible()
    }

    /// Takes one slice of the search for settings, or else of the outlier-tolerant iteration. The fit changes only
    /// with the last of each.
    pub fn advance(&mut self) {
        if self.is_searching() {
            // The edit that called for it has been accepted, so it stands under the present settings.
            self.advance_search().ok();
        } else if self.model.reweight_afresh() {
            self.fit_changed();
        }
    }

    /// Takes one slice of the iteration from the present discounts, which is quick enough to follow a drag.
    pub fn reweight_roughly(&mut self) {
        if self.model.reweight() {
            self.fit_changed();
        }
    }

    /// The same scene without its points. A suggested prior is made to suit the axes; any other is framed by them.
    pub(super) fn cleared(&self) -> Result<Self, Error> {
        let model = Model::with_settings(Points::empty(self.points().inputs()), self.settings().clone())?;
        let source = Source { credit: String::new(), example: None, truth: None, ..self.source.clone() };
        let (display, view) = (self.display.clone(), self.view.clone());
        let mut scene = Self::assemble(model, source, display, view, self.automatic, self.memory.clone());
        scene.follow()?;
        scene.extent = Ranges::fitting(&scene.model);
        if !scene.following().prior {
            scene.view.ranges.output = scene.extent.output;
        }
        scene.settings_changed();
        Ok(scene)
    }

    pub fn point(&self, index: usize) -> Result<Point, Error> {
        let points = self.points();
        let missing = || Error::new("index", format!("there is no point {index} among {}", points.len()));
        (index < points.len()).then(|| points.point(index)).ok_or_else(missing)
    }

    pub(super) fn points_changed(&mut self, moving: Option<usize>) {
        let before = replace(&mut self.revision, Revision::new(moving));
        if moving.is_some() && moving == before.moving {
            self.revision.resting_points = before.resting_points;
        }
        self.view.conform(&self.model);
    }

    /// Shows one turn of a circle whose period has changed, or all the points of one that has become a line.
    /// It reads every point, so it waits for the end of a drag.
    pub fn follow_period(&mut self) {
        let period = self.settings().distance.period();
        if replace(&mut self.framed_period, period) != period {
            self.view.ranges.inputs = Ranges::fitting(&self.model).inputs;
        }
    }

    pub(super) fn settings_changed(&mut self) {
        self.follow_axis();
        self.make_room_for_width();
        self.fit_changed();
        self.view.conform(&self.model);
    }

    pub(super) fn fit_changed(&mut self) {
        self.revision.fit = stamp();
    }

    /// Frames the points afresh on a new axis: a slim linear margin can be half of a logarithmic plot.
    fn follow_axis(&mut self) {
        let axis = self.settings().x_transform;
        if replace(&mut self.framed_axis, axis) != axis && !self.points().is_empty() {
            self.extent.inputs = Ranges::fitting(&self.model).inputs;
            self.view.ranges.inputs = self.extent.inputs.clone();
            self.least_width_share = 1.0;
        }
    }

    /// Extends the width's slider and sweep to a width below their range, as one far x calls for. Neither shrinks
    /// again, since it would shift under a drag.
    fn make_room_for_width(&mut self) {
        let width = match &self.settings().kernel {
            Kernel::Local { reach: Reach::Width(widths), .. } => Some(widths[0]),
            _ => self.settings().basis.process().map(|process| process.length_scale),
        };
        // A slider rounds its own lowest value, perhaps downwards.
        if let Some(width) = width.filter(|&width| width < 0.98 * self.narrowest_width(0)) {
            self.least_width_share = (0.25 * width / self.extent_of_positions(0).width()).max(1e-12);
        }
    }
}
