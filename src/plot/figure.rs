use super::interaction::{Grip, Interaction};
use super::pen::{Pen, Stroke};
use super::stage::Stage;
use super::theme::Ink;
use super::{main_plot, maps, panels};
use crate::scene::Scene;

/// One picture with a canvas of its own.
pub struct Figure {
    pub id: &'static str,
    pub(super) draw: fn(&mut Pen, &Stage) -> Interaction,
}

impl Figure {
    /// Draws the figure, and keeps only the handles that the scene lets its reader use.
    pub fn show(&self, pen: &mut Pen, stage: &Stage) -> Interaction {
        let mut interaction = (self.draw)(pen, stage);
        interaction
            .handles
            .retain(|handle| handle.control.is_none_or(|control| stage.scene().allows(control)));
        let selected = stage.focus.selected_handle.filter(|&(figure, _)| figure == self.id);
        if let Some(handle) = selected.and_then(|(_, number)| interaction.handles.get(number)) {
            let radius = if handle.grip == Grip::Knob { 11.0 } else { 9.0 };
            pen.ring(handle.at, radius, Stroke::new(Ink::Text.solid(), 2.0));
        }
        interaction
    }
}

/// The figures that make sense for `scene` as it is now; no other may be drawn.
pub fn visible_figures(scene: &Scene) -> impl Iterator<Item = &'static Figure> + use<> {
    let in_panel = panels::open(scene).map_or(&[][..], |panel| panel.figures);
    [&main_plot::FIGURE].into_iter().chain(maps::figures(scene)).chain(in_panel)
}
