use super::axes::Axis;
use super::chart::Chart;
use super::figure::Figure;
use super::interaction::Interaction;
use super::legend::LegendEntry;
use super::pen::{Pen, Stroke, label_width};
use super::scatter::{Emphasis, Scatter};
use super::stage::Stage;
use super::theme::Ink;
use super::{discounts, layers, maps, panels, seam};
use crate::scene::{Coordinate, Ghost};

/// The points, the mean curve and its bands.
pub const FIGURE: Figure = Figure { id: "main", draw };

pub const GHOST: Stroke = Stroke::new(Ink::Muted.at(0.8), 2.0);

fn draw(pen: &mut Pen, stage: &Stage) -> Interaction {
    let scene = stage.scene();
    let along = scene.view().along;
    let projection = [Coordinate::Input(along), Coordinate::Output];
    let [across, up] = projection.map(|coordinate| Axis::of(scene, coordinate));
    let slice_title = scene.view().query.get(1 - along).map(|&through| {
        let position = maps::slice_position(scene, along, through);
        stage.text.fill("map.sliceAxis", &[("title", across.title), ("position", &position)])
    });
    let title = slice_title.as_deref().filter(|title| label_width(title) < pen.size[0] - 62.0);
    let mut chart = Chart::with_axes(pen, Axis { title: title.unwrap_or(across.title), ..across }, up);
    seam::draw(&mut chart, stage);
    let scatter = Scatter::of(&chart, stage, projection);

    // A dense cloud would hide the fit, so it goes underneath.
    if scatter.is_dense() {
        scatter.draw(&mut chart);
        Emphasis::of(stage, projection).veil(&mut chart, stage);
    }
    let runs_this_way = |ghost: &&Ghost| ghost.slice.is_none_or(|(pinned_along, _)| pinned_along == along);
    if let Some(ghost) = scene.display().pinned.as_ref().filter(runs_this_way) {
        draw_ghost(&mut chart, ghost);
    }
    layers::draw(&mut chart, stage);
    let handles = panels::open(scene).map(|panel| (panel.overlay)(&mut chart, stage)).unwrap_or_default();
    if !scatter.is_dense() {
        scatter.draw(&mut chart);
    }
    scatter.draw_live_points(&mut chart, stage);
    discounts::draw(&mut chart, stage, projection);
    Interaction { viewport: chart.viewport, projection: Some(projection), handles }
}

pub fn ghost_legend(stage: &Stage) -> Option<LegendEntry> {
    let scene = stage.scene();
    let mut entry = LegendEntry::new(stage, "legend.pinned", None, GHOST);
    if let Some((along, through)) =
        scene.display().pinned.as_ref()?.slice.filter(|_| scene.points().inputs() == 2)
    {
        let position = maps::slice_position(scene, along, through);
        entry.label = stage.text.fill("legend.pinnedSlice", &[("position", &position)]);
    }
    Some(entry)
}

fn draw_ghost(chart: &mut Chart, ghost: &Ghost) {
    let x = ghost.range.grid(ghost.samples.len());
    let offset = |credible: f64, predictive: f64| -> Vec<f64> {
        let at = |[mean, inner, outer]: [f64; 3]| mean + credible * inner + predictive * outer;
        ghost.samples.iter().map(|sample| sample.map_or(f64::NAN, at)).collect()
    };
    chart.band(&x, &offset(-1.0, 0.0), &offset(1.0, 0.0), Ink::Muted.at(0.16));
    for side in [-1.0, 1.0] {
        chart.curve(&x, &offset(0.0, side), Stroke { width: 1.0, ..GHOST }.dashed(5.0, 4.0));
    }
    chart.curve(&x, &offset(0.0, 0.0), GHOST);
}
