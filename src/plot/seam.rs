//! A circular input on the main plot: the seam, and each point again in the other turns.

use super::chart::Chart;
use super::geometry::{Pixel, Viewport};
use super::legend::LegendEntry;
use super::pen::Stroke;
use super::stage::Stage;
use super::theme::Ink;
use crate::model::Points;
use crate::scene::Interval;

const SEAM: Stroke = Stroke::new(Ink::Muted.solid(), 1.0).dashed(2.0, 3.0);
const COPY: Stroke = Stroke::new(Ink::Data.at(0.4), 1.0);

/// With more turns in view than this, neither seams nor copies could be told apart.
const MOST_TURNS: f64 = 50.0;
/// Beyond this many copies, an even sample of the points is copied.
const MOST_COPIES: f64 = 600.0;

pub fn legend(stage: &Stage) -> Vec<LegendEntry> {
    if stage.scene().turn().is_none() {
        return Vec::new();
    }
    let copies = LegendEntry::ring(stage.text.get("legend.copies").to_owned(), COPY);
    vec![LegendEntry::new(stage, "legend.seam", None, SEAM), copies]
}

pub fn draw(chart: &mut Chart, stage: &Stage) {
    let (scene, viewport) = (stage.scene(), chart.viewport);
    let Some(turn) = scene.turn().filter(|turn| viewport.x.width() <= MOST_TURNS * turn.width()) else {
        return;
    };
    let (bottom, top) = (viewport.y.low(), viewport.y.high());
    for (from, to) in [(viewport.x.low(), turn.low()), (turn.high(), viewport.x.high())] {
        if from < to {
            chart.band(&[from, to], &[bottom; 2], &[top; 2], Ink::Muted.at(0.07));
        }
    }
    for (_, x) in repeats(turn.low(), turn.width(), viewport.x) {
        chart.path(&[[x, bottom], [x, top]], SEAM);
    }

    let (points, revision, period) = (scene.points(), scene.revision(), turn.width());
    let resting = stage.analysis.cache.memo("copies", (revision.resting_points, viewport, period), || {
        let turns = viewport.x.width() / period;
        let originals = points.xs().iter().filter(|&&x| viewport.x.contains(x)).count() as f64;
        let stride = ((points.len() as f64 * turns - originals) / MOST_COPIES).ceil().max(1.0) as usize;
        let sample = (0..points.len()).step_by(stride).filter(|&index| Some(index) != revision.moving);
        sample.flat_map(|index| copies(points, index, period, viewport)).collect::<Vec<_>>()
    });
    resting.iter().for_each(|&at| chart.pen.ring(at, 2.8, COPY));
    for index in
        [revision.moving, stage.focus.hovered_point].into_iter().flatten().filter(|&i| i < points.len())
    {
        let stroke =
            if Some(index) == stage.focus.hovered_point { Stroke::new(Ink::Data.solid(), 1.5) } else { COPY };
        copies(points, index, period, viewport).for_each(|at| chart.pen.ring(at, 2.8, stroke));
    }
}

/// Where a point shows in turns other than its own.
fn copies(points: &Points, index: usize, period: f64, viewport: Viewport) -> impl Iterator<Item = Pixel> {
    let y = points.y(index);
    let others = repeats(points.x(index)[0], period, viewport.x)
        .filter(move |&(turns, _)| turns != 0.0 && viewport.y.contains(y));
    others.map(move |(_, x)| viewport.to_pixel([x, y]))
}

/// Each position in `range` that is a whole number of periods from `x`, with that number.
fn repeats(x: f64, period: f64, range: Interval) -> impl Iterator<Item = (f64, f64)> {
    let first = ((range.low() - x) / period).ceil();
    let turns = (0..=MOST_TURNS as u32).map(move |turn| first + f64::from(turn));
    turns.map(move |turns| (turns, x + turns * period)).take_while(move |&(_, x)| x <= range.high())
}
