use serde::{Deserialize, Serialize};

use super::columns::{SceneData, split_off_data};
use super::memory::{Memory, SavedDeparture};
use super::sample::sample_of;
use super::{Controls, Display, Panel, Scene, Snapshot, Source, View};
use crate::data::Dataset;
use crate::model::slices::{SLICE, at_once, spend};
use crate::model::{Error, Free, Options, Points, from_json, to_json};

/// The version of the scene format that this release writes. It reads this and every earlier one.
pub const VERSION: u32 = 2;

/// The most JSON that a scene may hold: room for five million weighted points with two inputs.
const MAX_SCENE_BYTES: usize = 500_000_000;

/// A scene as it is saved. One written by hand may leave out anything but `version`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SceneDocument {
    pub(super) version: u32,
    /// The points. Without them, `source.example` is loaded.
    data: Option<SceneData>,
    /// Without `data`, how many points to draw from `source.truth` or a simulated example.
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<usize>,
    source: Source,
    model: Options,
    /// Whether the prior in `model` is suggested from the data.
    suggested: bool,
    /// Whether the width or span in `model` is chosen from the data.
    auto_width: bool,
    /// Whether the degree in `model` is.
    auto_degree: bool,
    /// Which of those were still being chosen when it was saved. They are chosen when it is opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "web", tsify(type = "unknown"))]
    choosing: Option<Free>,
    display: Display,
    view: View,
    /// The models that switches and menus have left. Only saved work has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "web", tsify(type = "unknown[]"))]
    remembered: Vec<SavedDeparture>,
}

impl SceneDocument {
    /// Every saved scene, link and lesson step is read here, so this is where an older version is migrated.
    pub(super) fn from_json(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            #[serde(default)]
            version: u32,
        }

        if json.len() > MAX_SCENE_BYTES {
            return Err(Error::new("scene", "is larger than the limit of 500 MB"));
        }
        // A newer scene may have fields that we do not know; its version is then the better explanation.
        let explain =
            |error: Error| match from_json::<Header>(json).map(|header| check_version(header.version)) {
                Ok(Err(version_error)) => version_error,
                _ => Error::new("scene", format!("is damaged or incomplete ({error})")),
            };
        let mut document: Self = from_json(json).map_err(explain)?;
        check_version(document.version)?;
        if document.version == 1 {
            // Version 1 never chose its settings together, and any basis at all rules that out.
            document.model.basis.get_or_insert_default();
            document.model.new_weight.get_or_insert(1.0);
            // Its Calibration always showed every way of making bands, and its lessons speak of them.
            document.view.compare = true;
        }
        Ok(document)
    }

    /// The same in slices. JSON that is not as it should be is read whole, which finds what is wrong with it.
    pub(super) async fn from_json_in_slices(json: &str) -> Result<Self, Error> {
        if json.len() <= MAX_SCENE_BYTES
            && let Some((data, outline)) = split_off_data(json).await
        {
            return Ok(Self { data: Some(data), ..Self::from_json(&outline)? });
        }
        Self::from_json(json)
    }

    /// The JSON of this outline with at most `most` of `points`.
    pub fn to_json(&self, points: &Points, most: usize) -> String {
        self.json_in_pieces(points, most).collect()
    }

    /// The same in pieces that are each quick to write, from a copy of the points.
    pub fn json_in_pieces(&self, points: &Points, most: usize) -> impl Iterator<Item = String> + use<> {
        let outline = to_json(&Self { data: None, ..self.clone() });
        let (before, after) = outline.split_once("null").expect("only the version comes before the data");
        let data = SceneData::of(points, most).into_json_pieces();
        [before.to_owned()].into_iter().chain(data).chain([after.to_owned()])
    }

    /// The document with these controls in place of its own. A panel that they hide is closed.
    pub fn for_readers(mut self, controls: &Controls) -> Self {
        self.view.panel.take_if(|panel| !controls.offers(*panel));
        if self.view.panel.is_none() && !controls.offers(Panel::OneAtATime) {
            self.view.step = None;
        }
        self.display.controls = controls.clone();
        self
    }

    /// Whether the points began as a classic example, as opposed to a simulation or a person's own data.
    pub(super) fn is_classic_example(&self) -> bool {
        self.source.example.is_some() && self.source.truth.is_none()
    }

    /// Whether opening it would search for settings, and so change them.
    pub(super) fn owes_search(&self) -> bool {
        self.choosing.is_some()
    }

    pub(super) fn open(self) -> Result<Scene, Error> {
        at_once(self.open_in_slices())
    }

    pub(super) async fn open_in_slices(mut self) -> Result<Scene, Error> {
        let points = self.data.take().map(SceneData::into_points).transpose()?;
        self.into_scene(points).await
    }

    async fn into_scene(self, points: Option<Points>) -> Result<Scene, Error> {
        let Self { n, source, model, suggested, auto_width, auto_degree, display, view, remembered, .. } =
            self;
        display.check()?;
        if source.experiment.is_some() && source.example.is_some() {
            return Err(Error::new("experiment", "takes a source.truth, and not an example"));
        }
        let (model, blank) = (source.experiment_options(model)?, source.blank_points());
        let mut scene = match (points, &source.example, source.truth.as_ref().zip(n)) {
            (None, Some(example), _) => Scene::example_in_slices(example, display.seed, n, &model).await?,
            (None, None, Some((truth, n))) => {
                let Dataset { x, y, .. } = sample_of(truth, display.seed, n).await?;
                Scene::new_in_slices(Points::from_columns(truth.inputs(), x, y, None)?, &model, source)
                    .await?
            }
            (None, None, None) if n.is_some() => {
                return Err(Error::new("n", "needs a source.truth to draw the points from"));
            }
            (points, ..) => Scene::new_in_slices(points.unwrap_or(blank), &model, source).await?,
        };
        scene.automatic.prior |= suggested;
        scene.automatic.width |= auto_width;
        scene.automatic.degree |= auto_degree;
        scene.memory = Memory::open(remembered, scene.points().inputs())?;
        let ranges = if view.ranges.inputs.is_empty() { scene.extent.clone() } else { view.ranges.clone() };
        scene.view = View { ranges, ..view };
        scene.view.conform(&scene.model);
        if model.is_untuned() && scene.points().is_empty() {
            let truth = scene.source.truth.take();
            scene = scene.cleared()?;
            scene.source.truth = truth;
        }
        scene.display = display;
        scene.automatic.owed = self.choosing;
        while scene.is_searching() {
            scene.advance();
            spend(SLICE).await;
        }
        Ok(scene)
    }
}

impl Scene {
    pub fn from_json(json: &str) -> Result<Self, Error> {
        SceneDocument::from_json(json)?.open()
    }

    /// Opens the JSON of an [`outline`](Self::outline), with the points that were kept beside it.
    pub async fn from_outline(
        json: &str,
        xs: Vec<f64>,
        ys: Vec<f64>,
        weights: Option<Vec<f64>>,
    ) -> Result<Self, Error> {
        let outline = SceneDocument::from_json(json)?;
        let points = Points::from_columns(outline.source.inputs.len().max(1), xs, ys, weights)?;
        outline.into_scene(Some(points)).await
    }

    pub fn to_json(&self) -> String {
        to_json(&self.document())
    }

    /// The JSON of a scene that opens with the present settings, even if they only hold the place of automatic ones.
    pub fn to_json_without_search(&self) -> String {
        to_json(&SceneDocument { choosing: None, ..self.document() })
    }

    pub fn document(&self) -> SceneDocument {
        SceneDocument { data: Some(SceneData::of(self.points(), usize::MAX)), ..self.outline() }
    }

    /// The document without the points.
    pub fn outline(&self) -> SceneDocument {
        SceneDocument { remembered: Vec::new(), ..self.saved_outline() }
    }

    /// The same with all that the scene remembers, which is of use to its owner alone.
    pub fn saved_outline(&self) -> SceneDocument {
        self.snapshot_with(Points::empty(1)).outline()
    }
}

impl Snapshot {
    /// As [`Scene::saved_outline`].
    pub fn outline(&self) -> SceneDocument {
        SceneDocument {
            version: VERSION,
            data: None,
            n: None,
            source: self.source.clone(),
            model: self.settings.to_options(),
            suggested: self.automatic.prior,
            auto_width: self.automatic.width,
            auto_degree: self.automatic.degree,
            choosing: self.automatic.owed(),
            display: self.display.clone(),
            view: self.view.clone(),
            remembered: self.memory.save(),
        }
    }
}

fn check_version(version: u32) -> Result<(), Error> {
    match version {
        0 => Err(Error::new("scene", "has no version, so it is not a localbayes scene")),
        1..=VERSION => Ok(()),
        _ => Err(Error::new(
            "scene",
            format!("was saved by a newer localbayes (version {version}; this one reads up to {VERSION})"),
        )),
    }
}
