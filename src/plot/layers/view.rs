use crate::plot::chart::Chart;
use crate::plot::frame::Frame;
use crate::plot::legend::LegendEntry;
use crate::plot::pen::Stroke;
use crate::plot::theme::Paint;
use crate::scene::{Layer, Scene};

/// How a layer is shown.
pub struct LayerView {
    pub layer: Layer,
    pub applies: fn(&Scene) -> bool,
    /// Its key in the text table, and its look.
    pub key: &'static str,
    pub fill: Option<Paint>,
    pub stroke: Stroke,
    /// The key of a caveat for the legend, if one is due.
    pub note: fn(&Frame) -> Option<&'static str>,
    pub draw: Draw,
}

type Draw = fn(&mut Chart, &Frame, &LayerView);

impl LayerView {
    /// A layer without a fill or a caveat, that suits every scene.
    pub const fn line(layer: Layer, key: &'static str, stroke: Stroke, draw: Draw) -> Self {
        Self { layer, applies: |_| true, key, fill: None, stroke, note: |_| None, draw }
    }

    pub fn legend(&self, frame: &Frame) -> LegendEntry {
        let mut entry = LegendEntry::new(frame, self.key, self.fill, self.stroke);
        if let Some(note) = (self.note)(frame) {
            entry.label = frame.text.fill(note, &[("label", &entry.label)]);
        }
        entry
    }

    pub fn band(&self, chart: &mut Chart, x: &[f64], [lower, upper]: [&[f64]; 2]) {
        if let Some(fill) = self.fill {
            chart.band(x, lower, upper, fill);
        }
        chart.curve(x, lower, self.stroke);
        chart.curve(x, upper, self.stroke);
    }
}
