use std::rc::Rc;

use plotters::element::{
    Circle, DashedPathElement, Drawable, PathElement, PointCollection, Polygon, Rectangle, Text,
};
use plotters::prelude::DrawingBackend;
use plotters::style::{Color, RGBAColor, ShapeStyle, TextStyle};
use plotters_backend::BackendCoord;

use super::geometry::{Pixel, Rect};

/// plotters draws on an integer grid, so we give it this many units to the pixel and scale the result down.
pub const SUBPIXELS: f64 = 32.0;

pub(super) fn to_units([x, y]: Pixel) -> BackendCoord {
    ((x * SUBPIXELS).round() as i32, (y * SUBPIXELS).round() as i32)
}

/// One of plotters' elements, in units of 1/[`SUBPIXELS`] pixel.
pub enum Mark<'a> {
    Line(PathElement<BackendCoord>),
    /// A path, and the length of each dash and of each gap.
    Dashed(Vec<BackendCoord>, ShapeStyle, [u32; 2]),
    Area(Polygon<BackendCoord>),
    Block(Rectangle<BackendCoord>),
    Dot(Circle<BackendCoord, u32>),
    Label(&'a str, BackendCoord, TextStyle<'a>),
}

impl Mark<'_> {
    /// Draws straight on `backend`; a `DrawingArea` would clamp our units to its size in pixels.
    /// `font_scale` makes up for a backend that shrinks its text.
    pub fn draw_on<B: DrawingBackend>(self, backend: &mut B, font_scale: f64) {
        match self {
            Self::Line(line) => draw(&line, backend),
            Self::Dashed(path, style, [dash, gap]) => {
                draw(&DashedPathElement::new(path, dash, gap, style), backend)
            }
            Self::Area(area) => draw(&area, backend),
            Self::Block(block) => draw(&block, backend),
            Self::Dot(dot) => draw(&dot, backend),
            Self::Label(text, at, mut style) => {
                style.font = style.font.resize(style.font.get_size() * font_scale);
                draw(&Text::new(text, at, style), backend);
            }
        }
    }
}

fn draw<'a, B: DrawingBackend, E>(element: &'a E, backend: &mut B)
where
    E: Drawable<B>,
    &'a E: PointCollection<'a, BackendCoord>,
{
    let points = element.point_iter().into_iter().map(|point| *std::borrow::Borrow::borrow(&point));
    // Neither a string nor a canvas can refuse a well-formed shape.
    element.draw(points, backend, (u32::MAX, u32::MAX)).ok();
}

/// An image, row by row from the top, in RGBA.
pub struct Raster {
    pub columns: usize,
    pub cells: Vec<[u8; 4]>,
}

/// Somewhere to draw: a plotters backend, with the shortcuts that it may have.
pub trait Surface {
    fn draw(&mut self, mark: Mark);

    /// Stretches `raster` over `area`. By default each run of equal cells is a rectangle.
    fn raster(&mut self, raster: &Raster, area: Rect) {
        let rows = raster.cells.chunks(raster.columns);
        let cell = [area.width() / raster.columns as f64, area.height() / rows.len() as f64];
        let corner = |column: usize, row: usize| {
            to_units([area.left + column as f64 * cell[0], area.top + row as f64 * cell[1]])
        };
        for (row, cells) in rows.enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                let [red, green, blue, alpha] = run[0];
                let colour = RGBAColor(red, green, blue, (f64::from(alpha) / 2.55).round() / 100.0);
                let corners = [corner(column, row), corner(column + run.len(), row + 1)];
                self.draw(Mark::Block(Rectangle::new(corners, colour.filled())));
                column += run.len();
            }
        }
    }

    /// Draws what `draw` draws. A surface may show a kept copy instead, if it last saw the same `identity`.
    fn reuse(&mut self, identity: &Rc<()>, draw: &dyn Fn(&mut dyn Surface));
}
