use plotters::element::{Circle, Drawable, PathElement, PointCollection, Polygon, Rectangle, Text};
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

    /// Draws dashes and gaps of the lengths in `pattern`. By default each dash is a line of its own.
    fn dashed(&mut self, path: Vec<BackendCoord>, style: ShapeStyle, pattern: [f64; 2]) {
        let points: Vec<Pixel> = path.into_iter().map(|(x, y)| [x.into(), y.into()]).collect();
        for_each_dash(&points, pattern, &mut |dash| {
            let corners: Vec<BackendCoord> = dash.iter().map(|&[x, y]| (x as i32, y as i32)).collect();
            self.draw(Mark::Line(PathElement::new(corners, style)));
        });
    }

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
    fn reuse(&mut self, identity: &std::rc::Rc<()>, draw: &dyn Fn(&mut dyn Surface));
}

fn for_each_dash(points: &[Pixel], pattern: [f64; 2], draw: &mut dyn FnMut(&[Pixel])) {
    let Some(&(mut from)) = points.first() else { return };
    let (mut piece, mut is_gap, mut left) = (vec![from], false, pattern[0]);
    for &to in &points[1..] {
        let mut length = (to[0] - from[0]).hypot(to[1] - from[1]);
        while length > left {
            from = [0, 1].map(|i| from[i] + (to[i] - from[i]) * left / length);
            piece.push(from);
            if !is_gap {
                draw(&piece);
            }
            piece.drain(..piece.len() - 1);
            length -= left;
            is_gap = !is_gap;
            left = pattern[usize::from(is_gap)];
        }
        piece.push(to);
        left -= length;
        from = to;
    }
    if !is_gap {
        draw(&piece);
    }
}
