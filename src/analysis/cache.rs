//! Keeps results from one frame to the next, and spreads slow work over several frames.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::model::Model;

/// A result that is replaced within this many frames is never marked as stale on a figure, so nothing flickers.
const FRAMES_OF_GRACE: u32 = 12;

/// A place in every [`Cache`] for one `T`, and for the key `K` that it was computed from.
///
/// Declare it as a `static` beside the code that fills it. The compiler then checks each use against the two
/// types, no two slots can clash, and there is no central list to extend.
pub struct Slot<K, T> {
    id: LazyLock<usize>,
    contents: PhantomData<fn(K) -> T>,
}

impl<K, T> Slot<K, T> {
    #[expect(clippy::new_without_default, reason = "a static needs a const constructor")]
    pub const fn new() -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Self { id: LazyLock::new(|| NEXT_ID.fetch_add(1, Ordering::Relaxed)), contents: PhantomData }
    }
}

/// Work that may outlast a frame.
pub trait Job: 'static {
    /// Its default is shown while there is neither a result nor an earlier one to stand in.
    type Output: Default;

    /// Works for about 2 ms. Returns a result if there is now a better one to show.
    fn advance(&mut self, model: &Model) -> Option<Self::Output>;

    /// From 0 to 1, and exactly 1 when finished.
    fn progress(&self) -> f64;

    /// Whether the result for an earlier key may be shown until this job has one of its own.
    fn accepts_stand_in(&self, _earlier: &Self::Output) -> bool {
        true
    }

    /// Whether its first result is a picture in its own right, which further work only sharpens.
    fn is_open_ended(&self) -> bool {
        false
    }

    /// Whether it reads more of the model than the points, and so waits while the cache is [held](Cache::hold).
    fn needs_fit(&self) -> bool {
        true
    }
}

/// A slot for a job and its result so far.
pub type JobSlot<K, J> = Slot<K, (J, Progressive<<J as Job>::Output>)>;

/// The best that can be shown of a job's result so far. It dereferences to that result.
pub struct Progressive<T> {
    value: Rc<T>,
    /// The job has no result yet, so the value is that of an earlier state of the scene, or the default.
    pub is_outdated: bool,
    /// From 0 to 1, and exactly 1 when the value is final.
    pub progress: f64,
    /// For how many frames running it has been outdated, or of a provisional fit.
    frames_behind: u32,
}

impl<T> Progressive<T> {
    /// Whether a figure should mark it as no longer right.
    pub fn is_stale(&self) -> bool {
        self.frames_behind > FRAMES_OF_GRACE
    }
}

impl<T> Deref for Progressive<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Two are equal if they share the very same result, so one can be the key of something derived from it.
impl<T> PartialEq for Progressive<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.value, &other.value)
    }
}

impl<T> Clone for Progressive<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), ..*self }
    }
}

/// The contents of the slots, each kept until its key changes or a whole frame passes without it.
#[derive(Default)]
pub struct Cache {
    this_frame: Contents,
    last_frame: Contents,
    /// Says when the frame has no time left for jobs. Without it they run to the end.
    is_late: Option<Box<dyn Fn() -> bool>>,
    slowest: Cell<Option<f64>>,
    /// Whether this frame has left some figure short of its picture.
    is_incomplete: Cell<bool>,
    is_held: Cell<bool>,
    is_provisional: bool,
    /// The height of the main plot in pixels, if this frame is one of a drag.
    draft_height: Option<f64>,
    has_given_stale: Cell<bool>,
}

/// The key and the value of each filled slot, by the slot's id.
#[derive(Default)]
struct Contents(RefCell<HashMap<usize, Box<dyn Any>>>);

impl Contents {
    fn take<K: 'static, T: 'static>(&self, slot: &Slot<K, T>) -> Option<(K, T)> {
        let entry = self.0.borrow_mut().remove(&slot.id)?;
        Some(*entry.downcast().expect("a slot is only ever filled with its own types"))
    }

    fn put<K: 'static, T: 'static>(&self, slot: &Slot<K, T>, key: K, value: T) {
        self.0.borrow_mut().insert(*slot.id, Box::new((key, value)));
    }

    fn has<K, T>(&self, slot: &Slot<K, T>) -> bool {
        self.0.borrow().contains_key(&slot.id)
    }
}

impl Cache {
    /// Drops what the last frame did not use, and sets this frame's deadline.
    pub fn begin_frame(&mut self, is_late: Option<Box<dyn Fn() -> bool>>) {
        *self = Self { last_frame: std::mem::take(&mut self.this_frame), is_late, ..Self::default() };
    }

    /// Calls `work` with jobs running to their end, as an export needs.
    pub fn without_deadline<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        let is_late = self.is_late.take();
        let result = work(self);
        self.is_late = is_late;
        result
    }

    /// Notes that this frame's fit is about to be replaced, so that even finished results are stale.
    pub fn mark_provisional(&mut self) {
        self.is_provisional = true;
    }

    /// Notes that this frame is one of a drag, so that it may leave out detail that nobody could see on a plot of this
    /// `height` in pixels.
    pub fn mark_draft(&mut self, height: f64) {
        self.draft_height = Some(height);
    }

    pub fn draft_height(&self) -> Option<f64> {
        self.draft_height.filter(|_| self.has_deadline())
    }

    /// Keeps the jobs that need the fit where they are, for the rest of a frame that has a deadline.
    pub fn hold(&self) {
        self.is_held.set(true);
    }

    pub fn is_held(&self) -> bool {
        self.is_held.get() && self.has_deadline()
    }

    /// Gives the result of `work`, and whether it has used any job's that was outdated or provisional.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        self.has_given_stale.set(false);
        (work(), self.has_given_stale.get())
    }

    /// Whether every job so far in this frame is finished, or is open-ended and has something to show.
    pub fn is_complete(&self) -> bool {
        !self.is_incomplete.get()
    }

    pub fn has_deadline(&self) -> bool {
        self.is_late.is_some()
    }

    pub fn is_late(&self) -> bool {
        self.is_late.as_ref().is_some_and(|is_late| is_late())
    }

    /// The progress of the least advanced job that this frame left unfinished.
    pub fn progress(&self) -> Option<f64> {
        self.slowest.get()
    }

    /// The value in `slot`, computed again only if `key` has changed. A large value belongs in an `Rc`.
    pub fn memo<K: PartialEq, T: Clone>(
        &self,
        slot: &'static Slot<K, T>,
        key: K,
        compute: impl FnOnce() -> T,
    ) -> T {
        let kept = self.take(slot).filter(|(kept_key, _)| *kept_key == key);
        let value = kept.map_or_else(compute, |(_, value)| value);
        self.this_frame.put(slot, key, value.clone());
        value
    }

    /// Advances the job in `slot` as far as the deadline allows, and by at least one slice in every frame.
    /// A new `key` replaces the job with that of `start`, which may build on the earlier result.
    pub fn job<K: PartialEq, J: Job>(
        &self,
        slot: &'static JobSlot<K, J>,
        key: K,
        model: &Model,
        start: impl FnOnce(&J::Output) -> J,
    ) -> Progressive<J::Output> {
        let is_first_use = !self.this_frame.has(slot);
        let (mut job, mut shown, is_new) = self.take_or_start(slot, &key, start);
        let mut is_owed_a_slice = is_first_use || is_new;
        let is_held = job.needs_fit() && self.is_held();
        while job.progress() < 1.0 && !is_held && (is_owed_a_slice || !self.is_late()) {
            if let Some(result) = job.advance(model) {
                (shown.value, shown.is_outdated) = (Rc::new(result), false);
            }
            is_owed_a_slice = false;
        }
        shown.progress = job.progress();
        if shown.progress < 1.0 {
            self.slowest.set(Some(shown.progress.min(self.slowest.get().unwrap_or(1.0))));
            self.is_incomplete.update(|was| was || shown.is_outdated || !job.is_open_ended());
        }
        let is_behind = shown.is_outdated || self.is_provisional;
        shown.frames_behind = if is_behind { shown.frames_behind + u32::from(is_first_use) } else { 0 };
        self.has_given_stale.update(|was| was || is_behind);
        self.this_frame.put(slot, key, (job, shown.clone()));
        shown
    }

    /// As [`job`](Self::job), but the job stays where it is and asks for no further frames.
    pub fn paused_job<K: PartialEq, J: Job>(
        &self,
        slot: &'static JobSlot<K, J>,
        key: K,
        start: impl FnOnce(&J::Output) -> J,
    ) -> Progressive<J::Output> {
        let (job, mut shown, _) = self.take_or_start(slot, &key, start);
        // Nothing is on its way to replace it.
        shown.frames_behind = if shown.is_outdated { FRAMES_OF_GRACE + 1 } else { 0 };
        self.has_given_stale.update(|was| was || shown.is_outdated);
        self.this_frame.put(slot, key, (job, shown.clone()));
        shown
    }

    /// The job for `key`, what there is to show of it, and whether it has only now been started.
    fn take_or_start<K: PartialEq, J: Job>(
        &self,
        slot: &'static JobSlot<K, J>,
        key: &K,
        start: impl FnOnce(&J::Output) -> J,
    ) -> (J, Progressive<J::Output>, bool) {
        let (earlier, frames_behind) = match self.take(slot) {
            Some((kept_key, (job, shown))) if kept_key == *key => return (job, shown, false),
            Some((_, (_, shown))) => (shown.value, shown.frames_behind),
            None => Default::default(),
        };
        let job = start(&earlier);
        let value = if job.accepts_stand_in(&earlier) { earlier } else { Rc::default() };
        (job, Progressive { value, is_outdated: true, progress: 0.0, frames_behind }, true)
    }

    fn take<K, T>(&self, slot: &'static Slot<K, T>) -> Option<(K, T)> {
        self.this_frame.take(slot).or_else(|| self.last_frame.take(slot))
    }
}
