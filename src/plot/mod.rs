//! Draws a scene's figures on any plotters backend, and says what in them can be picked up.

mod axes;
mod chart;
mod clip;
mod export;
mod figure;
mod frame;
mod geometry;
mod interaction;
mod layers;
mod legend;
mod main_plot;
mod maps;
mod outliers;
mod panels;
mod pen;
mod pinned;
mod scatter;
mod seam;
mod surface;
mod theme;

pub use axes::format_value;
pub use export::{draw_for_export, svg};
pub use figure::Figure;
pub use frame::{Focus, Frame};
pub use geometry::{Pixel, Rect, Viewport};
pub use interaction::{Grip, Handle, Interaction, Projection};
pub use layers::available_layers;
pub use legend::LegendEntry;
pub use main_plot::legend;
pub use panels::{Readout, available_panels, readout};
pub use pen::Pen;
pub use surface::{Mark, Raster, SUBPIXELS, Surface};
pub use theme::Theme;

use crate::scene::Scene;

/// The figures that make sense for `scene` as it is now; no other may be drawn.
pub fn visible_figures(scene: &Scene) -> impl Iterator<Item = &'static Figure> + use<> {
    let in_panel = panels::open(scene).map_or(&[][..], |panel| panel.figures);
    [&main_plot::FIGURE].into_iter().chain(maps::figures(scene)).chain(in_panel)
}
