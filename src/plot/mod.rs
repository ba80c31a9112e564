//! Draws a scene's figures on any plotters backend, and says what in them can be picked up.

mod drawing;
mod experiment;
mod export;
mod fresh_fits;
mod layers;
mod local_fit;
mod main_plot;
mod maps;
mod outliers;
mod panels;
mod pinned;
mod process;
mod scatter;
mod seam;
mod stated_prior;
mod thumbnail;

pub use drawing::{
    Axis, Figure, Focus, Frame, Grip, Handle, Interaction, LegendEntry, Mark, Pen, Pixel, Projection, Raster,
    Rect, SUBPIXELS, Surface, Theme, Viewport, format_value, slice_position,
};
pub use export::{Subject, draw_for_export, figure_svg, subject_svg, svg};
pub use fresh_fits::bias_and_variance;
pub use layers::available_layers;
pub use main_plot::{FIGURE as MAIN_FIGURE, legend};
pub use panels::{Readout, available_panels, readout};
pub use scatter::slice_fading;
pub use seam::turn_on_show;
pub use thumbnail::draw_thumbnail;

use crate::scene::Scene;

/// The figures that make sense for `scene` as it is now; no other may be drawn.
pub fn visible_figures(scene: &Scene) -> impl Iterator<Item = &'static Figure> + use<> {
    let in_panel = panels::open(scene).map_or(&[][..], |panel| panel.figures);
    [&main_plot::FIGURE].into_iter().chain(maps::figures(scene)).chain(in_panel)
}
