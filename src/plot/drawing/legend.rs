use serde::Serialize;

use super::frame::Frame;
use super::pen::Stroke;
use super::theme::Paint;
use crate::text::percent;

/// One mark of the main plot, explained. With a `fill` it is a band, and `stroke` is its edge.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LegendEntry {
    pub label: String,
    pub fill: Option<Paint>,
    pub stroke: Stroke,
    /// The stroke goes round a point.
    pub is_ring: bool,
}

impl LegendEntry {
    pub fn new(frame: &Frame, key: &str, fill: Option<Paint>, stroke: Stroke) -> Self {
        let label = frame.text.fill(key, &[("level", &percent(frame.scene().display().level))]);
        Self { label, fill, stroke, is_ring: false }
    }

    pub fn ring(label: String, stroke: Stroke) -> Self {
        Self { label, fill: None, stroke, is_ring: true }
    }
}
