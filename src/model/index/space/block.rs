//! The points of a model with several inputs, in a k-d tree.
//!
//! Like the tree for one input, it is a multiset of values that knows nothing of the caller's order, and an edit
//! summarises the blocks above it afresh. It depends on no setting. Points at one position are divided by y and then by
//! weight, so that an edit can find one among many.

use crate::model::index::summary::Summary;
use crate::model::index::table::{Ruler, Table};
use crate::model::numeric::{larger, nth_smallest, smaller};
use crate::model::points::Entry;
use std::mem;
use std::ops::Range;

pub const LEAF_SIZE: usize = 32;
/// No leaf has more points than this, because one is split when it has doubled.
pub const MOST_IN_LEAF: usize = 2 * LEAF_SIZE;

#[derive(Clone, Debug)]
enum Content {
    Points(Table),
    Halves(Box<[Block; 2]>),
}

#[derive(Clone, Debug)]
pub struct Block {
    pub len: usize,
    /// The least and the greatest value in each column of the rows.
    ends: Box<[[f64; 2]]>,
    content: Content,
    pub summary: Summary,
}

/// Where some rows were cut in two.
#[derive(Clone, Debug)]
pub struct Cut {
    pub input: usize,
    pub median: f64,
    /// The share of the rows at the median that went to the lower half.
    pub lower_share: f64,
}

/// Cuts at least two rows into equal halves by their positions.
pub fn halve(rows: &[f64], inputs: usize, depth: usize) -> (Cut, [Vec<f64>; 2]) {
    halve_by(rows, inputs, turns(inputs, depth))
}

/// The order in which to try the inputs. They take turns, so their units do not matter.
fn turns(inputs: usize, depth: usize) -> impl Iterator<Item = usize> {
    (depth..depth + inputs).map(move |turn| turn % inputs)
}

/// Halves by the first of the `columns` in which the rows differ.
fn halve_by(rows: &[f64], inputs: usize, mut columns: impl Iterator<Item = usize>) -> (Cut, [Vec<f64>; 2]) {
    let each = || rows.chunks_exact(inputs + 2);
    let input = columns.find(|&column| each().any(|row| row[column] != rows[column])).unwrap_or(0);
    let mut values: Vec<f64> = each().map(|row| row[input]).collect();
    let half = values.len() / 2;
    let median = nth_smallest(&mut values, half);
    let ties_in = |values: &[f64]| values.iter().filter(|&&value| value == median).count();
    let mut lower_ties = ties_in(&values[..half]);
    let cut = Cut { input, median, lower_share: lower_ties as f64 / ties_in(&values) as f64 };
    let mut halves = [half, values.len() - half].map(|len| Vec::with_capacity(len * (inputs + 2)));
    for row in each() {
        let is_lower_tie = row[input] == median && lower_ties > 0;
        lower_ties -= usize::from(is_lower_tie);
        halves[usize::from(row[input] >= median && !is_lower_tie)].extend_from_slice(row);
    }
    (cut, halves)
}

impl Block {
    /// A block of `rows` that is to lie `depth` levels below the root.
    pub fn build(rows: Vec<f64>, inputs: usize, depth: usize) -> Self {
        if rows.len() <= LEAF_SIZE * (inputs + 2) {
            return Self::leaf(&rows, inputs);
        }
        let (_, halves) = halve_by(&rows, inputs, turns(inputs, depth).chain(inputs..inputs + 2));
        drop(rows);
        Self::join(Box::new(halves.map(|half| Self::build(half, inputs, depth + 1))))
    }

    fn leaf(rows: &[f64], inputs: usize) -> Self {
        let points = Table::of_rows(inputs, rows);
        let widen = |[low, high]: [f64; 2], &x: &f64| [smaller(low, x), larger(high, x)];
        let ends = |column| points.values(column).iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen);
        let summary = |row: &[f64]| Summary::of(&Entry::of_row(row));
        Self {
            len: points.len,
            ends: (0..inputs + 2).map(ends).collect(),
            summary: rows.chunks_exact(inputs + 2).map(summary).fold(Summary::default(), Summary::join),
            content: Content::Points(points),
        }
    }

    pub fn join(halves: Box<[Self; 2]>) -> Self {
        let [a, b] = &*halves;
        let ends =
            a.ends.iter().zip(&b.ends).map(|(a, b)| [smaller(a[0], b[0]), larger(a[1], b[1])]).collect();
        Self {
            len: a.len + b.len,
            ends,
            summary: a.summary.join(b.summary),
            content: Content::Halves(halves),
        }
    }

    #[inline(always)]
    fn inputs(&self) -> usize {
        self.ends.len() - 2
    }

    /// Its points, if it is a leaf.
    #[inline(always)]
    pub fn points(&self) -> Option<&Table> {
        if let Content::Points(points) = &self.content { Some(points) } else { None }
    }

    /// Offers each block with its least and greatest separation, and then its halves if `opens` says so.
    #[inline(always)]
    pub fn walk(&self, ruler: &Ruler, opens: &mut impl FnMut(&Self, [f64; 2]) -> bool) {
        // A loop, because a call for each block would cost as much as measuring it.
        let (mut next, mut later) = (Some(self), Vec::with_capacity(32));
        while let Some(block) = next {
            next = match (opens(block, ruler.range(&block.ends[..block.inputs()])), &block.content) {
                (true, Content::Halves(halves)) => {
                    later.push(&halves[1]);
                    Some(&halves[0])
                }
                _ => later.pop(),
            };
        }
    }

    /// The leaf that holds the point with `rank` points before it, in the tree's order. `rank` must be below `len`.
    pub fn leaf_at(&self, rank: usize) -> &Table {
        match &self.content {
            Content::Points(points) => points,
            Content::Halves(halves) => match rank.checked_sub(halves[0].len) {
                None => halves[0].leaf_at(rank),
                Some(rest) => halves[1].leaf_at(rest),
            },
        }
    }

    pub fn insert(&mut self, row: &[f64], depth: usize) {
        let inputs = self.inputs();
        if let Content::Halves(halves) = &mut self.content {
            let gaps =
                |half: &Self| [0..inputs, inputs..row.len()].map(|part| half.gap(row, part, &self.ends));
            let [first, second] = halves.each_ref().map(|half| (gaps(half), half.len));
            halves[usize::from(second < first)].insert(row, depth + 1);
            self.renew(depth);
        } else {
            let rows = [&self.rows(), row].concat();
            *self = if self.len < MOST_IN_LEAF {
                Self::leaf(&rows, inputs)
            } else {
                Self::build(rows, inputs, depth)
            };
        }
    }

    /// Takes out one point equal to `row`, and says whether there was one.
    pub fn remove(&mut self, row: &[f64], depth: usize) -> bool {
        if !self.may_hold(row) {
            return false;
        }
        match &mut self.content {
            Content::Halves(halves) => {
                if !halves.iter_mut().any(|half| half.remove(row, depth + 1)) {
                    return false;
                }
                self.renew(depth);
            }
            Content::Points(points) => {
                let Some(i) = (0..points.len).find(|&i| points.has_row(i, row)) else { return false };
                let mut rows = self.rows();
                rows.drain(i * row.len()..(i + 1) * row.len());
                *self = Self::leaf(&rows, self.inputs());
            }
        }
        true
    }

    fn may_hold(&self, row: &[f64]) -> bool {
        self.ends.iter().zip(row).all(|([low, high], value)| low <= value && value <= high)
    }

    /// How far a row lies outside this block in some `columns`, in lengths of the box with the given `ends`.
    fn gap(&self, row: &[f64], columns: Range<usize>, ends: &[[f64; 2]]) -> f64 {
        let along = |column: usize| {
            let ([low, high], value) = (self.ends[column], row[column]);
            let length = larger(ends[column][1] - ends[column][0], f64::MIN_POSITIVE);
            larger(larger(low - value, value - high), 0.0) / length
        };
        columns.map(along).sum()
    }

    /// Catches up with a change in one of its halves, and rebuilds it if it has grown lopsided or small.
    fn renew(&mut self, depth: usize) {
        if let Content::Halves(halves) = mem::replace(&mut self.content, Content::Points(Table::default())) {
            let [a, b] = [halves[0].len, halves[1].len];
            *self = Self::join(halves);
            if a + b <= LEAF_SIZE || a.max(b) > 4 * a.min(b) {
                *self = Self::build(self.rows(), self.inputs(), depth);
            }
        }
    }

    fn rows(&self) -> Vec<f64> {
        match &self.content {
            Content::Points(points) => (0..points.len).flat_map(|i| points.row(i)).collect(),
            Content::Halves(halves) => [halves[0].rows(), halves[1].rows()].concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most leaves that removing `row` could read.
    fn leaves_to_search(block: &Block, row: &[f64]) -> usize {
        match &block.content {
            _ if !block.may_hold(row) => 0,
            Content::Points(_) => 1,
            Content::Halves(halves) => halves.iter().map(|half| leaves_to_search(half, row)).sum(),
        }
    }

    #[test]
    fn a_point_is_found_in_one_leaf_among_thousands_at_its_position() {
        let values = || (0..6000).map(|i| f64::from(i * 2711 % 6000));
        let by_y: Vec<_> = values().map(|y| [3.0, 3.0, y, 1.0]).collect();
        let by_weight: Vec<_> = values().map(|weight| [3.0, 3.0, 1.0, weight]).collect();
        for rows in [by_y, by_weight] {
            let (built, inserted) = rows.split_at(3000);
            let mut root = Block::build(built.concat(), 2, 0);
            inserted.iter().for_each(|row| root.insert(row, 0));
            for row in &rows {
                assert_eq!(leaves_to_search(&root, row), 1, "{row:?}");
                assert!(root.remove(row, 0));
            }
        }
    }
}
