//! Curves drawn at random from the prior and from the posterior.

use super::{LayerView, improper_prior};
use crate::analysis::{Curve, Trace};
use crate::model::Kernel;
use crate::plot::chart::Chart;
use crate::plot::pen::Stroke;
use crate::plot::theme::Ink;
use crate::scene::{Layer, Scene};

pub(super) const PRIOR: LayerView = LayerView {
    note: |stage| improper_prior(stage).or_else(|| linked(stage.scene())),
    ..LayerView::line(
        Layer::PriorSamples,
        "legend.priorSamples",
        Stroke::new(Ink::Prior.at(0.6), 1.0),
        |chart, stage, look| {
            let curve = stage.analysis.trace("prior samples", &stage.analysis.prior(), Trace::Samples);
            draw(chart, &curve, look.stroke);
        },
    )
};

pub(super) const POSTERIOR: LayerView = LayerView {
    note: |stage| linked(stage.scene()),
    ..LayerView::line(
        Layer::Samples,
        "legend.samples",
        Stroke::new(Ink::Posterior.at(0.55), 1.0),
        |chart, stage, look| {
            draw(chart, &stage.analysis.trace("samples", stage.analysis.model(), Trace::Samples), look.stroke)
        },
    )
};

/// Local fits share no joint posterior, so their sample curves are not true draws.
fn linked(scene: &Scene) -> Option<&'static str> {
    (scene.settings().kernel != Kernel::None).then_some("legend.note.linked")
}

fn draw(chart: &mut Chart, curve: &Curve, stroke: Stroke) {
    curve.samples.iter().for_each(|sample| chart.curve(&curve.x, sample, stroke));
}
