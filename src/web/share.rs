//! A scene on its way out: as a link, or in pieces that are quick to copy at any size.

use wasm_bindgen::prelude::*;

use super::editor::Editor;
use super::scene::Scene;

#[wasm_bindgen]
impl Scene {
    /// The fragment of a link to this scene, unless it is too large for one.
    #[wasm_bindgen(js_name = toLink)]
    pub fn link(&self) -> Option<String> {
        self.0.to_link().ok()
    }
}

#[wasm_bindgen]
impl Editor {
    /// The scene's JSON without its points.
    pub fn outline(&self) -> String {
        self.inner.borrow().scene().outline()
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
