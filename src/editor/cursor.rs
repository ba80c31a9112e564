use serde::Serialize;

use super::picking::Target;
use crate::plot::{Grip, Interaction, Pixel};
use crate::scene::{Control, Scene};

/// The CSS cursor. Anything but `Default` and `Crosshair` means that the pointer is on something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Cursor {
    Default,
    Crosshair,
    Grab,
    Grabbing,
    EwResize,
    NsResize,
    Pointer,
    NotAllowed,
}

impl Cursor {
    /// For a pointer that is not pressed, and has `target` under it.
    pub(super) fn over(scene: &Scene, interaction: &Interaction, target: Option<Target>, at: Pixel) -> Self {
        let can_add = interaction.projection.is_some()
            && interaction.viewport.area.contains(at)
            && scene.allows(Control::Points);
        match target {
            Some(Target::Point(_)) => Self::Grab,
            Some(Target::Handle(number)) => Self::on(interaction.handles[number].grip),
            None if can_add => Self::Crosshair,
            None => Self::Default,
        }
    }

    pub(super) fn on(grip: Grip) -> Self {
        match grip {
            Grip::Knob => Self::Grab,
            Grip::Vertical => Self::EwResize,
            Grip::Horizontal => Self::NsResize,
            Grip::Anywhere => Self::Pointer,
        }
    }
}
