use serde::{Deserialize, Serialize};

use super::{Coordinate, Display, Scene, Source, View};
use crate::model::{Error, Options, Points, from_json, to_json};

/// The version of the scene format that this release writes. It reads this and every earlier one.
pub const VERSION: u32 = 1;

/// The most JSON that a scene may hold: room for five million weighted points with two inputs.
const MAX_SCENE_BYTES: usize = 500_000_000;

/// A scene as it is saved. One written by hand may leave out anything but `version`.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(rename = "SceneDocument"))]
#[serde(default, deny_unknown_fields)]
struct Document {
    version: u32,
    /// The points. Without them, `source.example` is loaded.
    data: Option<SceneData>,
    source: Source,
    model: Options,
    /// Whether the prior in `model` was suggested from the data.
    suggested: bool,
    display: Display,
    view: View,
}

/// Points by column.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
struct SceneData {
    x: Vec<f64>,
    /// The second input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    x2: Option<Vec<f64>>,
    y: Vec<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<f64>>,
}

impl SceneData {
    fn of(points: &Points) -> Self {
        let input = |input| Coordinate::Input(input).column(points).collect();
        Self {
            x: input(0),
            x2: (points.inputs() == 2).then(|| input(1)),
            y: points.ys().to_vec(),
            // Weights of 1 are the same as none, however they came about.
            weights: points
                .weights()
                .filter(|weights| weights.iter().any(|&w| w != 1.0))
                .map(<[f64]>::to_vec),
        }
    }

    fn into_points(self) -> Result<Points, Error> {
        let Self { x, x2, y, weights } = self;
        match x2 {
            None => Points::from_columns(1, x, y, weights),
            Some(x2) if x2.len() != x.len() => {
                Err(Error::new("data.x2", format!("has {} values, but x has {}", x2.len(), x.len())))
            }
            Some(x2) => {
                Points::from_columns(2, x.iter().zip(x2).flat_map(|(&a, b)| [a, b]).collect(), y, weights)
            }
        }
    }
}

impl Scene {
    pub fn to_json(&self) -> String {
        self.json_with(Some(SceneData::of(self.points())))
    }

    /// The JSON without the points.
    pub fn outline(&self) -> String {
        self.json_with(None)
    }

    fn json_with(&self, data: Option<SceneData>) -> String {
        to_json(&Document {
            version: VERSION,
            data,
            source: self.source.clone(),
            model: self.settings().to_options(),
            suggested: self.suggested,
            display: self.display.clone(),
            view: self.view.clone(),
        })
    }

    fn from_document(document: Document) -> Result<Self, Error> {
        let Document { version, data, source, model, suggested, display, view } = document;
        check_version(version)?;
        display.check()?;
        let mut scene = match (data, &source.example) {
            (None, Some(example)) => Self::example(example, display.seed, None, &model)?,
            (data, _) => Self::new(data.unwrap_or_default().into_points()?, &model, source)?,
        };
        scene.suggested |= suggested;
        scene.display = display;
        scene.view = view;
        scene.view.conform(&scene.model);
        Ok(scene)
    }

    pub fn from_json(json: &str) -> Result<Self, Error> {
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
        Self::from_document(from_json(json).map_err(explain)?)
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
