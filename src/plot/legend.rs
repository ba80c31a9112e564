use serde::Serialize;

use super::pen::Stroke;
use super::stage::Stage;
use super::theme::Paint;
use super::{layers, main_plot, panels};
use crate::text::percent;

/// One mark of the main plot, explained. With a `fill` it is a band, and `stroke` is its edge.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct LegendEntry {
    pub label: String,
    pub fill: Option<Paint>,
    pub stroke: Stroke,
}

impl LegendEntry {
    pub(super) fn new(stage: &Stage, key: &str, fill: Option<Paint>, stroke: Stroke) -> Self {
        let label = stage.text.fill(key, &[("level", &percent(stage.scene().display().level))]);
        Self { label, fill, stroke }
    }
}

pub fn legend(stage: &Stage) -> Vec<LegendEntry> {
    let scene = stage.scene();
    let mut entries = layers::legend(stage);
    if scene.display().pinned.is_some() {
        entries.push(LegendEntry::new(stage, "legend.pinned", None, main_plot::GHOST));
    }
    entries.extend(panels::open(scene).map(|panel| (panel.legend)(stage)).unwrap_or_default());
    entries
}
