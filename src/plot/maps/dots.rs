//! The points on a map. On the map of the mean each has the colour of its own value, so a misfit stands out.

use std::rc::Rc;

use super::colours::{ColourScale, Quantity};
use crate::analysis::{Slot, Thinned};
use crate::plot::drawing::{
    Align, Chart, Frame, Ink, LegendEntry, Pen, Projection, Stroke, Viewport, format_value, label_width,
};
use crate::scene::{Coordinate, Interval};

pub const PROJECTION: Projection = [Coordinate::Input(0), Coordinate::Input(1)];

/// More would hide the map, so only an even sample of them is drawn.
const MOST_DOTS: usize = 1000;
/// Large data needs the frame for its fit, and a smaller sample says as much about it.
const LARGE_DATA: usize = 20_000;
const MOST_DOTS_OF_LARGE: usize = 400;

/// The key is the revision of the points at rest, how many the fit has seen, and the ranges in view.
static SAMPLE: Slot<(u64, usize, Vec<Interval>), Rc<Thinned>> = Slot::new();

/// The revision of the points at rest, the step, the viewport, the theme's inks and the bands of colour.
type PictureKey = (u64, Option<usize>, Viewport, [[u8; 3]; 10], Vec<(f64, [u8; 3])>);

/// The identity of the picture of the dots, for each [`Quantity`].
static PICTURES: [Slot<PictureKey, Rc<()>>; 2] = [const { Slot::new() }; 2];

/// The points at rest that are drawn.
fn sample(frame: &Frame) -> Rc<Thinned> {
    let (scene, points) = (frame.scene(), frame.analysis.model().points());
    let (revision, ranges) = (scene.revision(), &scene.view().ranges.inputs);
    frame.analysis.cache.memo(&SAMPLE, (revision.resting_points, points.len(), ranges.clone()), || {
        let is_in_view = |index| ranges.iter().zip(points.x(index)).all(|(range, &x)| range.contains(x));
        let most = if points.len() > LARGE_DATA { MOST_DOTS_OF_LARGE } else { MOST_DOTS };
        let mut sample = Thinned::new(points.len(), most, is_in_view);
        sample.indices.retain(|&index| Some(index) != revision.moving);
        Rc::new(sample)
    })
}

/// Whether most of the points in view go undrawn.
pub fn is_crowded(frame: &Frame) -> bool {
    sample(frame).stride > 2
}

pub fn legend(frame: &Frame) -> Option<LegendEntry> {
    let stride = sample(frame).stride;
    let key = if stride == 1 { "legend.mapPoints" } else { "legend.mapSample" };
    let label = frame.text.fill(key, &[("stride", &stride.to_string())]);
    (!frame.scene().points().is_empty())
        .then(|| LegendEntry::ring(label, Stroke::new(Ink::Data.solid(), 1.0)))
}

pub fn draw(chart: &mut Chart, frame: &Frame, quantity: Quantity, scale: &ColourScale) {
    let (scene, sample, viewport) = (frame.scene(), sample(frame), chart.viewport);
    let room = viewport.area.width() * viewport.area.height() / sample.indices.len() as f64;
    let radius = (room.sqrt() / 7.0).clamp(1.8, 4.5);
    let draw_dot = |pen: &mut Pen, index: usize| {
        let Some(at) = viewport.locate(scene, PROJECTION, index) else { return };
        if quantity == Quantity::Mean {
            pen.dot(at, radius * 1.45, Ink::Paper.at(0.9));
            pen.dot(at, radius * 1.2, Ink::Data.solid());
            pen.dot_with(at, radius, scale.colour(scene.points().y(index)));
        } else {
            pen.dot(at, radius * 0.55 + 0.7, Ink::Paper.at(0.7));
            pen.dot(at, radius * 0.55, Ink::Data.solid());
        }
    };
    let colours = if quantity == Quantity::Mean { scale.bands.clone() } else { Vec::new() };
    let key = (scene.revision().resting_points, scene.view().step, viewport, chart.pen.theme.inks, colours);
    let identity = frame.analysis.cache.memo(&PICTURES[quantity as usize], key, Rc::default);
    chart.pen.reuse(&identity, &|pen| sample.indices.iter().for_each(|&index| draw_dot(pen, index)));
    if let Some(index) = scene.revision().moving {
        draw_dot(&mut chart.pen, index);
    }
}

/// Rings the hovered and the selected point, and writes their values beside them.
pub fn draw_focus(chart: &mut Chart, frame: &Frame) {
    let (scene, area) = (frame.scene(), chart.viewport.area);
    for index in [frame.focus.selected_point, frame.focus.hovered_point].into_iter().flatten() {
        let Some([x, y]) = chart.viewport.locate(scene, PROJECTION, index) else { continue };
        chart.pen.ring([x, y], 9.0, Stroke::new(Ink::Paper.solid(), 4.0));
        chart.pen.ring([x, y], 9.0, Stroke::new(Ink::Data.solid(), 1.5));

        let value = format_value(scene, Coordinate::Output, scene.points().y(index), 300.0);
        let (gap, align) = if x + 22.0 + label_width(&value) <= area.right {
            (14.0, Align::Start)
        } else {
            (-14.0, Align::End)
        };
        chart.tag(&value, [x + gap, y], align, Ink::Text);
    }
}
