//! The copy of a scene that the Share dialog hands on. The author's own is never touched.

use serde::Serialize;
use strum::VariantArray;

use crate::scene::{Access, Control, Controls, Panel, Preset, Scene};

const MOST_IN_PREVIEW: usize = 2000;

/// What the dialog shows for one choice of what readers get.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Handout {
    pub controls: Controls,
    /// Each preset, and whether `controls` equals it.
    pub presets: Vec<(Preset, bool)>,
    /// Each control, its access, and the accesses that it can be given.
    pub access: Vec<(Control, Access, Vec<Access>)>,
    /// Each panel, and whether it is offered.
    pub panels: Vec<(Panel, bool)>,
    /// `scene=…`, unless the scene is too large for a link.
    pub fragment: Option<String>,
    /// The scene's JSON, with few enough points to draw at once.
    pub preview: String,
    pub is_preview_thinned: bool,
    pub has_open_panel: bool,
}

impl Handout {
    pub fn new(scene: &Scene, controls: Controls) -> Self {
        let (outline, points) = (scene.outline().for_readers(&controls), scene.points());
        let access = |&control: &Control| (control, controls.access(control), control.accesses().to_vec());
        Self {
            presets: Preset::VARIANTS.iter().map(|&preset| (preset, preset.controls() == controls)).collect(),
            access: Control::VARIANTS.iter().map(access).collect(),
            panels: Panel::VARIANTS.iter().map(|&panel| (panel, controls.offers(panel))).collect(),
            fragment: outline.to_link(points).ok(),
            preview: outline.to_json(points, MOST_IN_PREVIEW),
            is_preview_thinned: points.len() > MOST_IN_PREVIEW,
            has_open_panel: scene.view().panel.is_some_and(|panel| controls.offers(panel)),
            controls,
        }
    }
}
