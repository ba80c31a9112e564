use std::rc::Rc;

use plotters::element::{Circle, PathElement, Polygon};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor, ShapeStyle};
use serde::Serialize;

use super::geometry::{Pixel, Rect};
use super::surface::{Mark, Raster, SUBPIXELS, Surface, to_units};
use super::theme::{Ink, Paint, Theme};

const FONT_SIZE: f64 = 12.5;
pub const LINE_HEIGHT: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Stroke {
    pub paint: Paint,
    pub width: f64,
    /// The length of each dash and of each gap.
    pub dashes: Option<[f64; 2]>,
}

impl Stroke {
    pub const fn new(paint: Paint, width: f64) -> Self {
        Self { paint, width, dashes: None }
    }

    pub const fn dashed(self, dash: f64, gap: f64) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

/// Which part of a label sits at its position.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
}

/// Draws in pixels and inks on a figure of the given `size`.
pub struct Pen<'a> {
    surface: &'a mut dyn Surface,
    pub theme: &'a Theme,
    pub size: [f64; 2],
    /// Where the figure's top left corner is on the surface.
    origin: Pixel,
    /// Whether labels are left out, as they are from a miniature.
    pub is_wordless: bool,
    /// Whether the picture is in motion, so that its curves may have fewer corners.
    pub is_draft: bool,
}

impl<'a> Pen<'a> {
    pub fn new(surface: &'a mut dyn Surface, theme: &'a Theme, size: [f64; 2]) -> Self {
        Self { surface, theme, size, origin: [0.0; 2], is_wordless: false, is_draft: false }
    }

    /// A pen for the same figure, for a shorter time.
    pub fn borrowed(&mut self) -> Pen<'_> {
        self.part([0.0; 2], self.size)
    }

    /// A pen for a figure of `size` that lies inside this one, with its top left corner at `corner`.
    pub fn part(&mut self, corner: Pixel, size: [f64; 2]) -> Pen<'_> {
        Pen { origin: self.on_surface(corner), surface: self.surface, size, ..*self }
    }

    fn on_surface(&self, [x, y]: Pixel) -> Pixel {
        [self.origin[0] + x, self.origin[1] + y]
    }

    fn to_units(&self, at: Pixel) -> (i32, i32) {
        to_units(self.on_surface(at))
    }

    fn all_to_units(&self, points: &[Pixel]) -> Vec<(i32, i32)> {
        points.iter().map(|&point| self.to_units(point)).collect()
    }

    /// How many pixels a line may stray for the sake of fewer corners.
    fn tolerance(&self) -> f64 {
        if self.is_draft { 0.4 } else { 0.08 }
    }

    pub fn line(&mut self, points: &[Pixel], stroke: Stroke) {
        let style = self.theme.colour(stroke.paint).stroke_width(units(stroke.width));
        let path = self.all_to_units(&simplified(points, self.tolerance()));
        self.surface.draw(match stroke.dashes {
            None => Mark::Line(PathElement::new(path, style)),
            Some(pattern) => Mark::Dashed(path, style, pattern.map(units)),
        });
    }

    pub fn fill(&mut self, corners: &[Pixel], paint: Paint) {
        self.area(corners, self.theme.colour(paint).filled());
    }

    /// As [`fill`](Self::fill), in a colour that stands for a value rather than a meaning.
    pub fn fill_with(&mut self, corners: &[Pixel], [red, green, blue]: [u8; 3]) {
        self.area(corners, RGBColor(red, green, blue).filled());
    }

    fn area(&mut self, corners: &[Pixel], style: ShapeStyle) {
        if corners.len() > 2 {
            self.surface.draw(Mark::Area(Polygon::new(
                self.all_to_units(&simplified(corners, self.tolerance())),
                style,
            )));
        }
    }

    pub fn dot(&mut self, at: Pixel, radius: f64, paint: Paint) {
        self.circle(at, radius, self.theme.colour(paint).filled());
    }

    pub fn dot_with(&mut self, at: Pixel, radius: f64, [red, green, blue]: [u8; 3]) {
        self.circle(at, radius, RGBColor(red, green, blue).filled());
    }

    pub fn ring(&mut self, at: Pixel, radius: f64, stroke: Stroke) {
        self.circle(at, radius, self.theme.colour(stroke.paint).stroke_width(units(stroke.width)));
    }

    fn circle(&mut self, at: Pixel, radius: f64, style: ShapeStyle) {
        self.surface.draw(Mark::Dot(Circle::new(self.to_units(at), units(radius), style)));
    }

    /// Writes `text`, centred vertically on `at`.
    pub fn label(&mut self, text: &str, at: Pixel, align: Align, ink: Ink) {
        if self.is_wordless {
            return;
        }
        let horizontal = match align {
            Align::Start => HPos::Left,
            Align::Middle => HPos::Center,
            Align::End => HPos::Right,
        };
        let font =
            FontDesc::new(FontFamily::Name(&self.theme.font), FONT_SIZE * SUBPIXELS, FontStyle::Normal);
        let style = font.color(&self.theme.colour(ink.solid())).pos(Pos::new(horizontal, VPos::Center));
        // Control characters are not allowed in XML, even escaped.
        let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        self.surface.draw(Mark::Label(&text, self.to_units(at), style));
    }

    pub fn raster(&mut self, raster: &Raster, area: Rect) {
        let [[left, top], _, [right, bottom], _] = area.corners().map(|corner| self.on_surface(corner));
        self.surface.raster(raster, Rect { left, top, right, bottom });
    }

    /// Draws something costly that stays the same for as long as `identity` does. A surface keeps one such
    /// picture, so a figure should call this at most once.
    pub fn reuse(&mut self, identity: &Rc<()>, draw: &dyn Fn(&mut Pen)) {
        let Self { theme, size, origin, is_wordless, is_draft, .. } = *self;
        self.surface.reuse(identity, &|surface| {
            draw(&mut Pen { surface, theme, size, origin, is_wordless, is_draft })
        });
    }
}

/// A generous estimate, the same on every backend, so that an export has the layout of the page.
pub fn label_width(text: &str) -> f64 {
    let ems = |c: char| match c {
        _ if " .,:()iljtfr".contains(c) => 0.34,
        ..'\u{2e80}' => 0.62,
        _ => 1.0,
    };
    text.chars().map(ems).sum::<f64>() * FONT_SIZE
}

/// `text`, cut with an ellipsis if it is wider than `room`.
pub fn shortened(text: &str, room: f64) -> String {
    let mut kept: String = text.chars().take(200).collect();
    if label_width(&kept) > room {
        while label_width(&kept) + FONT_SIZE > room && kept.pop().is_some() {}
        kept.push('…');
    }
    kept
}

/// `text` on one line if it fits in `room`, or else on two, of which the second may be [`shortened`].
pub fn wrapped(text: &str, room: f64) -> Vec<String> {
    let spaces = text.match_indices(' ').map(|(index, _)| index);
    match spaces.take_while(|&index| label_width(&text[..index]) <= room).last() {
        Some(index) if label_width(text) > room => {
            vec![text[..index].to_owned(), shortened(&text[index + 1..], room)]
        }
        _ => vec![shortened(text, room)],
    }
}

fn units(length: f64) -> u32 {
    (length * SUBPIXELS).round() as u32
}

/// Leaves out the corners that move the line by less than anyone could see, since each costs a browser time.
fn simplified(points: &[Pixel], tolerance: f64) -> Vec<Pixel> {
    let mut kept: Vec<Pixel> = points.iter().take(1).copied().collect();
    let mut error = 0.0;
    for pair in points.windows(2).skip(1) {
        let (from, corner, to) = (kept[kept.len() - 1], pair[0], pair[1]);
        let [arriving, leaving, chord] =
            [(from, corner), (corner, to), (from, to)].map(|(a, b)| [b[0] - a[0], b[1] - a[1]]);
        error += (arriving[0] * chord[1] - arriving[1] * chord[0]).abs()
            / (chord[0] * chord[0] + chord[1] * chord[1]).sqrt();
        let goes_on = arriving[0] * leaving[0] + arriving[1] * leaving[1] > 0.0;
        if !(goes_on && error <= tolerance) {
            kept.push(corner);
            error = 0.0;
        }
    }
    kept.extend(points.iter().skip(1).next_back());
    kept
}
