//! Counts the points into a density, over several frames unless the reader is following them.

use std::cell::Cell;
use std::rc::Rc;

use super::density::{Counts, Density};
use super::showing::Showing;
use crate::analysis::{Job, JobSlot, Progressive, Slot};
use crate::model::Model;
use crate::plot::drawing::{Frame, Rect};

/// The points that are counted in one slice.
const BATCH: usize = 200_000;

static LAST_SHOWN: Slot<(), Rc<Cell<Option<Showing>>>> = Slot::new();
static DENSITY: JobSlot<(Showing, Rect), Counting> = Slot::new();

/// `None` while new points are being counted. At a new size of plot the earlier density stands in, stretched.
pub type Counted = Progressive<Option<Density>>;

/// The density, if the points are dense. Call it in every frame, since it remembers what the last one showed.
pub fn density(frame: &Frame, showing: Showing, area: Rect, is_dense: bool) -> Option<Counted> {
    let cache = frame.analysis.cache;
    let last = cache.memo(&LAST_SHOWN, (), Rc::default).replace(Some(showing));
    // The points must neither blink nor lag under the reader's hand.
    let batch = if last.is_some_and(|last| showing.is_pan_or_edit_of(last)) { usize::MAX } else { BATCH };
    let start = |_: &_| Counting {
        showing,
        counts: Counts::new(area),
        batch,
        next: Some(0),
        accepts_stand_in: last == Some(showing),
    };
    is_dense.then(|| cache.job(&DENSITY, (showing, area), frame.scene().model(), start))
}

struct Counting {
    showing: Showing,
    counts: Counts,
    batch: usize,
    /// The first point that is still to be counted.
    next: Option<usize>,
    accepts_stand_in: bool,
}

impl Job for Counting {
    type Output = Option<Density>;

    fn advance(&mut self, model: &Model) -> Option<Self::Output> {
        let (count, start) = (model.points().len(), self.next?);
        let end = start.saturating_add(self.batch).min(count);
        self.showing.count(model, start..end, &mut self.counts);
        self.next = (end < count).then_some(end);
        self.next.is_none().then(|| Some(Density::of(&self.counts)))
    }

    fn progress(&self) -> f64 {
        f64::from(self.next.is_none())
    }

    fn accepts_stand_in(&self, _: &Self::Output) -> bool {
        self.accepts_stand_in
    }

    fn needs_fit(&self) -> bool {
        false
    }
}
