//! Long work written as straight-line code, which can be done at once or a slice at a time.
//!
//! Such work is an `async fn` that reports what it does to [`spend`]. Nothing ever waits for anything: `await` only
//! marks the places where the work may be left and taken up again. So its result cannot depend on the slicing.

use std::cell::Cell;
use std::cmp::Ordering;
use std::future::poll_fn;
use std::mem::take;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// The work that may be done without holding up a frame, in units of about 2 ns.
pub const SLICE: usize = 1_000_000;

/// The work of reading one number in a plain loop.
const GLANCE: usize = 2;
/// This many items are sorted in one step.
const MOST_SORTED: usize = 8192;
/// And this many are split about their median in one.
const MOST_HALVED: usize = 65_536;
/// More are split about the median of this many.
const PIVOT_SAMPLE: usize = 255;

thread_local! {
    /// The work reported since the present slice began.
    static SPENT: Cell<usize> = const { Cell::new(0) };
}

/// Reports `work` that has just been done, and ends the slice here if that has used it up.
pub async fn spend(work: usize) {
    SPENT.set(SPENT.get().saturating_add(work));
    let mut is_due = SPENT.get() >= SLICE;
    poll_fn(|_| if take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) }).await
}

/// Hands on the `result` of a plain loop over `count` numbers, once that is paid for.
pub async fn after_pass<T>(count: usize, result: T) -> T {
    spend(GLANCE * count).await;
    result
}

/// Visits each of `items`, at `work` apiece.
pub async fn for_each<T>(mut items: impl Iterator<Item = T>, work: usize, mut visit: impl FnMut(T)) {
    let batch = (SLICE / 8 / work).max(1);
    while let visited @ 1.. = items.by_ref().take(batch).map(&mut visit).count() {
        spend(visited * work).await;
    }
}

/// Splits `items` about their median until the parts are quick to sort.
pub async fn sort_by<T: Copy>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering + Copy) {
    let mut parts = vec![items];
    while let Some(part) = parts.pop() {
        let count = part.len();
        if count <= MOST_SORTED {
            part.sort_unstable_by(order);
            spend(50 * count).await;
        } else if count <= MOST_HALVED {
            let (lower, _, upper) = part.select_nth_unstable_by(count / 2, order);
            parts.extend([lower, upper]);
            spend(8 * count).await;
        } else {
            let lower = partition(part, order).await;
            parts.extend(<[_; 2]>::from(part.split_at_mut(lower)));
        }
    }
}

/// Brings about the lower half of `items` to the front, and says how many that is.
async fn partition<T: Copy>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering + Copy) -> usize {
    let mut sample: Vec<T> = items.iter().step_by(items.len() / PIVOT_SAMPLE).copied().collect();
    let pivot = *sample.select_nth_unstable_by(PIVOT_SAMPLE / 2, order).1;
    let (mut lower, mut is_tie_lower) = (0, false);
    for_each(0..items.len(), 6, |i| {
        let side = order(&items[i], &pivot);
        // Ties go each way in turn, so that neither part can be empty.
        is_tie_lower ^= side.is_eq();
        items.swap(i, lower);
        lower += usize::from(side.is_lt() | (side.is_eq() & is_tie_lower));
    })
    .await;
    lower
}

/// Does all of `work` now.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
}

fn resume<T>(work: Pin<&mut dyn Future<Output = T>>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Work that is under way. To cancel it, drop it.
pub struct Task<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    longest_slice: usize,
}

impl<T> Task<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self { work: Box::pin(work), longest_slice: 0 }
    }

    /// Does one slice. After the last it gives the result, and must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        SPENT.set(0);
        let result = resume(self.work.as_mut());
        self.longest_slice = self.longest_slice.max(SPENT.get());
        result
    }

    /// Does the rest now.
    pub fn finish(self) -> T {
        at_once(self.work)
    }

    /// The most work in any one slice so far, with any that was done [`at_once`] inside it. It needs no clock.
    pub fn longest_slice(&self) -> usize {
        self.longest_slice
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_sort_takes_short_slices_whatever_the_ties() {
        for distinct in [1, 2, 1000, u32::MAX] {
            let mut items: Vec<u32> =
                (0..300_000_u32).map(|i| i.wrapping_mul(0x9e37_79b9) % distinct).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            let mut task = Task::new(async move {
                sort_by(&mut items, u32::cmp).await;
                items
            });
            let sorted = std::iter::repeat_with(|| task.advance()).flatten().next();
            assert!(sorted == Some(expected) && task.longest_slice() < 2 * SLICE);
        }
    }
}
