use std::collections::VecDeque;

use crate::model::{Error, MAX_POINTS};
use crate::scene::{Change, Scene, Snapshot};

/// Older steps than this, or than hold this many replaced points, merge into one that leads to the start.
const MOST_STEPS: usize = 1000;
const MOST_POINTS: usize = MAX_POINTS;

/// The changes that take back one edit, to be made last first.
type Step = Vec<Change>;

pub struct History {
    start: Snapshot,
    /// Whether there were steps between `start` and the first of `past`.
    has_forgotten: bool,
    past: VecDeque<Step>,
    open: Step,
    future: Vec<Step>,
    edit_count: u32,
}

impl History {
    pub fn new(start: Snapshot) -> Self {
        Self {
            start,
            has_forgotten: false,
            past: VecDeque::new(),
            open: Vec::new(),
            future: Vec::new(),
            edit_count: 0,
        }
    }

    pub fn edit_count(&self) -> u32 {
        self.edit_count
    }

    pub fn is_mid_edit(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        self.is_mid_edit() || self.has_forgotten || !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.is_mid_edit() && !self.future.is_empty()
    }

    /// Adds to the open step. A drag needs only its first inverse.
    pub fn record(&mut self, inverse: Change) {
        let is_covered = match (self.open.last(), &inverse) {
            (Some(Change::SetPoint(first, _)), Change::SetPoint(next, _)) => first == next,
            (Some(Change::Settings { .. }), Change::Settings { .. })
            | (Some(Change::Display(_)), Change::Display(_)) => true,
            _ => false,
        };
        if !is_covered {
            self.open.push(inverse);
        }
    }

    pub fn finish(&mut self) {
        if !self.is_mid_edit() {
            return;
        }
        let mut step = std::mem::take(&mut self.open);
        step.shrink_to_fit();
        self.past.push_back(step);
        self.future.clear();
        self.edit_count += 1;
        while self.past.len() > MOST_STEPS || (self.past.len() > 1 && self.points_held() > MOST_POINTS) {
            self.past.pop_front();
            self.has_forgotten = true;
        }
    }

    /// Takes back the open step, leaving no trace of it.
    pub fn abandon(&mut self, scene: &mut Scene) -> Result<(), Error> {
        replay(std::mem::take(&mut self.open), scene).map(drop)
    }

    pub fn undo(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.finish();
        let to_start = || {
            std::mem::take(&mut self.has_forgotten)
                .then(|| vec![Change::Everything(Box::new(self.start.clone()))])
        };
        if let Some(step) = self.past.pop_back().or_else(to_start) {
            self.future.push(replay(step, scene)?);
            self.edit_count += 1;
        }
        Ok(())
    }

    pub fn redo(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.finish();
        if let Some(step) = self.future.pop() {
            self.past.push_back(replay(step, scene)?);
            self.edit_count += 1;
        }
        Ok(())
    }

    fn points_held(&self) -> usize {
        let held = |change: &Change| {
            if let Change::Everything(snapshot) = change { snapshot.point_count() } else { 0 }
        };
        self.past.iter().flatten().map(held).sum()
    }
}

fn replay(step: Step, scene: &mut Scene) -> Result<Step, Error> {
    step.into_iter().rev().map(|change| scene.change(change)).collect()
}
