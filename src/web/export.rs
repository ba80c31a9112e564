//! The editor's exports.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::CanvasSurface;
use super::editor::Editor;
use super::long_text::TextPieces;
use crate::analysis::Analysis;
use crate::export::{self, Language};
use crate::plot::{self, Pen, Subject, Theme};
use crate::text::Text;

/// A picture is of the open view's `figures`, or of the plot if there are none.
fn subject(figures: &[String]) -> Subject<'_> {
    if figures.is_empty() { Subject::Plot } else { Subject::View(figures) }
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(js_name = pictureHeight)]
    pub fn picture_height(&self, figures: Vec<String>, width: f64, usual: f64) -> f64 {
        subject(&figures).height(self.inner.borrow().scene(), width, usual)
    }

    /// Draws a picture over the whole of `canvas`, with `scale` device pixels to the pixel.
    #[wasm_bindgen(js_name = drawForExport)]
    pub fn draw_for_export(&self, figures: Vec<String>, canvas: HtmlCanvasElement, scale: f64) {
        let size = [canvas.width(), canvas.height()].map(|length| f64::from(length) / scale);
        let Some(mut surface) = CanvasSurface::new(canvas) else { return };
        surface.clear(scale);
        self.inner.borrow_mut().with_finished_analysis(|analysis, text| {
            let theme = Theme::light();
            plot::draw_for_export(
                &mut Pen::new(&mut surface, &theme, size),
                analysis,
                text,
                subject(&figures),
            );
        });
    }

    pub fn svg(&self, figures: Vec<String>, width: u32, height: u32) -> String {
        self.export(|analysis, text| plot::subject_svg(analysis, text, subject(&figures), [width, height]))
    }

    #[wasm_bindgen(js_name = pointsCsv)]
    pub fn points_csv(&self) -> TextPieces {
        TextPieces::new(export::points_csv_in_pieces(self.inner.borrow().scene()))
    }

    #[wasm_bindgen(js_name = sceneFile)]
    pub fn scene_file(&self) -> TextPieces {
        let editor = self.inner.borrow();
        TextPieces::new(editor.scene().outline().json_in_pieces(editor.scene().points(), usize::MAX))
    }

    #[wasm_bindgen(js_name = curveCsv)]
    pub fn curve_csv(&self) -> String {
        self.export(|analysis, _| export::curve_csv(&analysis))
    }

    pub fn python(&self) -> String {
        self.export(|analysis, _| export::script(&analysis, Language::Python))
    }

    pub fn r(&self) -> String {
        self.export(|analysis, _| export::script(&analysis, Language::R))
    }

    /// Whether the scripts read their points from `scriptData`.
    #[wasm_bindgen(js_name = scriptsNeedData)]
    pub fn scripts_need_data(&self) -> bool {
        self.inner.borrow().analysis().model().points().len() > export::MOST_EMBEDDED_POINTS
    }

    #[wasm_bindgen(js_name = scriptData)]
    pub fn script_data(&self) -> TextPieces {
        self.export(|analysis, _| TextPieces::new(export::script_data_in_pieces(analysis.model())))
    }

    fn export<T>(&self, write: impl FnOnce(Analysis, &Text) -> T) -> T {
        self.inner.borrow_mut().with_finished_analysis(write)
    }
}
