//! A scene in the hands of a person: gestures, keys, undo, and what the page should show around the figures.

mod clicks;
mod cursor;
mod fields;
mod frame;
mod gap;
mod handout;
mod history;
mod homework;
mod keyboard;
mod labels;
mod locks;
mod measuring;
mod picking;
mod pieces;
mod pointer;
mod redrawing;
mod status;
mod stepper;
mod summary;
mod truth;
mod typing;
mod viewing;

pub use cursor::{Cursor, PointerReply};
pub use handout::Handout;
pub use keyboard::Key;
pub use pieces::SceneParts;
pub use pointer::{Phase, PointerInput};
pub use status::Status;
pub use truth::TruthChange;

use std::cell::Cell;
use std::collections::HashMap;

use crate::analysis::Cache;
use crate::model::{Error, Options, Point};
use crate::plot::{Focus, Interaction};
use crate::scene::{Change, Command, Panel, Scene, View};
use crate::text::Text;
use history::History;
use pointer::Gesture;
use redrawing::Redrawing;

/// Up to this many points, a reset swaps the whole scene.
const MOST_SWAPPED: usize = 20_000;
/// With more points, a reset takes back the differences one by one, unless there are more of them than this.
const MOST_CHANGES: usize = 10_000;

pub struct Editor {
    scene: Scene,
    text: Text,
    history: History,
    cache: Cache,
    focus: Focus,
    gesture: Gesture,
    redrawing: Redrawing,
    /// The point that was just deleted, and its index. The keys that step through the points go on from there.
    deleted: Option<(usize, Point)>,
    drawn: HashMap<&'static str, Drawn>,
    is_readout_stale: Cell<bool>,
    /// The view that the page shows alone, and that nothing may therefore close.
    kept_open: Option<Panel>,
    /// How often a student has changed an answer, which the history does not hold.
    reply_count: u32,
}

/// What a figure offered when it was last drawn.
struct Drawn {
    /// How many inputs the scene had then.
    inputs: usize,
    interaction: Interaction,
}

impl Editor {
    pub fn new(scene: Scene, text: Text) -> Self {
        Self {
            history: History::new(&scene),
            scene,
            text,
            cache: Cache::default(),
            focus: Focus::default(),
            gesture: Gesture::default(),
            redrawing: Redrawing::Idle,
            deleted: None,
            drawn: HashMap::new(),
            is_readout_stale: Cell::default(),
            kept_open: None,
            reply_count: 0,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn set_text(&mut self, text: Text) {
        self.text = text;
    }

    /// How many edits have been finished, undone or redone.
    pub fn edit_count(&self) -> u32 {
        self.history.edit_count() + self.reply_count
    }

    /// Carries out `command` as part of an edit that goes on until [`finish`](Self::finish).
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        if !command.is_look() {
            self.finish_redrawing();
        }
        let is_load = matches!(command, Command::LoadExample(..) | Command::HideHills(..));
        let changes_count =
            matches!(command, Command::AddPoint(_) | Command::RemovePoint(_) | Command::Measure(_));
        self.edit_unless_locked(|scene| scene.apply(command))?;
        if changes_count {
            self.follow_points();
        }
        if is_load {
            self.history.record_load(&self.scene);
        }
        Ok(())
    }

    /// Ends the current edit, which becomes one step of undo.
    pub fn finish(&mut self) {
        self.scene.follow_period();
        self.history.finish();
    }

    /// As [`finish`](Self::finish), but a drag goes on: a key that is let go in the middle of one does not end it.
    pub fn finish_unless_dragging(&mut self) {
        if !self.gesture.is_active() {
            self.finish();
        }
    }

    /// Carries out `command` as an edit of its own. Looking elsewhere is no edit, and does not end one.
    pub fn run(&mut self, command: Command) -> Result<(), Error> {
        if command.is_look() {
            return self.apply(command);
        }
        self.finish();
        let outcome = self.apply(command);
        self.finish();
        outcome
    }

    /// Takes the data and model of `scene` at the reader's request, and keeps the level, layers, controls and view.
    pub fn import(&mut self, scene: Scene) -> Result<(), Error> {
        self.finish_redrawing();
        self.finish();
        self.edit_unless_locked(|present| Ok(Some(present.replace(scene.styled_like(present)))))?;
        self.history.record_load(&self.scene);
        self.finish();
        Ok(())
    }

    /// Replaces the scene, locks and all, in a step that can be undone.
    pub fn load(&mut self, scene: Scene) {
        self.finish_redrawing();
        self.finish();
        let inverse = self.scene.replace(scene);
        self.record(inverse);
        self.history.record_new_document(&self.scene);
        self.finish();
    }

    /// Replaces the settings given, locked or not. In the middle of a drag it becomes part of that edit.
    pub fn update(&mut self, options: Options) -> Result<(), Error> {
        self.finish_redrawing();
        if let Some(inverse) = self.scene.apply(Command::Update(Box::new(options)))? {
            self.record(inverse);
            self.finish_unless_dragging();
        }
        Ok(())
    }

    /// Goes back to the scene as it was last loaded, in a step that can be undone.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.finish_redrawing();
        self.keeping_reply(Self::return_to_origin)
    }

    fn return_to_origin(&mut self) -> Result<(), Error> {
        self.finish();
        let loaded = &self.history.piece().origin;
        // Undoing a swap of everything takes another copy of the points, which large data cannot spare.
        let most = if loaded.points().len() > MOST_SWAPPED { MOST_CHANGES } else { 0 };
        let mut view = self.scene.view().clone().onto(loaded.view.clone());
        view.panel = view.panel.or(loaded.view.panel);
        let swap = || vec![Change::Everything(loaded.clone())];
        for change in loaded.changes_from(&self.scene, most).unwrap_or_else(swap) {
            self.let_go();
            self.history.record(self.scene.change(change)?);
        }
        self.finish();
        self.look(view)
    }

    pub fn undo(&mut self) -> Result<(), Error> {
        self.finish_redrawing();
        self.let_go();
        self.keeping_reply(|editor| editor.history.undo(&mut editor.scene)).map(|()| self.finish())
    }

    pub fn redo(&mut self) -> Result<(), Error> {
        self.finish_redrawing();
        self.let_go();
        self.keeping_reply(|editor| editor.history.redo(&mut editor.scene)).map(|()| self.finish())
    }

    /// Selects a point, or none.
    pub fn select(&mut self, index: Option<usize>) {
        self.focus.selected_point = index.filter(|&index| index < self.scene.points().len());
        (self.focus.selected_handle, self.deleted) = (None, None);
    }

    /// Keeps the current fit on the plot for comparison.
    pub fn pin(&mut self) -> Result<(), Error> {
        let ghost = self.with_finished_analysis(|analysis, _| analysis.ghost());
        self.run(Command::Pin(Some(ghost)))
    }

    fn look(&mut self, view: View) -> Result<(), Error> {
        self.apply(Command::Look(Box::new(view)))
    }

    fn follow_points(&mut self) {
        if let Some(inverse) = self.scene.follow_points() {
            self.record(inverse);
        }
    }

    fn is_at_rest(&self) -> bool {
        !self.history.is_mid_edit() && !self.gesture.is_active()
    }

    fn record(&mut self, inverse: Change) {
        if matches!(inverse, Change::InsertPoint(..) | Change::Everything(_)) {
            self.let_go();
        }
        if let Change::InsertPoint(index, point) = &inverse {
            self.deleted = Some((*index, point.clone()));
        }
        self.history.record(inverse);
    }

    /// Forgets every reference to a point, because the points are about to be numbered differently.
    fn let_go(&mut self) {
        self.focus = Focus { rest: self.focus.rest, ..Focus::default() };
        (self.gesture, self.deleted) = (Gesture::default(), None);
    }

    /// Input can arrive before the next frame, when a figure may still show an input that the scene has lost.
    fn interaction(&self, figure: &str) -> Option<(&'static str, Interaction)> {
        let inputs = self.scene.points().inputs();
        let (&figure, drawn) =
            self.drawn.get_key_value(figure).filter(|(_, drawn)| drawn.inputs == inputs)?;
        Some((figure, drawn.interaction.clone()))
    }
}
