//! The document that a person edits, saves and shares, and the commands that edit it.

mod change;
mod circle;
mod command;
mod controls;
mod display;
mod document;
mod interval;
mod link;
mod parameter;
mod source;
mod state;
mod view;

pub use change::{Change, Snapshot};
pub use command::Command;
pub use controls::{Control, Controls};
pub use display::{Display, Ghost, Layer};
pub use document::VERSION;
pub use interval::Interval;
pub use link::MAX_LINK_LENGTH;
pub use parameter::Parameter;
pub use source::Source;
pub use state::{Revision, Scene};
pub use view::{Coordinate, MOST_STEPS, Notation, Panel, Ranges, View};
