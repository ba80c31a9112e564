//! What can be switched on over the main plot.

use super::chart::Chart;
use super::legend::LegendEntry;
use super::pen::Stroke;
use super::stage::Stage;
use super::theme::{Ink, Paint};
use crate::analysis::CURVE_SAMPLES;
use crate::scene::{Layer, Scene};

/// How a layer is shown.
pub struct LayerView {
    pub layer: Layer,
    applies: fn(&Scene) -> bool,
    /// Its key in the text table, and its look.
    pub key: &'static str,
    pub fill: Option<Paint>,
    pub stroke: Stroke,
    draw: fn(&mut Chart, &Stage, &LayerView),
}

/// From the bottom up.
const LAYERS: &[LayerView] = &[
    LayerView {
        layer: Layer::Predictive,
        applies: |_| true,
        key: "legend.predictive",
        fill: Some(Ink::Posterior.at(0.1)),
        stroke: Stroke::new(Ink::Posterior.at(0.75), 1.0).dashed(5.0, 4.0),
        draw: |chart, stage, look| {
            let curve = stage.analysis.curve();
            look.band(chart, &curve.x, [&curve.bands.predictive_lower, &curve.bands.predictive_upper]);
        },
    },
    LayerView {
        layer: Layer::Credible,
        applies: |_| true,
        key: "legend.credible",
        fill: Some(Ink::Posterior.at(0.22)),
        stroke: Stroke::new(Ink::Posterior.at(0.5), 0.75),
        draw: |chart, stage, look| {
            let curve = stage.analysis.curve();
            look.band(chart, &curve.x, [&curve.bands.credible_lower, &curve.bands.credible_upper]);
        },
    },
    LayerView {
        layer: Layer::Truth,
        applies: |scene| scene.source().truth.is_some() && scene.points().inputs() == 1,
        key: "legend.truth",
        fill: None,
        stroke: Stroke::new(Ink::Truth.solid(), 2.0).dashed(9.0, 5.0),
        draw: |chart, stage, look| {
            let Some(truth) = stage.scene().source().truth else { return };
            let points: Vec<_> =
                chart.viewport.x.grid(2 * CURVE_SAMPLES).into_iter().map(|x| [x, truth.mean(x)]).collect();
            chart.path(&points, look.stroke);
        },
    },
    LayerView {
        layer: Layer::Mean,
        applies: |_| true,
        key: "legend.mean",
        fill: None,
        stroke: Stroke::new(Ink::Posterior.solid(), 2.5),
        draw: |chart, stage, look| {
            let curve = stage.analysis.curve();
            let paint = look.stroke.paint.ink.at(if curve.is_outdated { 0.35 } else { 1.0 });
            chart.curve(&curve.x, &curve.bands.mean, Stroke { paint, ..look.stroke });
        },
    },
];

impl LayerView {
    pub fn draw(&self, chart: &mut Chart, stage: &Stage) {
        (self.draw)(chart, stage, self);
    }

    pub fn legend(&self, stage: &Stage) -> LegendEntry {
        LegendEntry::new(stage, self.key, self.fill, self.stroke)
    }

    fn band(&self, chart: &mut Chart, x: &[f64], [lower, upper]: [&[f64]; 2]) {
        if let Some(fill) = self.fill {
            chart.band(x, lower, upper, fill);
        }
        chart.curve(x, lower, self.stroke);
        chart.curve(x, upper, self.stroke);
    }
}

/// The layers that get a switch, from the top down.
pub fn available_layers(scene: &Scene) -> Vec<Layer> {
    LAYERS.iter().rev().filter(|view| (view.applies)(scene)).map(|view| view.layer).collect()
}

/// The layers that are on, from the bottom up.
pub fn shown(scene: &Scene) -> impl DoubleEndedIterator<Item = &'static LayerView> {
    LAYERS.iter().filter(|view| (view.applies)(scene) && scene.display().shows(view.layer))
}
