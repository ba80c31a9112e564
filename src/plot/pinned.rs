//! An earlier fit that the reader has pinned for comparison.

use super::drawing::{Chart, Frame, Ink, LegendEntry, Stroke, slice_position};
use crate::scene::Ghost;

pub const PINNED: Stroke = Stroke::new(Ink::Muted.at(0.8), 2.0);

pub fn legend(frame: &Frame) -> Option<LegendEntry> {
    let scene = frame.scene();
    let mut entry = LegendEntry::new(frame, "legend.pinned", None, PINNED);
    if let Some((along, through)) =
        scene.display().pinned.as_ref()?.slice.filter(|_| scene.points().inputs() == 2)
    {
        let position = slice_position(scene, along, through);
        entry.label = frame.text.fill("legend.pinnedSlice", &[("position", &position)]);
    }
    Some(entry)
}

/// Draws the pinned fit, unless it runs along the other input.
pub fn draw(chart: &mut Chart, frame: &Frame) {
    let scene = frame.scene();
    let runs_this_way = |ghost: &&Ghost| ghost.slice.is_none_or(|(along, _)| along == scene.view().along);
    let Some(ghost) = scene.display().pinned.as_ref().filter(runs_this_way) else { return };
    let x = ghost.x();
    let offset = |credible: f64, predictive: f64| -> Vec<f64> {
        let at = |[mean, inner, outer]: [f64; 3]| mean + credible * inner + predictive * outer;
        ghost.samples.iter().map(|sample| sample.map_or(f64::NAN, at)).collect()
    };
    chart.band(&x, &offset(-1.0, 0.0), &offset(1.0, 0.0), Ink::Muted.at(0.16));
    for side in [-1.0, 1.0] {
        chart.curve(&x, &offset(0.0, side), Stroke { width: 1.0, ..PINNED }.dashed(5.0, 4.0));
    }
    chart.curve(&x, &offset(0.0, 0.0), PINNED);
}
