//! Reading a table from JavaScript. The table stays in WebAssembly memory until the editor takes its points.

use js_sys::{JSON, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::long_text::LongText;
use crate::data::{self, ColumnChoice, Notes, Selection, TableError};
use crate::model::{from_json, to_json};

/// Refuses a file that is too large, before it is loaded.
#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(bytes: f64) -> Result<(), JsValue> {
    Ok(data::check_table_size(bytes as u64)?)
}

#[wasm_bindgen]
pub struct TableReader(data::TableReader);

#[wasm_bindgen]
impl TableReader {
    /// `options` is `ReadOptions` as JSON. `is_sheet` says that the text holds a workbook's typed cells.
    #[wasm_bindgen(constructor)]
    pub fn new(text: LongText, options: &str, is_sheet: bool) -> Result<Self, JsValue> {
        let start = if is_sheet { data::TableReader::of_sheet } else { data::TableReader::new };
        Ok(Self(start(text.into(), from_json(options).map_err(JsError::from)?)?))
    }

    /// Reads about `bytes` more of the text. Returns the fraction read, which is 1 at the end.
    pub fn advance(&mut self, bytes: usize) -> Result<f64, JsValue> {
        Ok(self.0.advance(bytes)?)
    }

    /// Reads the rest. This frees the reader, even if it throws.
    pub fn finish(self) -> Result<Table, JsValue> {
        Ok(Table(self.0.finish()?))
    }
}

#[wasm_bindgen]
pub struct Table(data::Table);

/// What a choice of columns would plot.
#[derive(Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
struct ChoiceOutcome {
    x: Vec<String>,
    y: String,
    weight: Option<String>,
    points: usize,
    left_out: Notes,
}

#[wasm_bindgen]
impl Table {
    /// `Preview` as JSON, with the first `rows` rows.
    pub fn preview(&self, rows: usize) -> String {
        to_json(&self.0.preview(rows))
    }

    /// A copy of one column; empty if there is no such column.
    // Not a `Float64Array`: Node 20 can crash when it deoptimises a hot call that returns a JavaScript object.
    pub fn values(&self, column: usize) -> Vec<f64> {
        self.0.columns().get(column).map(|column| column.values.clone()).unwrap_or_default()
    }

    /// `ChoiceOutcome` as JSON, for a `ColumnChoice` as JSON. `"{}"` gives the default choice.
    pub fn outcome(&self, choice: &str) -> Result<String, JsValue> {
        let Selection { dataset, weight, left_out } = self.select(choice)?;
        let x = dataset.inputs.into_iter().map(|axis| axis.title).collect();
        Ok(to_json(&ChoiceOutcome { x, y: dataset.output.title, weight, points: dataset.y.len(), left_out }))
    }
}

impl Table {
    /// The points for a `ColumnChoice` as JSON.
    pub(super) fn select(&self, choice: &str) -> Result<Selection, JsValue> {
        Ok(self.0.dataset(&from_json::<ColumnChoice>(choice).map_err(JsError::from)?)?)
    }
}

/// An `Error` with the property `guesses`, and `question` if the file is ambiguous.
impl From<TableError> for JsValue {
    fn from(TableError { message, question, guesses }: TableError) -> Self {
        let error = Self::from(JsError::new(&message));
        let attach = |name: &str, json: String| Reflect::set(&error, &name.into(), &JSON::parse(&json)?);
        let attached = attach("guesses", to_json(&guesses))
            .and_then(|_| question.map(|question| attach("question", to_json(&question))).transpose());
        attached.err().unwrap_or(error)
    }
}
