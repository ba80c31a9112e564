//! The posterior after each point in turn.

use std::iter::successors;

use serde::Serialize;

use super::densities::{self, Look, POSTERIOR, PRIOR};
use super::view::PanelView;
use super::{kernel, query_line};
use crate::analysis::RunningSum;
use crate::model::{Model, Noise, Posterior};
use crate::plot::drawing::{Axis, Chart, Figure, Frame, Handle, Ink, Interaction, Pen, Stroke};
use crate::scene::{Coordinate, MOST_STEPS};

pub const VIEW: PanelView = PanelView {
    // Tolerating outliers makes each point's weight depend on the others, so nothing simply adds up.
    applies: |scene| scene.settings().noise == Noise::Normal,
    figures: &[Figure { id: "tightening", draw: tightening }],
    overlay,
    legend: kernel::legend,
};

/// The slider and the player take points singly up to here, and then in growing strides.
const SINGLE_STEPS: usize = 200;
const STRIDE: f64 = 1.05;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct SteppingReadout {
    seen: usize,
    /// The last step before all the rest come at once.
    last: usize,
    /// The numbers of points that the slider and the player stop at.
    stops: Vec<usize>,
    /// w of the latest point at the query.
    weight: Option<f64>,
    sum: Option<RunningSum>,
    /// P⁻¹J, unless the posterior is improper.
    mean: Option<Vec<f64>>,
}

fn overlay(chart: &mut Chart, frame: &Frame) -> Vec<Handle> {
    let handles = kernel::overlay(chart, frame);
    let points = frame.analysis.model().points();
    let latest = points.len().checked_sub(1).map(|i| [points.x(i)[frame.scene().view().along], points.y(i)]);
    if let Some(at) = latest.and_then(|latest| chart.viewport.visible(latest)) {
        chart.pen.dot(at, 10.0, Ink::Paper.at(0.7));
        chart.pen.ring(at, 10.0, Stroke::new(Ink::Data.solid(), 2.0));
    }
    handles
}

/// The curve's value at the query: before any point, before the latest one, and now.
fn tightening(pen: &mut Pen, frame: &Frame) -> Interaction {
    let (analysis, query) = (&frame.analysis, &frame.scene().view().query);
    let curve_of = |model: &Model| model.estimate(query).ok().map(|estimate| estimate.curve());
    let (prior, before) =
        (curve_of(&analysis.prior()), analysis.previous_fit().and_then(|fit| curve_of(&fit)));
    let local = analysis.local();
    let now = local.proper().map(|posterior| posterior.at(&local.query).curve());
    let dashed = Stroke::new(Ink::Muted.solid(), 1.25).dashed(4.0, 3.0);
    let all = [
        (PRIOR, prior),
        (Look { key: "density.before", stroke: dashed, shade: 0.0 }, before),
        (Look { key: "density.now", ..POSTERIOR }, now),
    ];
    let title = frame.text.fill("step.axis", &[("x", &query_line::written(frame.scene()))]);
    densities::draw(
        pen,
        frame,
        Axis { title: &title, ..Axis::of(frame.scene(), Coordinate::Output) },
        &all,
        2,
    )
}

pub fn readout(frame: &Frame) -> SteppingReadout {
    let (points, footprint) = (frame.analysis.model().points(), frame.analysis.footprint());
    let kernel_weight = |i: usize| footprint.as_ref().map_or(1.0, |kernel| kernel.weight(points.x(i)));
    let weight = points.len().checked_sub(1).map(|i| points.weight(i) * kernel_weight(i));
    let count = frame.scene().points().len();
    let last = count.saturating_sub(1).min(MOST_STEPS);
    let next = |&stop: &usize| {
        Some(if stop < SINGLE_STEPS { stop + 1 } else { (stop as f64 * STRIDE).ceil() as usize })
    };
    let stops =
        successors(Some(0), next).take_while(|&stop| stop < count && stop <= last).chain([count]).collect();
    let mean = frame.analysis.local().proper().map(Posterior::beta);
    let sum = frame.analysis.working().as_ref().map(|working| working.running_sum.clone());
    SteppingReadout { seen: points.len(), last, stops, weight, mean, sum }
}
