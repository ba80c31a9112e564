//! What every figure is made of. Nothing here knows of any particular figure.
//!
//! A [`Surface`] takes marks. A [`Pen`] makes them from pixels and inks, and a [`Chart`] from data units.

mod axes;
mod chart;
pub mod clip;
mod figure;
mod frame;
mod geometry;
mod interaction;
mod legend;
mod log_ticks;
mod pen;
mod surface;
mod theme;

pub use axes::{Axis, Ticks, format_value, round_ticks, slice_position};
pub use chart::Chart;
pub use figure::Figure;
pub use frame::{Focus, Frame, RangeSlot};
pub use geometry::{Pixel, Projection, Rect, Viewport};
pub use interaction::{Grip, Handle, Interaction};
pub use legend::LegendEntry;
pub use pen::{Align, Pen, Stroke, label_width, shortened};
pub use surface::{Mark, Raster, SUBPIXELS, Surface};
pub use theme::{Ink, Paint, Theme};
