use super::clip;
use super::geometry::{Pixel, Rect, Viewport};
use super::pen::{Pen, Stroke};
use super::theme::Paint;
use crate::scene::{Interval, Scale};

/// Draws in data units, clipped to a viewport. A NaN makes a gap.
pub struct Chart<'a> {
    pub pen: Pen<'a>,
    pub viewport: Viewport,
}

impl Chart<'_> {
    pub fn path(&mut self, points: &[[f64; 2]], stroke: Stroke) {
        for piece in clip::line(&self.pixels(points), self.viewport.area) {
            self.pen.line(&piece, stroke);
        }
    }

    pub fn curve(&mut self, x: &[f64], y: &[f64], stroke: Stroke) {
        self.path(&x.iter().zip(y).map(|(&x, &y)| [x, y]).collect::<Vec<_>>(), stroke);
    }

    /// A line across the whole chart at height `y`.
    pub fn horizontal_line(&mut self, y: f64, stroke: Stroke) {
        self.path(&<[f64; 2]>::from(self.viewport.x.range()).map(|x| [x, y]), stroke);
    }

    /// A line up the whole chart at `x`.
    pub fn vertical_line(&mut self, x: f64, stroke: Stroke) {
        self.path(&<[f64; 2]>::from(self.viewport.y.range()).map(|y| [x, y]), stroke);
    }

    pub fn polygon(&mut self, corners: &[[f64; 2]], paint: Paint) {
        self.pen.fill(&clip::polygon(&self.pixels(corners), self.viewport.area), paint);
    }

    /// Fills between two curves.
    pub fn band(&mut self, x: &[f64], lower: &[f64], upper: &[f64], paint: Paint) {
        let columns: Vec<[f64; 3]> =
            x.iter().zip(lower).zip(upper).map(|((&x, &low), &high)| [x, low, high]).collect();
        for stretch in columns.split(|column| column.iter().any(|value| value.is_nan())) {
            let (below, above) =
                (stretch.iter().map(|&[x, low, _]| [x, low]), stretch.iter().map(|&[x, _, high]| [x, high]));
            self.polygon(&below.chain(above.rev()).collect::<Vec<_>>(), paint);
        }
    }

    pub fn dot(&mut self, at: [f64; 2], radius: f64, paint: Paint) {
        if let Some(pixel) = self.viewport.visible(at) {
            self.pen.dot(pixel, radius, paint);
        }
    }

    /// A strip along the bottom, with the same horizontal axis and a vertical range of its own.
    pub fn foot(&mut self, y: Interval) -> Chart<'_> {
        let whole = self.viewport.area;
        let area = Rect { top: whole.bottom - (0.2 * whole.height()).min(70.0), ..whole };
        Chart { pen: self.pen.borrowed(), viewport: Viewport { area, y: Scale::linear(y), ..self.viewport } }
    }

    fn pixels(&self, points: &[[f64; 2]]) -> Vec<Pixel> {
        points.iter().map(|&point| self.viewport.to_pixel(point)).collect()
    }
}
