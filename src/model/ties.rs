//! The counted points of a one-input model, in order of x, a run of equal x at a time.

use super::points::Points;
use super::sums::Entry;

/// Points in order of x, which it hands out in runs of any length.
pub(super) trait Sorted {
    fn for_each_run(&self, visit: &mut dyn FnMut(&[Entry]));
}

impl Sorted for Points {
    fn for_each_run(&self, visit: &mut dyn FnMut(&[Entry])) {
        let mut entries = Vec::with_capacity(self.len());
        entries.extend(self.counted().map(|i| Entry {
            x: self.x(i)[0],
            y: self.y(i),
            weight: self.weight(i),
        }));
        Entry::sort(&mut entries);
        visit(&entries);
    }
}

/// Visits each set of points that share their x, with one point that stands for them: their total weight, at their
/// weighted mean.
pub(super) fn for_each_tie(sorted: &dyn Sorted, visit: &mut dyn FnMut(Entry, &[Entry])) {
    let mut close = |tie: &mut Vec<Entry>| {
        let Some(&Entry { x, y, .. }) = tie.first() else { return };
        let weight: f64 = tie.iter().map(|entry| entry.weight).sum();
        let rise: f64 = tie.iter().map(|entry| entry.weight * (entry.y - y)).sum();
        visit(Entry { x, y: y + rise / weight, weight }, tie);
        tie.clear();
    };
    let mut tie: Vec<Entry> = Vec::new();
    sorted.for_each_run(&mut |run| {
        for &entry in run.iter().filter(|entry| entry.weight > 0.0) {
            if tie.first().is_some_and(|first| first.x != entry.x) {
                close(&mut tie);
            }
            tie.push(entry);
        }
    });
    close(&mut tie);
}
