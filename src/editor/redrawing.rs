//! A large sample is drawn over several frames. Any other edit finishes it first, so edits keep their order.

use std::mem::take;

use super::Editor;
use crate::model::Error;
use crate::model::slices::Task;
use crate::scene::{Design, Scene};

/// A sample that takes no more slices than this is part of the edit that calls for it.
const SLICES_AT_ONCE: usize = 8;

#[derive(Default)]
pub(super) enum Redrawing {
    #[default]
    Idle,
    UnderWay(Design, Task<Result<Scene, Error>>),
    /// It stays so until the next edit.
    Refused(Design, Error),
}

impl Editor {
    /// Takes the place of any sample that is under way.
    pub(super) fn redraw(&mut self, design: Design) -> Result<(), Error> {
        let mut task = Task::new(self.scene.sample(design.clone()));
        let most = if self.cache.has_deadline() { SLICES_AT_ONCE } else { usize::MAX };
        match (0..most).find_map(|_| task.advance()) {
            Some(sample) => self.take_sample(sample?).map(|()| self.redrawing = Redrawing::Idle),
            None => {
                self.redrawing = Redrawing::UnderWay(design, task);
                Ok(())
            }
        }
    }

    pub(super) fn coming_design(&self) -> Option<&Design> {
        if let Redrawing::UnderWay(design, _) = &self.redrawing { Some(design) } else { None }
    }

    /// Goes on until it is done or the frame is late.
    pub(super) fn advance_redrawing(&mut self) {
        while let Redrawing::UnderWay(design, task) = &mut self.redrawing {
            if let Some(sample) = task.advance() {
                let design = design.clone();
                let outcome = sample.and_then(|sample| self.take_sample(sample));
                self.redrawing =
                    outcome.map_or_else(|error| Redrawing::Refused(design, error), |()| Redrawing::Idle);
            } else if self.cache.is_late() {
                break;
            }
        }
    }

    pub(super) fn finish_redrawing(&mut self) {
        if let Redrawing::UnderWay(_, task) = take(&mut self.redrawing) {
            // The edit that follows would make a refusal out of date.
            task.finish().and_then(|sample| self.take_sample(sample)).ok();
        }
    }

    fn take_sample(&mut self, sample: Scene) -> Result<(), Error> {
        self.finish();
        let outcome = self.edit_unless_locked(|scene| Ok(Some(scene.replace(scene.with_sample(sample)?))));
        self.finish();
        outcome
    }
}
