//! What can be switched on over the main plot.

mod fit;
mod samples;
mod view;
mod workings;

pub use fit::TRUTH;
use view::LayerView;

use super::chart::Chart;
use super::frame::Frame;
use super::legend::LegendEntry;
use crate::scene::{Layer, Scene};

/// From the bottom up.
const LAYERS: &[LayerView] = &[
    workings::BASIS,
    fit::PRIOR,
    samples::PRIOR,
    fit::PREDICTIVE,
    fit::CREDIBLE,
    samples::POSTERIOR,
    workings::RESIDUALS,
    fit::TRUE_CURVE,
    fit::MEAN,
    workings::LEAST_SQUARES,
];

/// The layers that suit the scene, in the order of [`Layer`], which puts the most important first.
fn listed(scene: &Scene) -> impl Iterator<Item = &'static LayerView> {
    let mut views: Vec<_> = LAYERS.iter().filter(|view| (view.applies)(scene)).collect();
    views.sort_by_key(|view| view.layer as usize);
    views.into_iter()
}

/// The layers that get a switch.
pub fn available_layers(scene: &Scene) -> Vec<Layer> {
    listed(scene).map(|view| view.layer).collect()
}

/// Draws the layers that are on.
pub fn draw(chart: &mut Chart, frame: &Frame) {
    let scene = frame.scene();
    for view in LAYERS.iter().filter(|view| (view.applies)(scene) && scene.display().shows(view.layer)) {
        (view.draw)(chart, frame, view);
    }
}

/// Explains the layers that are on.
pub fn legend(frame: &Frame) -> Vec<LegendEntry> {
    let scene = frame.scene();
    listed(scene).filter(|view| scene.display().shows(view.layer)).map(|view| view.legend(frame)).collect()
}
