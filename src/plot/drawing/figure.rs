use super::frame::Frame;
use super::interaction::{Grip, Interaction};
use super::pen::{Pen, Stroke};
use super::theme::Ink;

/// One picture with a canvas of its own.
pub struct Figure {
    pub id: &'static str,
    pub draw: fn(&mut Pen, &Frame) -> Interaction,
}

impl Figure {
    /// Draws the figure, and keeps only the handles that the scene lets its reader use.
    pub fn show(&self, pen: &mut Pen, frame: &Frame) -> Interaction {
        let mut interaction = (self.draw)(pen, frame);
        interaction
            .handles
            .retain(|handle| handle.control.is_none_or(|control| frame.scene().allows(control)));
        let selected = frame.focus.selected_handle.filter(|&(figure, _)| figure == self.id);
        if let Some(handle) = selected.and_then(|(_, number)| interaction.handles.get(number)) {
            let radius = if handle.grip == Grip::Knob { 11.0 } else { 9.0 };
            pen.ring(handle.at, radius, Stroke::new(Ink::Text.solid(), 2.0));
        }
        interaction
    }
}
