//! The editor, for the element. Structured values cross as JSON; the TypeScript types are generated.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::CanvasSurface;
use super::clock::deadline;
use super::scene::Scene;
use crate::editor;
use crate::model::{Error, from_json, to_json};
use crate::plot::{Pen, Theme};

#[wasm_bindgen(typescript_custom_section)]
const COMPLETE: &str = "/** What may be left out on the way in is all there on the way out. */
export type Complete<T> = { [K in keyof T]-?: Complete<T[K]> };";

/// Methods take `&self` so that a trap leaves wasm-bindgen's own lock open for [`rescue`](Self::rescue).
#[wasm_bindgen]
pub struct Editor {
    pub(super) inner: RefCell<editor::Editor>,
    theme: RefCell<Theme>,
    surfaces: RefCell<Vec<CanvasSurface>>,
}

/// A refusal is an answer to show beside a control, so it is returned, not thrown.
type Refusal = Option<String>;

impl Editor {
    fn attempt(&self, action: impl FnOnce(&mut editor::Editor) -> Result<(), Error>) -> Refusal {
        action(&mut self.inner.borrow_mut()).err().map(|error| error.message)
    }
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: Scene) -> Result<Self, JsError> {
        let inner = RefCell::new(editor::Editor::new(scene.finish()?, Default::default()));
        Ok(Self { inner, theme: RefCell::new(Theme::light()), surfaces: RefCell::default() })
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&self, table: &str) -> Result<(), JsError> {
        self.inner.borrow_mut().set_text(from_json(table)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(&self, theme: &str) -> Result<(), JsError> {
        self.theme.replace(from_json(theme)?);
        Ok(())
    }

    /// Keeps the view of this name open, whatever is loaded.
    #[wasm_bindgen(js_name = keepOpen)]
    pub fn keep_open(&self, panel: Option<String>) -> Result<(), JsError> {
        let panel = panel.map(|name| from_json(&to_json(&name))).transpose();
        self.inner.borrow_mut().keep_open(panel.map_err(|error| JsError::new(&format!("view: {error}")))?);
        Ok(())
    }

    pub fn load(&self, scene: Scene) -> Result<(), JsError> {
        let scene = scene.finish()?;
        self.inner.borrow_mut().load(scene);
        Ok(())
    }

    /// Loads the scene's data and model, and keeps the present level, layers, controls and panel.
    #[wasm_bindgen(js_name = loadData)]
    pub fn load_data(&self, scene: Scene) -> Result<(), JsError> {
        let scene = scene.finish()?.styled_like(self.inner.borrow().scene());
        self.inner.borrow_mut().load(scene);
        Ok(())
    }

    /// As [`load_data`](Self::load_data) for the reader, whom a lock can refuse.
    #[wasm_bindgen(js_name = importData)]
    pub fn import_data(&self, scene: Scene) -> Refusal {
        self.attempt(|editor| editor.import(scene.finish()?))
    }

    /// Chooses at once the automatic settings that are still to be chosen.
    #[wasm_bindgen(js_name = finishSearch)]
    pub fn finish_search(&self) {
        self.inner.borrow_mut().finish_search();
    }

    #[wasm_bindgen(js_name = toJson)]
    pub fn scene_json(&self) -> String {
        self.inner.borrow().scene().to_json()
    }

    /// The scene's JSON after a call has trapped. A search may have been the cause, and would trap again.
    pub fn rescue(&self) -> String {
        // SAFETY: the only borrow can be that of the call that trapped, whose frames are gone.
        unsafe { &*self.inner.as_ptr() }.scene().to_json_without_search()
    }

    /// Carries out a `Command` as an edit of its own.
    pub fn run(&self, command: &str) -> Refusal {
        self.attempt(|editor| editor.run(from_json(command)?))
    }

    pub fn finish(&self) {
        self.inner.borrow_mut().finish_unless_dragging();
    }

    pub fn slide(&self, parameter: &str, position: f64) -> Refusal {
        self.attempt(|editor| editor.slide(from_json(parameter)?, position))
    }

    #[wasm_bindgen(js_name = stepSlider)]
    pub fn step_slider(&self, parameter: &str, direction: f64) -> Refusal {
        self.attempt(|editor| editor.step_slider(from_json(parameter)?, direction))
    }

    #[wasm_bindgen(js_name = useField)]
    pub fn use_field(&self, parameter: Option<String>) -> Result<(), JsError> {
        self.inner.borrow_mut().use_field(parameter.as_deref().map(from_json).transpose()?);
        Ok(())
    }

    pub fn enter(&self, parameter: &str, typed: &str) -> Refusal {
        self.attempt(|editor| editor.enter(from_json(parameter)?, typed))
    }

    pub fn row(&self, index: usize) -> Vec<String> {
        self.inner.borrow().row(index)
    }

    #[wasm_bindgen(js_name = enterCell)]
    pub fn enter_cell(&self, index: usize, column: usize, typed: &str) -> Refusal {
        self.attempt(|editor| editor.enter_cell(index, column, typed))
    }

    #[wasm_bindgen(js_name = pasteCells)]
    pub fn paste_cells(&self, index: usize, column: usize, pasted: &str) -> Refusal {
        self.attempt(|editor| editor.paste_cells(index, column, pasted))
    }

    #[wasm_bindgen(js_name = enterQuery)]
    pub fn enter_query(&self, typed: &str) -> Refusal {
        self.attempt(|editor| editor.enter_query(typed))
    }

    /// Follows a `TruthChange`.
    #[wasm_bindgen(js_name = changeTruth)]
    pub fn change_truth(&self, change: &str) -> Refusal {
        self.attempt(|editor| editor.change_truth(from_json(change)?))
    }

    #[wasm_bindgen(js_name = measureAtMarker)]
    pub fn measure_at_marker(&self) -> Refusal {
        self.attempt(editor::Editor::measure_at_marker)
    }

    #[wasm_bindgen(js_name = addMiddlePoint)]
    pub fn add_middle_point(&self) -> Refusal {
        self.attempt(editor::Editor::add_middle_point)
    }

    pub fn select(&self, index: Option<usize>) {
        self.inner.borrow_mut().select(index);
    }

    pub fn undo(&self) -> Refusal {
        self.attempt(editor::Editor::undo)
    }

    pub fn redo(&self) -> Refusal {
        self.attempt(editor::Editor::redo)
    }

    pub fn reset(&self) -> Refusal {
        self.attempt(editor::Editor::reset)
    }

    pub fn pin(&self) -> Refusal {
        self.attempt(editor::Editor::pin)
    }

    #[wasm_bindgen(js_name = editCount)]
    pub fn edit_count(&self) -> u32 {
        self.inner.borrow().edit_count()
    }

    /// Follows a `PointerInput`, and returns the `PointerReply` as JSON. A drag stops short of a refused position.
    pub fn pointer(&self, figure: &str, input: &str) -> Result<String, JsError> {
        let cursor = self.inner.borrow_mut().pointer(figure, from_json(input)?);
        Ok(to_json(&editor::PointerReply::from(cursor.unwrap_or(editor::Cursor::NotAllowed))))
    }

    /// Follows a `FigureKey`, and says whether it meant anything.
    pub fn key(&self, figure: &str, key: &str) -> Result<bool, JsError> {
        Ok(self.inner.borrow_mut().key(figure, from_json(key)?).unwrap_or(true))
    }

    pub fn zoom(&self, figure: &str, x: f64, y: f64, across: f64, up: f64) -> Refusal {
        self.attempt(|editor| editor.zoom(figure, Some([x, y]), [across, up]))
    }

    /// Starts a frame in which slow work may take `budget` milliseconds.
    #[wasm_bindgen(js_name = beginFrame)]
    pub fn begin_frame(&self, budget: f64) {
        self.surfaces.borrow_mut().retain(CanvasSurface::is_connected);
        self.inner.borrow_mut().begin_frame(Some(deadline(budget)));
    }

    /// Draws a figure over the whole of `canvas`, with `scale` device pixels to the figure's pixel.
    pub fn draw(&self, figure: &str, canvas: HtmlCanvasElement, scale: f64) {
        let size = [canvas.width(), canvas.height()].map(|length| f64::from(length) / scale);
        let mut surfaces = self.surfaces.borrow_mut();
        let known = surfaces.iter().position(|surface| surface.is_on(&canvas));
        let Some(mut surface) = known.map(|i| surfaces.swap_remove(i)).or_else(|| CanvasSurface::new(canvas))
        else {
            return;
        };
        surface.clear(scale);
        self.inner.borrow_mut().draw(figure, &mut Pen::new(&mut surface, &self.theme.borrow(), size));
        surfaces.push(surface);
    }

    /// The open panel's `Readout`, as JSON. It is null if none is open.
    pub fn readout(&self) -> String {
        to_json(&self.inner.borrow().readout())
    }

    /// The `Status`, as JSON.
    pub fn status(&self) -> String {
        to_json(&self.inner.borrow().status())
    }

    pub fn inputs(&self) -> usize {
        self.inner.borrow().scene().points().inputs()
    }

    #[wasm_bindgen(js_name = toPixel)]
    pub fn pixel(&self, figure: &str, x: f64, y: f64) -> Option<Vec<f64>> {
        self.inner.borrow().to_pixel(figure, [x, y]).map(Vec::from)
    }
}
