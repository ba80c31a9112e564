//! Curves drawn at random from the prior and from the posterior.

use super::fit::improper_prior;
use super::view::LayerView;
use crate::analysis::{Curve, CurveKind};
use crate::model::Kernel;
use crate::plot::chart::Chart;
use crate::plot::pen::Stroke;
use crate::plot::theme::Ink;
use crate::scene::{Layer, Scene};

pub const PRIOR: LayerView = LayerView {
    note: |frame| improper_prior(frame).or_else(|| linked(frame.scene())),
    ..LayerView::line(
        Layer::PriorSamples,
        "legend.priorSamples",
        Stroke::new(Ink::Prior.at(0.6), 1.0),
        |chart, frame, look| draw(chart, &frame.analysis.curve_of(CurveKind::PriorSamples), look.stroke),
    )
};

pub const POSTERIOR: LayerView = LayerView {
    note: |frame| linked(frame.scene()),
    ..LayerView::line(
        Layer::Samples,
        "legend.samples",
        Stroke::new(Ink::Posterior.at(0.55), 1.0),
        |chart, frame, look| draw(chart, &frame.analysis.curve_of(CurveKind::PosteriorSamples), look.stroke),
    )
};

/// Local fits share no joint posterior, so their sample curves are not true draws.
fn linked(scene: &Scene) -> Option<&'static str> {
    (scene.settings().kernel != Kernel::None).then_some("legend.note.linked")
}

fn draw(chart: &mut Chart, curve: &Curve, stroke: Stroke) {
    curve.samples.iter().for_each(|sample| chart.curve(&curve.x, sample, stroke));
}
