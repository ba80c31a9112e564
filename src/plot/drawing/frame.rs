use crate::analysis::{Analysis, Slot};
use crate::scene::{Interval, Scene};
use crate::text::Text;

/// What the reader is pointing at and holding. It is not part of the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub selected_point: Option<usize>,
    pub hovered_point: Option<usize>,
    /// The figure under the pointer, and the position in that figure's data units.
    pub pointer: Option<(&'static str, [f64; 2])>,
    /// The figure and the number of the handle that the keyboard moves.
    pub selected_handle: Option<(&'static str, usize)>,
    /// Counts the frames drawn at rest, so it stands still during a drag.
    pub rest: u64,
    /// The figure is being exported, so there is nothing to take hold of.
    pub is_exporting: bool,
}

/// Everything that the figures of one frame are drawn from.
pub struct Frame<'a> {
    pub analysis: Analysis<'a>,
    pub text: &'a Text,
    pub focus: Focus,
}

/// Where an axis remembers its range for [`Frame::steady`].
pub type RangeSlot = Slot<u64, Interval>;

impl<'a> Frame<'a> {
    pub fn scene(&self) -> &'a Scene {
        self.analysis.scene
    }

    /// `wanted`, except during a drag, when an axis keeps the range that it had before.
    pub fn steady(&self, slot: &'static RangeSlot, wanted: Interval) -> Interval {
        self.analysis.cache.memo(slot, self.focus.rest, || wanted)
    }
}
