//! What can be switched on over the main plot.

mod samples;
mod workings;

use super::chart::Chart;
use super::legend::LegendEntry;
use super::pen::Stroke;
use super::stage::Stage;
use super::theme::{Ink, Paint};
use crate::analysis::{CURVE_SAMPLES, Trace};
use crate::scene::{Layer, Scene};

/// How a layer is shown.
struct LayerView {
    layer: Layer,
    applies: fn(&Scene) -> bool,
    /// Its key in the text table, and its look.
    key: &'static str,
    fill: Option<Paint>,
    stroke: Stroke,
    /// The key of a caveat for the legend, if one is due.
    note: fn(&Stage) -> Option<&'static str>,
    draw: Draw,
}

type Draw = fn(&mut Chart, &Stage, &LayerView);

/// From the bottom up.
const LAYERS: &[LayerView] = &[
    workings::BASIS,
    PRIOR,
    samples::PRIOR,
    PREDICTIVE,
    CREDIBLE,
    samples::POSTERIOR,
    workings::RESIDUALS,
    TRUE_CURVE,
    MEAN,
    workings::LEAST_SQUARES,
];

pub const TRUTH: Stroke = Stroke::new(Ink::Truth.solid(), 2.0).dashed(9.0, 5.0);

const PRIOR: LayerView = LayerView {
    fill: Some(Ink::Prior.at(0.06)),
    note: improper_prior,
    ..LayerView::line(
        Layer::Prior,
        "legend.prior",
        Stroke::new(Ink::Prior.at(0.7), 1.0),
        |chart, stage, look| {
            let curve = stage.analysis.trace("prior curve", &stage.analysis.prior(), Trace::Bands);
            look.band(chart, &curve.x, [&curve.bands.credible_lower, &curve.bands.credible_upper]);
            chart.curve(&curve.x, &curve.bands.mean, Stroke::new(Ink::Prior.solid(), 1.5));
        },
    )
};

const PREDICTIVE: LayerView = LayerView {
    fill: Some(Ink::Posterior.at(0.1)),
    ..LayerView::line(
        Layer::Predictive,
        "legend.predictive",
        Stroke::new(Ink::Posterior.at(0.75), 1.0).dashed(5.0, 4.0),
        |chart, stage, look| {
            let curve = stage.analysis.curve();
            look.band(chart, &curve.x, [&curve.bands.predictive_lower, &curve.bands.predictive_upper]);
        },
    )
};

const CREDIBLE: LayerView = LayerView {
    fill: Some(Ink::Posterior.at(0.22)),
    ..LayerView::line(
        Layer::Credible,
        "legend.credible",
        Stroke::new(Ink::Posterior.at(0.5), 0.75),
        |chart, stage, look| {
            let curve = stage.analysis.curve();
            look.band(chart, &curve.x, [&curve.bands.credible_lower, &curve.bands.credible_upper]);
        },
    )
};

const TRUE_CURVE: LayerView = LayerView {
    applies: |scene| scene.true_curve().is_some(),
    ..LayerView::line(Layer::Truth, "legend.truth", TRUTH, |chart, stage, look| {
        let Some(truth) = stage.scene().true_curve() else { return };
        let (x, y) = stage.analysis.across(2 * CURVE_SAMPLES, |x| truth.mean(x[0]));
        chart.curve(&x, &y, look.stroke);
    })
};

const MEAN: LayerView = LayerView::line(
    Layer::Mean,
    "legend.mean",
    Stroke::new(Ink::Posterior.solid(), 2.5),
    |chart, stage, look| {
        let curve = stage.analysis.curve();
        let paint = look.stroke.paint.ink.at(if curve.is_outdated { 0.35 } else { 1.0 });
        chart.curve(&curve.x, &curve.bands.mean, Stroke { paint, ..look.stroke });
    },
);

fn improper_prior(stage: &Stage) -> Option<&'static str> {
    stage.analysis.prior().estimate(&stage.scene().view().query).err().map(|_| "legend.note.improper")
}

impl LayerView {
    /// A layer without a fill or a caveat, that suits every scene.
    const fn line(layer: Layer, key: &'static str, stroke: Stroke, draw: Draw) -> Self {
        Self { layer, applies: |_| true, key, fill: None, stroke, note: |_| None, draw }
    }

    fn legend(&self, stage: &Stage) -> LegendEntry {
        let mut entry = LegendEntry::new(stage, self.key, self.fill, self.stroke);
        if let Some(note) = (self.note)(stage) {
            entry.label = stage.text.fill(note, &[("label", &entry.label)]);
        }
        entry
    }

    fn band(&self, chart: &mut Chart, x: &[f64], [lower, upper]: [&[f64]; 2]) {
        if let Some(fill) = self.fill {
            chart.band(x, lower, upper, fill);
        }
        chart.curve(x, lower, self.stroke);
        chart.curve(x, upper, self.stroke);
    }
}

/// The layers that suit the scene, in the order of [`Layer`], which puts the most important first.
fn listed(scene: &Scene) -> impl Iterator<Item = &'static LayerView> {
    let in_order =
        (0..LAYERS.len()).filter_map(|rank| LAYERS.iter().find(|view| view.layer as usize == rank));
    in_order.filter(|view| (view.applies)(scene))
}

/// The layers that get a switch.
pub fn available_layers(scene: &Scene) -> Vec<Layer> {
    listed(scene).map(|view| view.layer).collect()
}

/// Draws the layers that are on.
pub fn draw(chart: &mut Chart, stage: &Stage) {
    let scene = stage.scene();
    for view in LAYERS.iter().filter(|view| (view.applies)(scene) && scene.display().shows(view.layer)) {
        (view.draw)(chart, stage, view);
    }
}

/// Explains the layers that are on.
pub fn legend(stage: &Stage) -> Vec<LegendEntry> {
    let scene = stage.scene();
    listed(scene).filter(|view| scene.display().shows(view.layer)).map(|view| view.legend(stage)).collect()
}
