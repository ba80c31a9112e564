//! The prior, the posterior's mean and bands, and the truth that they aim at.

use super::view::LayerView;
use crate::analysis::{CURVE_SAMPLES, CurveKind};
use crate::plot::frame::Frame;
use crate::plot::pen::Stroke;
use crate::plot::theme::Ink;
use crate::scene::Layer;

pub const TRUTH: Stroke = Stroke::new(Ink::Truth.solid(), 2.0).dashed(9.0, 5.0);

pub const PRIOR: LayerView = LayerView {
    fill: Some(Ink::Prior.at(0.06)),
    note: improper_prior,
    ..LayerView::line(
        Layer::Prior,
        "legend.prior",
        Stroke::new(Ink::Prior.at(0.7), 1.0),
        |chart, frame, look| {
            let curve = frame.analysis.curve_of(CurveKind::Prior);
            look.band(chart, &curve.x, [&curve.bands.credible_lower, &curve.bands.credible_upper]);
            chart.curve(&curve.x, &curve.bands.mean, Stroke::new(Ink::Prior.solid(), 1.5));
        },
    )
};

pub const PREDICTIVE: LayerView = LayerView {
    fill: Some(Ink::Posterior.at(0.1)),
    ..LayerView::line(
        Layer::Predictive,
        "legend.predictive",
        Stroke::new(Ink::Posterior.at(0.75), 1.0).dashed(5.0, 4.0),
        |chart, frame, look| {
            let curve = frame.analysis.curve();
            look.band(chart, &curve.x, [&curve.bands.predictive_lower, &curve.bands.predictive_upper]);
        },
    )
};

pub const CREDIBLE: LayerView = LayerView {
    fill: Some(Ink::Posterior.at(0.22)),
    ..LayerView::line(
        Layer::Credible,
        "legend.credible",
        Stroke::new(Ink::Posterior.at(0.5), 0.75),
        |chart, frame, look| {
            let curve = frame.analysis.curve();
            look.band(chart, &curve.x, [&curve.bands.credible_lower, &curve.bands.credible_upper]);
        },
    )
};

pub const TRUE_CURVE: LayerView = LayerView {
    applies: |scene| scene.true_curve().is_some(),
    ..LayerView::line(Layer::Truth, "legend.truth", TRUTH, |chart, frame, look| {
        let Some(truth) = frame.scene().true_curve() else { return };
        let (x, y) = frame.analysis.across(2 * CURVE_SAMPLES, |x| truth.mean(x[0]));
        chart.curve(&x, &y, look.stroke);
    })
};

pub const MEAN: LayerView = LayerView::line(
    Layer::Mean,
    "legend.mean",
    Stroke::new(Ink::Posterior.solid(), 2.5),
    |chart, frame, look| {
        let curve = frame.analysis.curve();
        let paint = look.stroke.paint.ink.at(if curve.is_outdated { 0.35 } else { 1.0 });
        chart.curve(&curve.x, &curve.bands.mean, Stroke { paint, ..look.stroke });
    },
);

pub fn improper_prior(frame: &Frame) -> Option<&'static str> {
    frame.analysis.prior().estimate(&frame.scene().view().query).err().map(|_| "legend.note.improper")
}
