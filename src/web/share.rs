//! A scene on its way out: as a link, or in pieces that are quick to copy at any size.

use wasm_bindgen::prelude::*;

use super::editor::Editor;
use super::long_text::TextPieces;
use crate::editor::Handout;
use crate::model::{from_json, to_json};
use crate::scene::{self, Controls, ControlsChange};

#[wasm_bindgen]
impl Editor {
    /// The `Handout` for `Controls`, after a `ControlsChange` if there is one. All three are JSON.
    pub fn handout(&self, controls: &str, change: Option<String>) -> Result<String, JsError> {
        let mut controls: Controls = from_json(controls)?;
        if let Some(change) = change {
            controls = controls.with(from_json::<ControlsChange>(&change)?);
        }
        Ok(to_json(&Handout::new(self.inner.borrow().scene(), controls)))
    }

    /// The scene's JSON for readers who get these `Controls`.
    #[wasm_bindgen(js_name = jsonForReaders)]
    pub fn json_for_readers(&self, controls: &str) -> Result<TextPieces, JsError> {
        let editor = self.inner.borrow();
        let outline = editor.scene().outline().for_readers(&from_json(controls)?);
        Ok(TextPieces::new(outline.json_in_pieces(editor.scene().points(), usize::MAX)))
    }

    /// The scene's JSON without its points.
    pub fn outline(&self) -> String {
        to_json(&self.inner.borrow().scene().outline())
    }

    /// The points' inputs, row after row.
    pub fn xs(&self) -> js_sys::Float64Array {
        self.inner.borrow().scene().points().xs().into()
    }

    pub fn ys(&self) -> js_sys::Float64Array {
        self.inner.borrow().scene().points().ys().into()
    }

    pub fn weights(&self) -> Option<js_sys::Float64Array> {
        self.inner.borrow().scene().points().weights().map(Into::into)
    }
}

/// Text as it travels in a link or an attribute.
#[wasm_bindgen]
pub fn pack(text: &str) -> String {
    scene::pack(text)
}

#[wasm_bindgen]
pub fn unpack(packed: &str) -> Result<String, JsError> {
    Ok(scene::unpack(packed)?)
}

/// A lesson file's JSON as it is best packed.
#[wasm_bindgen(js_name = compactLesson)]
pub fn compact_lesson(json: &str) -> Result<String, JsError> {
    Ok(scene::compact_lesson(json)?)
}
