use serde::Deserialize;

use super::clicks::Clicks;
use super::picking::{Target, pick};
use super::{Cursor, Editor};
use crate::model::Error;
use crate::plot::{Grip, Handle, Interaction, Pixel};
use crate::scene::{Command, View};

/// A press that moves less than this many pixels is a click.
const CLICK_TOLERANCE: f64 = 3.0;
const TAP_TOLERANCE: f64 = 8.0;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PointerInput {
    pub phase: Phase,
    pub id: i32,
    #[cfg_attr(feature = "web", tsify(type = "[number, number]"))]
    pub at: Pixel,
    pub is_touch: bool,
    /// Shift is held: a point moves along one axis only.
    pub is_constrained: bool,
    /// When it happened, in milliseconds. Without it, no tap is the second of a pair.
    #[serde(default)]
    pub time: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Down,
    Move,
    Up,
    Cancel,
    Leave,
    DoubleClick,
    RightClick,
}

#[derive(Default)]
pub struct Gesture {
    press: Option<Press>,
    pub(super) clicks: Clicks,
}

struct Press {
    figure: &'static str,
    /// The figure as it was when pressed, so that nothing shifts under the pointer.
    interaction: Interaction,
    view: View,
    held: Held,
    target: Option<Target>,
    start: PointerInput,
    /// The id and latest position of each pointer that is down: one, or two in a pinch.
    pointers: Vec<(i32, Pixel)>,
    /// Whether it has become a drag, a pan or a pinch.
    has_moved: bool,
    /// Whether it has set off as a scroll of the page does.
    has_scrolled: bool,
}

#[derive(Clone)]
enum Held {
    Point { index: usize, origin: [f64; 2] },
    Handle(Handle),
    Background,
}

impl Held {
    fn covers_figure(&self) -> bool {
        matches!(self, Self::Handle(handle) if handle.grip == Grip::Anywhere)
    }
}

impl Gesture {
    pub fn is_active(&self) -> bool {
        self.press.is_some()
    }

    /// The figure that is being pressed.
    pub fn figure(&self) -> Option<&'static str> {
        self.press.as_ref().map(|press| press.figure)
    }
}

impl Editor {
    /// Follows a mouse, pen or finger on a figure.
    pub fn pointer(&mut self, figure: &str, input: PointerInput) -> Result<Cursor, Error> {
        if input.phase == Phase::Down {
            self.finish_redrawing();
        }
        let Some((figure, interaction)) = self.interaction(figure) else { return Ok(Cursor::Default) };
        if self.gesture.is_active() {
            self.continue_press(input)?;
            if input.is_touch && !self.gesture.is_active() {
                self.focus.pointer = None;
            }
        } else if input.phase == Phase::Leave {
            (self.focus.pointer, self.focus.hovered_point) = (None, None);
            return Ok(Cursor::Default);
        } else {
            let target = pick(&self.scene, &interaction, input.at, input.is_touch, self.focus.selected_point);
            let is_hovering = !input.is_touch && interaction.viewport.area.contains(input.at);
            self.focus.pointer = is_hovering.then(|| (figure, interaction.viewport.to_data(input.at)));
            self.focus.hovered_point = match target {
                Some(Target::Point(index) | Target::Cloud(index)) if !input.is_touch => Some(index),
                _ => None,
            };
            match (input.phase, target) {
                (Phase::Down, _) => self.press(figure, interaction.clone(), target, input)?,
                (Phase::DoubleClick, Some(Target::Point(index))) if self.gesture.clicks.spares(index) => {}
                (Phase::DoubleClick | Phase::RightClick, Some(Target::Point(index))) => {
                    self.run(Command::RemovePoint(index))?
                }
                _ => return Ok(Cursor::over(&self.scene, &interaction, target, input.at)),
            }
        }
        Ok(match &self.gesture.press {
            Some(Press { held: Held::Handle(handle), .. }) if handle.grip != Grip::Knob => {
                Cursor::on(handle.grip)
            }
            Some(Press { held: Held::Background, has_moved: false, .. }) | None => Cursor::Default,
            Some(_) => Cursor::Grabbing,
        })
    }

    /// Ends a drag as if it had never begun. Says whether there was one.
    pub(super) fn abandon_press(&mut self) -> Result<bool, Error> {
        let Some(Press { view: View { ranges, query, .. }, .. }) = self.gesture.press.take() else {
            return Ok(false);
        };
        self.history.abandon(&mut self.scene)?;
        self.look(View { ranges, query, ..self.scene.view().clone() })?;
        Ok(true)
    }

    fn press(
        &mut self,
        figure: &'static str,
        interaction: Interaction,
        target: Option<Target>,
        input: PointerInput,
    ) -> Result<(), Error> {
        self.finish();
        self.gesture.clicks.begin(input);
        let held = match (target, interaction.projection) {
            (Some(Target::Point(index)), Some(projection)) => {
                self.select(Some(index));
                Held::Point { index, origin: self.position(index, projection)? }
            }
            (Some(Target::Handle(number)), _) => {
                self.select(None);
                Held::Handle(interaction.handles[number].clone())
            }
            _ => Held::Background,
        };
        // A finger may yet turn out to be scrolling.
        let jumps = held.covers_figure() && !input.is_touch;
        self.gesture.press = Some(Press {
            figure,
            interaction,
            view: self.scene.view().clone(),
            held,
            target,
            start: input,
            pointers: vec![(input.id, input.at)],
            has_moved: jumps,
            has_scrolled: false,
        });
        if jumps { self.drag(0, input) } else { Ok(()) }
    }

    fn continue_press(&mut self, input: PointerInput) -> Result<(), Error> {
        let Some(press) = &mut self.gesture.press else { return Ok(()) };
        match (input.phase, press.pointers.iter().position(|&(id, _)| id == input.id)) {
            (Phase::Down, None) if press.pointers.len() == 1 => {
                // A second finger turns any drag into a pinch.
                press.pointers.push((input.id, input.at));
                (press.held, press.has_moved) = (Held::Background, true);
                self.history.abandon(&mut self.scene)
            }
            (Phase::Move, Some(slot)) => self.drag(slot, input),
            (Phase::Up | Phase::Cancel, Some(slot)) if press.pointers.len() > 1 => {
                press.pointers.remove(slot);
                Ok(())
            }
            (Phase::Up, Some(_)) => self.release(input),
            (Phase::Cancel | Phase::Down, Some(_)) => self.abandon_press().map(drop),
            _ => Ok(()),
        }
    }

    fn drag(&mut self, slot: usize, input: PointerInput) -> Result<(), Error> {
        let Some(press) = &mut self.gesture.press else { return Ok(()) };
        let mut offset = [0, 1].map(|axis| input.at[axis] - press.start.at[axis]);
        // A finger that sets off up or down the background is about to scroll the page.
        let is_background = matches!(press.held, Held::Background);
        let is_scroll = input.is_touch
            && (is_background || press.held.covers_figure())
            && offset[1].abs() > offset[0].abs();
        if offset[0].hypot(offset[1]) > if input.is_touch { TAP_TOLERANCE } else { CLICK_TOLERANCE } {
            press.has_scrolled |= is_scroll;
            press.has_moved |= !is_scroll;
        }
        if !press.has_moved {
            return Ok(());
        }
        let before = press.pointers.clone();
        press.pointers[slot].1 = input.at;
        let (interaction, after) = (press.interaction.clone(), press.pointers.clone());
        if !is_background {
            let viewport = &interaction.viewport;
            self.focus.pointer = Some((press.figure, viewport.to_data(viewport.area.clamp(input.at))));
        }
        match press.held.clone() {
            Held::Point { index, origin } => {
                if input.is_constrained {
                    offset[usize::from(offset[0].abs() > offset[1].abs())] = 0.0;
                }
                self.move_point(index, &interaction, origin, offset)
            }
            Held::Handle(handle) => {
                let to = if handle.grip == Grip::Anywhere {
                    input.at
                } else {
                    [0, 1].map(|axis| handle.at[axis] + offset[axis])
                };
                self.move_handle(&handle, &interaction, to)
            }
            Held::Background => {
                let zoom = if before.len() == 2 { spread(&after) / spread(&before) } else { 1.0 };
                self.shift_view(&interaction, centre(&before), centre(&after), [zoom; 2])
            }
        }
    }

    pub(super) fn move_handle(
        &mut self,
        handle: &Handle,
        interaction: &Interaction,
        to: Pixel,
    ) -> Result<(), Error> {
        let viewport = &interaction.viewport;
        self.apply((handle.moved)(&self.scene, viewport.to_data(viewport.area.clamp(to))))
    }

    fn release(&mut self, input: PointerInput) -> Result<(), Error> {
        self.finish();
        match self.gesture.press.take() {
            Some(Press { has_moved: false, has_scrolled: false, interaction, target, start, .. }) => {
                self.click(&interaction, target, start, input.time)
            }
            _ => Ok(()),
        }
    }
}

fn centre(pointers: &[(i32, Pixel)]) -> Pixel {
    [0, 1].map(|axis| pointers.iter().map(|(_, at)| at[axis]).sum::<f64>() / pointers.len() as f64)
}

/// The distance between two fingers.
fn spread(pointers: &[(i32, Pixel)]) -> f64 {
    let (first, second) = (pointers[0].1, pointers[1].1);
    (first[0] - second[0]).hypot(first[1] - second[1]).max(TAP_TOLERANCE)
}
