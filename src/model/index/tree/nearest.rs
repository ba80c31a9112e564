//! Neighbours of a query, in time proportional to the depth of the tree.

use super::block::{Block, Content};
use crate::model::kernel::{LEVELS_A_SIDE, Levels, Spacing};
use crate::model::points::Entry;
use std::ops::Range;

/// The index of the half that holds the point nearest to `query`.
#[inline(always)]
pub fn nearer_half([left, right]: &[Block; 2], query: f64) -> usize {
    usize::from(right.first.x - query < query - left.last_x)
}

impl Block {
    /// The x of a point that is within `slop` of being the nearest to `query`, and a y that is typical there.
    /// The block must not be empty.
    pub fn near(&self, query: f64, slop: f64) -> (f64, f64) {
        let mut block = self;
        while block.last_x - block.first.x > slop {
            match &block.content {
                Content::Halves(halves) => block = &halves[nearer_half(halves, query)],
                Content::Points(entries) => {
                    let above = entries.partition_point(|entry| entry.x < query).min(entries.len() - 1);
                    let (below, above) = (&entries[above.saturating_sub(1)], &entries[above]);
                    let nearest = if above.x - query < query - below.x { above } else { below };
                    return (nearest.x, nearest.y);
                }
            }
        }
        (if query < block.proxies.center { block.first.x } else { block.last_x }, block.summary.mean)
    }

    /// The spacing of the points at `query`.
    pub fn spacing_at(&self, query: f64) -> Spacing {
        let (mut below, mut above) = (Levels::new(), Levels::new());
        self.collect_below(query.next_up(), &mut below);
        self.collect_above(query, &mut above);
        Spacing::between(&below, &above, query)
    }

    /// Adds the next levels above the last of `levels`, or above `start`, until there are enough.
    fn collect_above(&self, start: f64, levels: &mut Levels) {
        let last = levels.last().copied().unwrap_or(start);
        match &self.content {
            _ if levels.len() == LEVELS_A_SIDE || self.last_x <= last || self.summary.weight == 0.0 => {}
            Content::Halves(halves) => halves.iter().for_each(|half| half.collect_above(start, levels)),
            Content::Points(entries) => {
                collect(entries[entries.partition_point(|entry| entry.x <= last)..].iter(), levels);
            }
        }
    }

    fn collect_below(&self, start: f64, levels: &mut Levels) {
        let last = levels.last().copied().unwrap_or(start);
        match &self.content {
            _ if levels.len() == LEVELS_A_SIDE || self.first.x >= last || self.summary.weight == 0.0 => {}
            Content::Halves(halves) => halves.iter().rev().for_each(|half| half.collect_below(start, levels)),
            Content::Points(entries) => {
                collect(entries[..entries.partition_point(|entry| entry.x < last)].iter().rev(), levels);
            }
        }
    }

    /// The distance from `query` to its `k`-th nearest point, for `k` in `1..=len`.
    ///
    /// The k nearest points are consecutive. A run that starts at rank i should move right while x[i] is
    /// farther from the query than x[i + k] is. Bisecting for the first i that should not, with one cursor
    /// on each end of the run, takes each cursor down the tree only once.
    pub fn distance_to_neighbor(&self, query: f64, k: usize) -> f64 {
        let (mut low, mut high) = (0, self.len - k);
        let [mut start, mut end] = [Cursor { block: self, offset: 0 }; 2];
        while low < high {
            let (i, left_x) = start.probe(low..high);
            let (j, right_x) = end.probe(low + k..high + k);
            // The two probes belong to different runs, but x is sorted, so they settle one of the two.
            if query - left_x > right_x - query {
                low = i.min(j - k) + 1;
            } else {
                high = i.max(j - k);
            }
        }
        (query - self.at_rank(low).x).max(self.at_rank(low + k - 1).x - query)
    }
}

/// Adds the distinct x of the `entries` that have weight, until there are enough.
fn collect<'a>(entries: impl Iterator<Item = &'a Entry>, levels: &mut Levels) {
    for entry in entries.filter(|entry| entry.weight > 0.0) {
        if levels.len() == LEVELS_A_SIDE {
            break;
        } else if levels.last() != Some(&entry.x) {
            levels.push(entry.x);
        }
    }
}

/// A block, and the rank of its first point.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    block: &'a Block,
    offset: usize,
}

impl Cursor<'_> {
    /// Some rank that divides `ranks`, and its x. Each call's range must lie within the last.
    #[inline(always)]
    fn probe(&mut self, ranks: Range<usize>) -> (usize, f64) {
        loop {
            match &self.block.content {
                Content::Points(entries) => {
                    let middle = ranks.start.midpoint(ranks.end);
                    return (middle, entries[middle - self.offset].x);
                }
                Content::Halves(halves) => {
                    let split = self.offset + halves[0].len;
                    if split < ranks.start {
                        *self = Self { block: &halves[1], offset: split };
                    } else if split >= ranks.end {
                        self.block = &halves[0];
                    } else {
                        return (split, halves[1].first.x);
                    }
                }
            }
        }
    }
}
