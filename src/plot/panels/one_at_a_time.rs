//! The posterior after each point in turn.

use serde::Serialize;

use super::densities::{self, Distribution, Look, POSTERIOR, PRIOR};
use super::{PanelView, kernel, query_line};
use crate::analysis::RunningSum;
use crate::model::{Model, Noise, Posterior, to_json};
use crate::plot::axes::Axis;
use crate::plot::chart::Chart;
use crate::plot::figure::Figure;
use crate::plot::interaction::{Handle, Interaction};
use crate::plot::pen::{Pen, Stroke};
use crate::plot::stage::Stage;
use crate::plot::theme::Ink;
use crate::scene::{Coordinate, MOST_STEPS, Panel};

pub const PANEL: PanelView = PanelView {
    panel: Panel::OneAtATime,
    // Tolerating outliers makes each point's weight depend on the others, so nothing simply adds up.
    applies: |scene| scene.settings().noise == Noise::Normal,
    figures: &[Figure { id: "tightening", draw: tightening }],
    overlay,
    legend: kernel::legend,
    readout,
};

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
struct Stepping {
    seen: usize,
    /// The last step before all the rest come at once.
    last: usize,
    /// w of the latest point at the query.
    weight: Option<f64>,
    sum: Option<RunningSum>,
    /// P⁻¹J, unless the posterior is improper.
    mean: Option<Vec<f64>>,
}

fn overlay(chart: &mut Chart, stage: &Stage) -> Vec<Handle> {
    let handles = kernel::overlay(chart, stage);
    let points = stage.analysis.model().points();
    let latest = points.len().checked_sub(1).map(|i| [points.x(i)[stage.scene().view().along], points.y(i)]);
    if let Some(at) = latest.and_then(|latest| chart.visible(latest)) {
        chart.pen.dot(at, 10.0, Ink::Paper.at(0.7));
        chart.pen.ring(at, 10.0, Stroke::new(Ink::Data.solid(), 2.0));
    }
    handles
}

/// The curve's value at the query: before any point, before the latest one, and now.
fn tightening(pen: &mut Pen, stage: &Stage) -> Interaction {
    let (analysis, query) = (&stage.analysis, &stage.scene().view().query);
    let curve_of = |model: &Model| model.estimate(query).ok().map(|estimate| estimate.curve());
    let (prior, before) =
        (curve_of(&analysis.prior()), analysis.previous_fit().and_then(|fit| curve_of(&fit)));
    let local = analysis.local();
    let now = local.proper().map(|posterior| posterior.at(&local.query).curve());
    let dashed = Stroke::new(Ink::Muted.solid(), 1.25).dashed(4.0, 3.0);
    let all = [
        (PRIOR, prior.as_ref().map(|t| t as &dyn Distribution)),
        (Look("density.before", dashed, 0.0), before.as_ref().map(|t| t as &dyn Distribution)),
        (Look("density.now", POSTERIOR.1, POSTERIOR.2), now.as_ref().map(|t| t as &dyn Distribution)),
    ];
    let title = stage.text.fill("step.axis", &[("x", &query_line::written(stage.scene()))]);
    densities::draw(
        pen,
        stage,
        Axis { title: &title, ..Axis::of(stage.scene(), Coordinate::Output) },
        &all,
        2,
    )
}

fn readout(stage: &Stage) -> String {
    let (points, footprint) = (stage.analysis.model().points(), stage.analysis.footprint());
    let kernel_weight = |i: usize| (*footprint).as_ref().map_or(1.0, |kernel| kernel.weight(points.x(i)));
    let weight = points.len().checked_sub(1).map(|i| points.weight(i) * kernel_weight(i));
    let last = stage.scene().points().len().saturating_sub(1).min(MOST_STEPS);
    let mean = stage.analysis.local().proper().map(Posterior::beta);
    to_json(&Stepping { seen: points.len(), last, weight, mean, sum: stage.analysis.running_sum() })
}
