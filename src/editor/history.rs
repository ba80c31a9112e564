use std::collections::VecDeque;
use std::mem::{replace, take};

use crate::model::{Error, MAX_POINTS};
use crate::scene::{Change, Scene, Snapshot};

/// Undo keeps this many steps, or fewer if they hold more than [`MAX_POINTS`] replaced points between them.
/// Beyond those, one last step leads back to the start.
const MOST_KEPT: usize = 1000;

/// What takes back one edit.
#[derive(Default)]
struct Step {
    /// Undo makes these in reverse order.
    changes: Vec<Change>,
    /// If the edit loaded a scene, the one loaded before it.
    loaded: Option<Box<Snapshot>>,
}

pub struct History {
    start: Box<Snapshot>,
    loaded: Box<Snapshot>,
    /// Whether there were steps between `start` and the first of `past`.
    has_forgotten: bool,
    past: VecDeque<Step>,
    open: Step,
    future: Vec<Step>,
    edit_count: u32,
}

impl History {
    pub fn new(scene: &Scene) -> Self {
        let start = scene.snapshot();
        Self {
            loaded: start.clone(),
            start,
            has_forgotten: false,
            past: VecDeque::new(),
            open: Step::default(),
            future: Vec::new(),
            edit_count: 0,
        }
    }

    pub fn edit_count(&self) -> u32 {
        self.edit_count
    }

    /// The scene as it was at the latest load that has not been undone.
    pub fn loaded(&self) -> &Snapshot {
        &self.loaded
    }

    pub fn is_mid_edit(&self) -> bool {
        !self.open.changes.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        self.is_mid_edit() || self.has_forgotten || !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.is_mid_edit() && !self.future.is_empty()
    }

    /// Adds to the open step. A drag needs only its first inverse.
    pub fn record(&mut self, inverse: Change) {
        let is_covered = match (self.open.changes.last(), &inverse) {
            (Some(Change::SetPoint(first, _)), Change::SetPoint(next, _)) => first == next,
            (Some(Change::Settings { .. }), Change::Settings { .. })
            | (Some(Change::Display(_)), Change::Display(_)) => true,
            _ => false,
        };
        if !is_covered {
            self.open.changes.push(inverse);
        }
    }

    /// Notes that the open step has loaded `scene`.
    pub fn record_load(&mut self, scene: &Scene) {
        self.open.loaded.get_or_insert(replace(&mut self.loaded, scene.snapshot()));
    }

    pub fn finish(&mut self) {
        if !self.is_mid_edit() {
            return;
        }
        self.open.changes.shrink_to_fit();
        self.past.push_back(take(&mut self.open));
        self.future.clear();
        self.edit_count += 1;
        while self.past.len() > MOST_KEPT || (self.past.len() > 1 && self.points_replaced() > MAX_POINTS) {
            self.past.pop_front();
            self.has_forgotten = true;
        }
    }

    /// Takes back the open step, leaving no trace of it.
    pub fn abandon(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let step = take(&mut self.open);
        self.replay(step, scene).map(drop)
    }

    pub fn undo(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.finish();
        let to_start = || {
            take(&mut self.has_forgotten).then(|| Step {
                changes: vec![Change::Everything(self.start.clone())],
                loaded: Some(self.start.clone()),
            })
        };
        if let Some(step) = self.past.pop_back().or_else(to_start) {
            let inverse = self.replay(step, scene)?;
            self.future.push(inverse);
            self.edit_count += 1;
        }
        Ok(())
    }

    pub fn redo(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.finish();
        if let Some(step) = self.future.pop() {
            let inverse = self.replay(step, scene)?;
            self.past.push_back(inverse);
            self.edit_count += 1;
        }
        Ok(())
    }

    /// Takes `step`, and returns the one that takes it back.
    fn replay(&mut self, step: Step, scene: &mut Scene) -> Result<Step, Error> {
        let changes = step.changes.into_iter().rev().map(|change| scene.change(change));
        Ok(Step {
            changes: changes.collect::<Result<_, _>>()?,
            loaded: step.loaded.map(|loaded| replace(&mut self.loaded, loaded)),
        })
    }

    fn points_replaced(&self) -> usize {
        let replaced = |change: &Change| {
            if let Change::Everything(snapshot) = change { snapshot.point_count() } else { 0 }
        };
        self.past.iter().flat_map(|step| &step.changes).map(replaced).sum()
    }
}
