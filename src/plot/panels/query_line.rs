//! The draggable line that marks the query, for every panel whose numbers depend on it.

use std::rc::Rc;

use crate::model::Kernel;
use crate::plot::axes::format_value;
use crate::plot::chart::Chart;
use crate::plot::geometry::Pixel;
use crate::plot::interaction::{Grip, Handle};
use crate::plot::pen::{Pen, Stroke};
use crate::plot::stage::Stage;
use crate::plot::theme::Ink;
use crate::scene::{Command, Coordinate, Scene};
use crate::text::to_decimals;

const KNOB_RADIUS: f64 = 6.5;

/// Draws the line on a chart that has the main plot's horizontal axis. A query out of sight leaves its knob
/// at the edge, from where it can be fetched back.
pub fn overlay(chart: &mut Chart, stage: &Stage) -> Vec<Handle> {
    let (view, viewport) = (stage.scene().view(), chart.viewport);
    let x = view.query[view.along];
    draw_line(chart, stage);
    let at = viewport.area.clamp([viewport.to_pixel([x, 0.0])[0], viewport.area.top + 2.0 * KNOB_RADIUS]);
    draw_knob(&mut chart.pen, stage, at);

    // The roundest numbers that still move smoothly.
    let decimals = -(2.0 * viewport.resolution()[0]).log10().floor() as i32;
    let moved = move |scene: &Scene, [x, _]: [f64; 2]| {
        let mut view = scene.view().clone();
        view.query[view.along] = to_decimals(x, decimals);
        Command::Look(Box::new(view))
    };
    let label = stage.text.fill("query.handle", &[("x", &written(stage.scene()))]);
    vec![Handle { label, control: None, at, grip: Grip::Vertical, moved: Rc::new(moved) }]
}

/// The line alone, where it cannot be dragged.
pub fn draw_line(chart: &mut Chart, stage: &Stage) {
    let (view, up) = (stage.scene().view(), chart.viewport.y);
    let x = view.query[view.along];
    chart.path(&[[x, up.low()], [x, up.high()]], Stroke::new(Ink::Kernel.at(0.85), 1.5));
}

/// As [`overlay`], for numbers that depend on the query only under a kernel.
pub fn overlay_if_local(chart: &mut Chart, stage: &Stage) -> Vec<Handle> {
    if stage.scene().settings().kernel == Kernel::None { Vec::new() } else { overlay(chart, stage) }
}

/// The query's place along the main plot, as text.
pub fn written(scene: &Scene) -> String {
    let (view, along) = (scene.view(), Coordinate::Input(scene.view().along));
    format_value(scene.source().axis(along), view.query[view.along], view.ranges.of(along).width() / 1000.0)
}

/// A knob that slides sideways.
pub fn draw_knob(pen: &mut Pen, stage: &Stage, [x, y]: Pixel) {
    if stage.focus.is_on_paper {
        return;
    }
    pen.dot([x, y], KNOB_RADIUS + 1.5, Ink::Paper.solid());
    pen.dot([x, y], KNOB_RADIUS, Ink::Kernel.solid());
    for side in [-1.0, 1.0] {
        pen.fill(&[[x + side, y - 2.7], [x + 4.5 * side, y], [x + side, y + 2.7]], Ink::Paper.solid());
    }
}
