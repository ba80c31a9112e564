//! The points of a one-input model in order of x.

use super::validated::Points;
use crate::model::slices::{for_each, sort_by};
use crate::model::transform::XTransform;
use std::cmp::Ordering;

/// A point with one input, whose `x` is its position on the model's axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub x: f64,
    pub y: f64,
    pub weight: f64,
}

impl Entry {
    #[inline(always)]
    pub fn order(&self, other: &Self) -> Ordering {
        let tie_break = || self.y.total_cmp(&other.y).then(self.weight.total_cmp(&other.weight));
        if self.x == other.x { tie_break() } else { self.x.total_cmp(&other.x) }
    }

    /// By x, then y, then weight.
    pub fn sort(entries: &mut [Self]) {
        entries.sort_unstable_by(Self::order);
    }

    /// How many of `sorted` come before this.
    pub fn place_in(&self, sorted: &[Self]) -> usize {
        // A search by x alone has no branch to mispredict, and there is seldom a tie.
        let before = sorted.partition_point(|other| other.x < self.x);
        match &sorted[before..] {
            rest @ [next, ..] if next.x == self.x => {
                before + rest.partition_point(|other| other.order(self).is_lt())
            }
            _ => before,
        }
    }
}

/// Points in order of x, which it hands out in runs of any length.
pub trait Sorted {
    fn for_each_run<'a>(&'a self, visit: &mut dyn FnMut(&'a [Entry]));

    /// Those that have any weight.
    fn counted(&self) -> impl Iterator<Item = &Entry> {
        let mut runs = Vec::new();
        self.for_each_run(&mut |run| runs.push(run));
        runs.into_iter().flatten().filter(|entry| entry.weight > 0.0)
    }
}

impl Sorted for [Entry] {
    fn for_each_run<'a>(&'a self, visit: &mut dyn FnMut(&'a [Entry])) {
        visit(self);
    }
}

impl Points {
    /// The points that have weight, by the position of their first input on `axis`.
    pub(crate) async fn sorted_on(&self, axis: XTransform) -> Vec<Entry> {
        let entry = |i: usize| Entry { x: axis.position(self.x(i)[0]), y: self.y(i), weight: self.weight(i) };
        let mut entries = Vec::with_capacity(self.len());
        for_each(self.counted(), 10, |i| entries.push(entry(i))).await;
        sort_by(&mut entries, Entry::order).await;
        entries
    }
}

/// Visits each set of points that share their x, with one point that stands for them: their total weight, at their
/// weighted mean.
pub async fn for_each_tie(sorted: &(impl Sorted + ?Sized), mut visit: impl FnMut(Entry, &[Entry])) {
    let mut close = |tie: &mut Vec<Entry>| {
        let Some(&Entry { x, y, .. }) = tie.first() else { return };
        let weight: f64 = tie.iter().map(|entry| entry.weight).sum();
        let rise: f64 = tie.iter().map(|entry| entry.weight * (entry.y - y)).sum();
        visit(Entry { x, y: y + rise / weight, weight }, tie);
        tie.clear();
    };
    let mut tie: Vec<Entry> = Vec::new();
    for_each(sorted.counted(), 15, |&entry| {
        if tie.first().is_some_and(|first| first.x != entry.x) {
            close(&mut tie);
        }
        tie.push(entry);
    })
    .await;
    close(&mut tie);
}
