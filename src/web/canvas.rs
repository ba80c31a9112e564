//! plotters-canvas at the screen's full resolution, with a kept copy of one costly layer.

use std::rc::Rc;

use js_sys::Array;
use plotters::element::PathElement;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::plot::{Mark, Raster, Rect, SUBPIXELS, Surface};

pub struct CanvasSurface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    backend: CanvasBackend,
    /// Device pixels to a pixel of the figure.
    scale: f64,
    kept: Option<(Rc<()>, Box<CanvasSurface>)>,
}

impl CanvasSurface {
    /// `None` if the browser will not draw on `canvas`.
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        Some(Self {
            backend: CanvasBackend::with_canvas_object(canvas.clone())?,
            canvas,
            context,
            scale: 0.0,
            kept: None,
        })
    }

    pub fn is_on(&self, canvas: &HtmlCanvasElement) -> bool {
        self.canvas == *canvas
    }

    pub fn is_connected(&self) -> bool {
        self.canvas.is_connected()
    }

    /// Wipes the canvas, and maps plotters' units onto `scale` device pixels to the pixel.
    pub fn clear(&mut self, scale: f64) {
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.kept = None;
        }
        self.context.reset_transform().ok();
        self.context.clear_rect(0.0, 0.0, self.canvas.width().into(), self.canvas.height().into());
        self.context.scale(scale / SUBPIXELS, scale / SUBPIXELS).ok();
        self.context.set_line_join("round");
    }

    fn offscreen(&self, width: u32, height: u32) -> Option<Self> {
        let canvas: HtmlCanvasElement =
            self.canvas.owner_document()?.create_element("canvas").ok()?.unchecked_into();
        canvas.set_width(width);
        canvas.set_height(height);
        Self::new(canvas)
    }

    fn size(&self) -> (u32, u32) {
        (self.canvas.width(), self.canvas.height())
    }
}

impl Surface for CanvasSurface {
    fn draw(&mut self, mark: Mark) {
        // The browser's own dashes take one call for the whole line.
        let Mark::Dashed(path, style, [dash, gap]) = mark else {
            return mark.draw_on(&mut self.backend, 1.0);
        };
        self.context.set_line_dash(&Array::of2(&dash.into(), &gap.into())).ok();
        self.draw(Mark::Line(PathElement::new(path, style)));
        self.context.set_line_dash(&Array::new()).ok();
    }

    fn raster(&mut self, raster: &Raster, area: Rect) {
        let Ok(image) =
            ImageData::new_with_u8_clamped_array(Clamped(raster.cells.as_flattened()), raster.columns as u32)
        else {
            return;
        };
        let Some(source) = self.offscreen(image.width(), image.height()) else { return };
        source.context.put_image_data(&image, 0.0, 0.0).ok();
        let [left, top, width, height] =
            [area.left, area.top, area.width(), area.height()].map(|length| length * SUBPIXELS);
        self.context
            .draw_image_with_html_canvas_element_and_dw_and_dh(&source.canvas, left, top, width, height)
            .ok();
    }

    fn reuse(&mut self, identity: &Rc<()>, draw: &dyn Fn(&mut dyn Surface)) {
        // A canvas outside the page is drawn only once.
        if !self.is_connected() {
            return draw(self);
        }
        let (width, height) = self.size();
        let kept = self.kept.take().filter(|(_, layer)| layer.size() == (width, height));
        let is_current = kept.as_ref().is_some_and(|(shown, _)| Rc::ptr_eq(shown, identity));
        let Some(mut layer) =
            kept.map(|(_, layer)| layer).or_else(|| self.offscreen(width, height).map(Box::new))
        else {
            return draw(self);
        };
        if !is_current {
            layer.clear(self.scale);
            draw(&mut *layer);
        }
        self.context.save();
        self.context.reset_transform().ok();
        self.context.draw_image_with_html_canvas_element(&layer.canvas, 0.0, 0.0).ok();
        self.context.restore();
        self.kept = Some((identity.clone(), layer));
    }
}
