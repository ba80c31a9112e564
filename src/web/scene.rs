//! The ways to make a scene, which an editor then takes over.

use wasm_bindgen::prelude::*;

use super::clock::deadline;
use super::long_text::LongText;
use super::table::Table;
use crate::data::EXAMPLES;
use crate::model::slices::{Task, after_pass};
use crate::model::{Error, Options, Points, from_json, to_json};
use crate::scene;

/// A scene that is fitted in slices. Whatever takes it over finishes it.
#[wasm_bindgen]
pub struct Scene(Fitting);

enum Fitting {
    UnderWay(Task<Result<scene::Scene, Error>>),
    Done(Box<Result<scene::Scene, Error>>),
}

impl Scene {
    /// Takes the first slice, in which all that can be wrong with small data comes to light.
    fn begin(work: impl Future<Output = Result<scene::Scene, Error>> + 'static) -> Result<Self, JsError> {
        let mut scene = Self(Fitting::UnderWay(Task::new(work)));
        scene.advance(0.0).map(|()| scene)
    }

    pub(super) fn finish(self) -> Result<scene::Scene, Error> {
        match self.0 {
            Fitting::UnderWay(task) => task.finish(),
            Fitting::Done(outcome) => *outcome,
        }
    }
}

#[wasm_bindgen]
impl Scene {
    /// From a scene's JSON, a link, or a link's fragment.
    pub fn open(text: String) -> Result<Self, JsError> {
        Self::begin(async move { scene::Scene::open_in_slices(&text).await })
    }

    /// The same for a text of any length.
    pub fn read(text: LongText) -> Result<Self, JsError> {
        Self::open(text.into())
    }

    /// From the parts of a snapshot.
    #[wasm_bindgen(js_name = fromOutline)]
    pub fn from_outline(
        json: String,
        xs: Vec<f64>,
        ys: Vec<f64>,
        weights: Option<Vec<f64>>,
    ) -> Result<Self, JsError> {
        Self::begin(async move { scene::Scene::from_outline(&json, xs, ys, weights).await })
    }

    pub fn example(id: String) -> Result<Self, JsError> {
        Self::begin(async move { scene::Scene::from_gallery(&id).await })
    }

    /// From the arguments of `fit`.
    pub fn fit(
        inputs: usize,
        x: Vec<f64>,
        y: Vec<f64>,
        weights: Option<Vec<f64>>,
        options: &str,
    ) -> Result<Self, JsError> {
        let options = from_json(options)?;
        Self::begin(async move {
            // Copying large data in has had the present task.
            let rows = after_pass(x.len(), x).await;
            let points = Points::from_columns(inputs, rows, y, weights)?;
            scene::Scene::new_in_slices(points, &options, scene::Source::default()).await
        })
    }

    /// From the columns that `choice`, a `ColumnChoice` as JSON, picks.
    #[wasm_bindgen(js_name = fromTable)]
    pub fn from_table(table: &Table, choice: &str) -> Result<Self, JsValue> {
        let dataset = table.select(choice)?.dataset;
        Ok(Self::begin(async { scene::Scene::from_dataset_in_slices(dataset, &Options::default()).await })?)
    }

    /// Goes on fitting for about `budget` milliseconds, and throws if the scene proves unsound.
    pub fn advance(&mut self, budget: f64) -> Result<(), JsError> {
        let is_late = deadline(budget);
        while let Fitting::UnderWay(task) = &mut self.0 {
            if let Some(outcome) = task.advance() {
                let error = outcome.as_ref().err().cloned();
                self.0 = Fitting::Done(Box::new(outcome));
                return error.map_or(Ok(()), |error| Err(error.into()));
            } else if is_late() {
                break;
            }
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = isFitted)]
    pub fn is_fitted(&self) -> bool {
        matches!(self.0, Fitting::Done(_))
    }

    #[wasm_bindgen(js_name = intoJson)]
    pub fn into_json(self) -> Result<String, JsError> {
        Ok(self.finish()?.to_json())
    }
}

/// The `Lesson` in a lesson file, both as JSON.
#[wasm_bindgen(js_name = resolveLesson)]
pub fn resolve_lesson(file: &str) -> Result<String, JsError> {
    Ok(to_json(&scene::Lesson::from_json(file)?))
}

/// The `Verdict` on an answer to a question with this `AnswerKey`, both as JSON.
#[wasm_bindgen(js_name = markAnswer)]
pub fn mark_answer(key: &str, given: &str) -> Result<String, JsError> {
    Ok(to_json(&from_json::<scene::AnswerKey>(key)?.mark(given)))
}

/// `Example[]` as JSON, in menu order.
#[wasm_bindgen]
pub fn examples() -> String {
    to_json(&EXAMPLES)
}

/// A seed that nobody has seen yet.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|_| JsError::new("This browser has no source of random numbers."))
}
