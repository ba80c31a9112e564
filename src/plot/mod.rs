//! Draws a scene's figures on any plotters backend, and says what in them can be picked up.

mod axes;
mod chart;
mod clip;
mod discounts;
mod export;
mod figure;
mod geometry;
mod interaction;
mod layers;
mod legend;
mod main_plot;
mod maps;
mod panels;
mod pen;
mod scatter;
mod seam;
mod stage;
mod surface;
mod theme;

pub use axes::format_value;
pub use export::{draw_for_export, svg};
pub use figure::{Figure, visible_figures};
pub use geometry::{Pixel, Rect, Viewport};
pub use interaction::{Grip, Handle, Interaction, Projection};
pub use layers::available_layers;
pub use legend::{LegendEntry, legend};
pub use panels::{available_panels, readout};
pub use pen::Pen;
pub use stage::{Focus, Stage};
pub use surface::{Mark, Raster, SUBPIXELS, Surface};
pub use theme::Theme;
