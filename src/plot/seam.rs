//! A circular input on the main plot: the seam, and each point again in the other turns.

use std::rc::Rc;

use super::drawing::{Chart, Frame, Ink, LegendEntry, Pixel, Stroke, Viewport};
use crate::analysis::{Slot, Thinned};
use crate::model::Points;
use crate::scene::{Interval, Scene};

const SEAM: Stroke = Stroke::new(Ink::Muted.solid(), 1.0).dashed(2.0, 3.0);
const COPY: Stroke = Stroke::new(Ink::Data.at(0.4), 1.0);

/// With more turns in view than this, neither seams nor copies could be told apart.
const MOST_TURNS: f64 = 50.0;
/// Beyond this many copies, an even sample of the points is copied.
const MOST_COPIES: usize = 600;

/// The key is the revision of the points at rest, the viewport and the period.
static COPIES: Slot<(u64, Viewport, f64), Rc<[Pixel]>> = Slot::new();

pub fn legend(frame: &Frame) -> Vec<LegendEntry> {
    if frame.scene().turn().is_none() {
        return Vec::new();
    }
    let copies = LegendEntry::ring(frame.text.get("legend.copies").to_owned(), COPY);
    vec![LegendEntry::new(frame, "legend.seam", None, SEAM), copies]
}

/// One turn of a circular input, unless too many are in view to draw them.
pub fn turn_on_show(scene: &Scene) -> Option<Interval> {
    scene.turn().filter(|turn| scene.scale_across().range().width() <= MOST_TURNS * turn.width())
}

pub fn draw(chart: &mut Chart, frame: &Frame) {
    let (scene, viewport) = (frame.scene(), chart.viewport);
    let across = viewport.x.range();
    let Some(turn) = turn_on_show(scene) else { return };
    let [bottom, top] = viewport.y.range().into();
    for (from, to) in [(across.low(), turn.low()), (turn.high(), across.high())] {
        if from < to {
            chart.band(&[from, to], &[bottom; 2], &[top; 2], Ink::Muted.at(0.07));
        }
    }
    for (_, x) in repeats(turn.low(), turn.width(), across) {
        chart.vertical_line(x, SEAM);
    }

    let (points, revision, period) = (scene.points(), scene.revision(), turn.width());
    let resting = frame.analysis.cache.memo(&COPIES, (revision.resting_points, viewport, period), || {
        let most = MOST_COPIES / (across.width() / period).floor().max(1.0) as usize;
        let sample = Thinned::new(points.len(), most, |index| has_copy(points.xs()[index], period, across));
        let sample = sample.indices.into_iter().filter(|&index| Some(index) != revision.moving);
        sample.flat_map(|index| copies(points, index, period, viewport)).collect()
    });
    resting.iter().for_each(|&at| chart.pen.ring(at, 2.8, COPY));
    for index in
        [revision.moving, frame.focus.hovered_point].into_iter().flatten().filter(|&i| i < points.len())
    {
        let stroke =
            if Some(index) == frame.focus.hovered_point { Stroke::new(Ink::Data.solid(), 1.5) } else { COPY };
        copies(points, index, period, viewport).for_each(|at| chart.pen.ring(at, 2.8, stroke));
    }
}

/// Where a point shows in turns other than its own.
fn copies(points: &Points, index: usize, period: f64, viewport: Viewport) -> impl Iterator<Item = Pixel> {
    let y = points.y(index);
    let others = repeats(points.x(index)[0], period, viewport.x.range())
        .filter(move |&(turns, _)| turns != 0.0 && viewport.y.range().contains(y));
    others.map(move |(_, x)| viewport.to_pixel([x, y]))
}

/// Whether `x` has one of those in `range`.
fn has_copy(x: f64, period: f64, range: Interval) -> bool {
    let first = ((range.low() - x) / period).ceil();
    x + (if first == 0.0 { 1.0 } else { first }) * period <= range.high()
}

/// Each position in `range` that is a whole number of periods from `x`, with that number.
fn repeats(x: f64, period: f64, range: Interval) -> impl Iterator<Item = (f64, f64)> {
    let first = ((range.low() - x) / period).ceil();
    let turns = (0..=MOST_TURNS as u32).map(move |turn| first + f64::from(turn));
    turns.map(move |turns| (turns, x + turns * period)).take_while(move |&(_, x)| x <= range.high())
}
