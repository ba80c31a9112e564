use super::axes::Axis;
use super::chart::Chart;
use super::figure::Figure;
use super::interaction::Interaction;
use super::pen::{Pen, Stroke};
use super::scatter::{Emphasis, Scatter};
use super::stage::Stage;
use super::theme::Ink;
use super::{layers, panels};
use crate::scene::{Coordinate, Ghost};

/// The points, the mean curve and its bands.
pub const FIGURE: Figure = Figure { id: "main", draw };

pub const GHOST: Stroke = Stroke::new(Ink::Muted.at(0.8), 2.0);

fn draw(pen: &mut Pen, stage: &Stage) -> Interaction {
    let scene = stage.scene();
    let projection = [Coordinate::Input(scene.view().along), Coordinate::Output];
    let mut chart = Chart::with_axes(pen, Axis::of(scene, projection[0]), Axis::of(scene, projection[1]));
    let scatter = Scatter::of("main scatter", &chart, stage, projection);

    // A dense cloud would hide the fit, so it goes underneath.
    if scatter.is_dense() {
        scatter.draw(&mut chart);
        Emphasis::of(stage, projection).veil(&mut chart, stage);
    }
    if let Some(ghost) = &scene.display().pinned {
        draw_ghost(&mut chart, ghost);
    }
    layers::draw(&mut chart, stage);
    let handles = panels::open(scene).map(|panel| (panel.overlay)(&mut chart, stage)).unwrap_or_default();
    if !scatter.is_dense() {
        scatter.draw(&mut chart);
    }
    scatter.draw_live_points(&mut chart, stage);
    Interaction { viewport: chart.viewport, projection: Some(projection), handles }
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
