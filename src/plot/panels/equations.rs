//! The notes' formulas with the current numbers. The page typesets them.

use serde::Serialize;

use super::{PanelView, query_line};
use crate::analysis::Working;
use crate::model::to_json;
use crate::scene::Panel;

pub const PANEL: PanelView = PanelView {
    panel: Panel::Equations,
    overlay: query_line::overlay,
    readout: |stage| {
        let working = stage.analysis.working();
        to_json(&EquationsReadout { query: query_line::written(stage.scene()), working: working.as_deref() })
    },
    ..PanelView::EMPTY
};

#[derive(Serialize)]
struct EquationsReadout<'a> {
    query: String,
    working: Option<&'a Working>,
}
