//! The views under the plot, one file each.

mod at_this_x;
mod calibration;
mod choose;
mod coefficients;
mod densities;
mod equations;
mod facts;
mod kernel;
mod noise;
mod one_at_a_time;
mod query_line;

use super::chart::Chart;
use super::figure::Figure;
use super::interaction::Handle;
use super::legend::LegendEntry;
use super::stage::Stage;
use crate::scene::{Panel, Scene};

const PANELS: &[&PanelView] = &[
    &at_this_x::PANEL,
    &coefficients::PANEL,
    &noise::PANEL,
    &one_at_a_time::PANEL,
    &choose::PANEL,
    &calibration::PANEL,
    &equations::PANEL,
    &PanelView { panel: Panel::Data, ..PanelView::EMPTY },
];

/// How a panel is shown.
pub struct PanelView {
    pub panel: Panel,
    /// Whether it makes sense for the scene's kind of model. It is hidden otherwise.
    pub applies: fn(&Scene) -> bool,
    pub figures: &'static [Figure],
    /// Draws on the main plot, under the points, and returns the handles that it put there.
    pub overlay: fn(&mut Chart, &Stage) -> Vec<Handle>,
    /// Explains the overlay.
    pub legend: fn(&Stage) -> Vec<LegendEntry>,
    /// The numbers that the page shows as text, in JSON.
    pub readout: fn(&Stage) -> String,
}

impl PanelView {
    const EMPTY: Self = Self {
        panel: Panel::Data,
        applies: |_| true,
        figures: &[],
        overlay: |_, _| Vec::new(),
        legend: |_| Vec::new(),
        readout: |_| "null".to_owned(),
    };
}

fn available(scene: &Scene) -> impl Iterator<Item = &'static PanelView> {
    PANELS
        .iter()
        .copied()
        .filter(|view| (view.applies)(scene) && !scene.display().controls.hidden_panels.contains(&view.panel))
}

pub(super) fn open(scene: &Scene) -> Option<&'static PanelView> {
    available(scene).find(|view| Some(view.panel) == scene.view().panel)
}

/// The panels that get a tab.
pub fn available_panels(scene: &Scene) -> Vec<Panel> {
    available(scene).map(|view| view.panel).collect()
}

/// The open panel's numbers in JSON, if a panel is open.
pub fn readout(stage: &Stage) -> Option<String> {
    open(stage.scene()).map(|view| (view.readout)(stage))
}
