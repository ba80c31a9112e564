use serde::Serialize;

use super::pen::Stroke;
use super::stage::Stage;
use super::theme::Paint;
use super::{discounts, layers, main_plot, maps, panels, seam};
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
    pub(super) fn new(stage: &Stage, key: &str, fill: Option<Paint>, stroke: Stroke) -> Self {
        let label = stage.text.fill(key, &[("level", &percent(stage.scene().display().level))]);
        Self { label, fill, stroke, is_ring: false }
    }

    pub(super) fn ring(label: String, stroke: Stroke) -> Self {
        Self { label, fill: None, stroke, is_ring: true }
    }
}

pub fn legend(stage: &Stage) -> Vec<LegendEntry> {
    let scene = stage.scene();
    let mut entries = layers::legend(stage);
    entries.extend(main_plot::ghost_legend(stage));
    entries.extend(discounts::legend(stage));
    entries.extend(maps::legend(stage));
    entries.extend(seam::legend(stage));
    entries.extend(panels::open(scene).map(|panel| (panel.legend)(stage)).unwrap_or_default());
    entries
}
