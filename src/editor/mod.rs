//! A scene in the hands of a person: gestures, keys, undo, and what the page should show around the figures.

mod fields;
mod frame;
mod history;
mod keyboard;
mod picking;
mod pointer;
mod rows;
mod status;
mod summary;
mod viewing;

pub use keyboard::Key;
pub use pointer::{Cursor, Phase, PointerInput};
pub use status::Status;

use crate::analysis::Cache;
use crate::model::Error;
use crate::plot::{Focus, Interaction};
use crate::scene::{Change, Command, Scene, Snapshot};
use crate::text::Text;
use history::History;
use pointer::Gesture;

pub struct Editor {
    scene: Scene,
    text: Text,
    history: History,
    /// What [`reset`](Self::reset) returns to: the scene as it was last loaded.
    loaded: Snapshot,
    cache: Cache,
    focus: Focus,
    gesture: Gesture,
    /// What each figure offered when it was last drawn.
    drawn: Vec<(&'static str, Interaction)>,
}

impl Editor {
    pub fn new(scene: Scene, text: Text) -> Self {
        let loaded = scene.snapshot();
        Self {
            scene,
            text,
            history: History::new(loaded.clone()),
            loaded,
            cache: Cache::default(),
            focus: Focus::default(),
            gesture: Gesture::default(),
            drawn: Vec::new(),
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
        self.history.edit_count()
    }

    /// Carries out `command` as part of an edit that goes on until [`finish`](Self::finish).
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        let is_load = matches!(command, Command::LoadExample(..));
        if let Some(inverse) = self.scene.apply(command)? {
            self.record(inverse);
        }
        if is_load {
            self.loaded = self.scene.snapshot();
        }
        Ok(())
    }

    /// Ends the current edit, which becomes one step of undo.
    pub fn finish(&mut self) {
        self.history.finish();
    }

    /// Carries out `command` as an edit of its own.
    pub fn run(&mut self, command: Command) -> Result<(), Error> {
        self.finish();
        let outcome = self.apply(command);
        self.finish();
        outcome
    }

    /// Replaces the scene, in a step that can be undone.
    pub fn load(&mut self, scene: Scene) {
        self.finish();
        let inverse = self.scene.replace(scene);
        self.loaded = self.scene.snapshot();
        self.record(inverse);
        self.finish();
    }

    /// Goes back to the scene as it was last loaded, in a step that can be undone.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.finish();
        let inverse = self.scene.change(Change::Everything(Box::new(self.loaded.clone())))?;
        self.record(inverse);
        self.finish();
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Error> {
        self.let_go();
        self.history.undo(&mut self.scene)
    }

    pub fn redo(&mut self) -> Result<(), Error> {
        self.let_go();
        self.history.redo(&mut self.scene)
    }

    /// Selects a point, or none.
    pub fn select(&mut self, index: Option<usize>) {
        self.focus.selected_point = index.filter(|&index| index < self.scene.points().len());
        self.focus.selected_handle = None;
    }

    /// Keeps the current fit on the plot for comparison.
    pub fn pin(&mut self) -> Result<(), Error> {
        let ghost =
            self.cache.without_deadline(|cache| crate::analysis::Analysis::new(&self.scene, cache).ghost());
        self.run(Command::Pin(Some(ghost)))
    }

    fn record(&mut self, inverse: Change) {
        if matches!(inverse, Change::InsertPoint(..) | Change::Everything(_)) {
            self.let_go();
        }
        self.history.record(inverse);
    }

    /// Forgets every reference to a point, because the points are about to be numbered differently.
    fn let_go(&mut self) {
        self.focus = Focus { rest: self.focus.rest, ..Focus::default() };
        self.gesture = Gesture::default();
    }

    fn interaction(&self, figure: &str) -> Option<(&'static str, Interaction)> {
        self.drawn.iter().find(|(id, _)| *id == figure).cloned()
    }
}
