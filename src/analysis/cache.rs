use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::model::Model;

/// Work that may outlast a frame, done in slices of about 2 ms.
pub trait Job: Any {
    fn advance(&mut self, model: &Model);

    /// From 0 to 1, and exactly 1 when finished.
    fn progress(&self) -> f64;
}

/// Named values, each kept until its key changes or a whole frame passes without it.
#[derive(Default)]
pub struct Cache {
    entries: RefCell<Vec<Entry>>,
    /// Says when the frame has no time left for jobs. Without it they run to the end.
    is_late: Option<Box<dyn Fn() -> bool>>,
    slowest: Cell<Option<f64>>,
}

struct Entry {
    name: &'static str,
    key: Box<dyn Any>,
    value: Rc<dyn Any>,
    used: bool,
}

impl Cache {
    /// Drops what the last frame did not use, and sets this frame's deadline.
    pub fn begin_frame(&mut self, is_late: Option<Box<dyn Fn() -> bool>>) {
        self.entries.get_mut().retain_mut(|entry| std::mem::take(&mut entry.used));
        self.is_late = is_late;
        self.slowest.set(None);
    }

    /// Calls `work` with jobs running to their end, as an export needs.
    pub fn without_deadline<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        let is_late = self.is_late.take();
        let result = work(self);
        self.is_late = is_late;
        result
    }

    pub fn is_late(&self) -> bool {
        self.is_late.as_ref().is_some_and(|is_late| is_late())
    }

    /// The progress of the least advanced job that this frame left unfinished.
    pub fn progress(&self) -> Option<f64> {
        self.slowest.get()
    }

    /// The value called `name`, computed again only if `key` has changed.
    pub fn memo<K: PartialEq + 'static, T: 'static>(
        &self,
        name: &'static str,
        key: K,
        compute: impl FnOnce() -> T,
    ) -> Rc<T> {
        let value = match self.take(name, &key) {
            Some((value, true)) => value,
            _ => Rc::new(compute()),
        };
        self.keep(name, Box::new(key), value.clone());
        value
    }

    /// The job called `name`, advanced by at least one slice and as far as the deadline allows.
    /// A new `key` starts it again; `start` gets the outdated job, whose result may be worth showing meanwhile.
    pub fn job<K: PartialEq + 'static, J: Job>(
        &self,
        name: &'static str,
        key: K,
        model: &Model,
        start: impl FnOnce(Option<&J>) -> J,
    ) -> Rc<J> {
        let is_first_use = !self.entries.borrow().iter().any(|entry| entry.name == name && entry.used);
        let (mut job, is_owed_a_slice) = match self.take(name, &key) {
            Some((job, true)) => (job, is_first_use),
            outdated => (Rc::new(start(outdated.as_ref().map(|(job, _)| &**job))), true),
        };
        if let Some(job) = Rc::get_mut(&mut job) {
            self.run(job, model, is_owed_a_slice);
        }
        self.keep(name, Box::new(key), job.clone());
        job
    }

    fn run(&self, job: &mut dyn Job, model: &Model, mut is_owed_a_slice: bool) {
        while job.progress() < 1.0 {
            if !std::mem::take(&mut is_owed_a_slice) && self.is_late() {
                self.slowest.set(Some(job.progress().min(self.slowest.get().unwrap_or(1.0))));
                return;
            }
            job.advance(model);
        }
    }

    /// Removes the value called `name`, and says whether it was made for `key`.
    fn take<K: PartialEq + 'static, T: 'static>(&self, name: &str, key: &K) -> Option<(Rc<T>, bool)> {
        let entry = self.remove(name)?;
        Some((entry.value.downcast().ok()?, entry.key.downcast_ref() == Some(key)))
    }

    fn remove(&self, name: &str) -> Option<Entry> {
        let mut entries = self.entries.borrow_mut();
        let position = entries.iter().position(|entry| entry.name == name)?;
        Some(entries.swap_remove(position))
    }

    fn keep(&self, name: &'static str, key: Box<dyn Any>, value: Rc<dyn Any>) {
        self.entries.borrow_mut().push(Entry { name, key, value, used: true });
    }
}
