//! Building the tree in steps of about a millisecond.
//!
//! The points are dealt into buckets of consecutive values. Each bucket is then sorted and becomes a block.

use super::block::{Block, Content, Tree};
use crate::model::points::{Entry, Observations};

/// The usual number of points in a bucket, and how many of those are sampled to find its ends.
const BUCKET: usize = 8192;
const SAMPLED: usize = 32;

#[derive(Clone, Debug)]
pub struct TreeBuilder {
    /// The last value of each bucket but the last.
    ends: Vec<Entry>,
    buckets: Vec<Vec<Entry>>,
    dealt: usize,
    /// The blocks of the buckets that are done, last first.
    blocks: Vec<Block>,
}

impl TreeBuilder {
    /// There must be more points than are sampled from a bucket, and they must not change until the tree is built.
    pub fn new(data: &Observations) -> Self {
        let buckets = (data.len() / BUCKET).max(1);
        let stride = data.len() / (buckets * SAMPLED);
        // Uneven steps, because x may repeat with the very period of the stride.
        let sampled = |i: usize| data.entry(i * stride + i * 157 % stride);
        let mut sample: Vec<Entry> = (0..buckets * SAMPLED).map(sampled).collect();
        Entry::sort(&mut sample);
        let ends = (1..buckets).map(|bucket| sample[bucket * SAMPLED]).collect();
        Self { ends, buckets: vec![Vec::new(); buckets], dealt: 0, blocks: Vec::new() }
    }

    /// Takes one step, and gives the tree after the last.
    pub fn step(&mut self, data: &Observations) -> Option<Tree> {
        let count = data.len();
        for _ in 0..(count - self.dealt).min(BUCKET) {
            let entry = data.entry(self.dealt);
            // Copies of one point may fill several buckets, and take them in turn.
            let first = entry.place_in(&self.ends);
            let is_copy = |end: &Entry| end.order(&entry).is_eq();
            let later = &self.ends[first..];
            let others = if later.first().is_some_and(is_copy) { later.partition_point(is_copy) } else { 0 };
            let bucket = &mut self.buckets[first + self.dealt % (others + 1)];
            if bucket.len() == bucket.capacity() {
                // Doubling would take more memory than the finished tree.
                bucket.reserve_exact(count.min(BUCKET / 4 + bucket.len() / 8));
            }
            bucket.push(entry);
            self.dealt += 1;
        }
        if self.dealt < count {
            return None;
        }
        let mut bucket = self.buckets.pop()?;
        if let len @ 1.. = bucket.len() {
            Entry::sort(&mut bucket);
            self.blocks.push(Block::build(&mut bucket, len));
        }
        let blocks = self.blocks.len();
        self.buckets.is_empty().then(|| Tree { root: Box::new(self.join(blocks)) })
    }

    /// In the units of a slice.
    pub fn work_per_step(data: &Observations) -> usize {
        60 * data.len().min(BUCKET)
    }

    pub fn finish(mut self, data: &Observations) -> Tree {
        loop {
            if let Some(tree) = self.step(data) {
                return tree;
            }
        }
    }

    /// Takes the first `count` blocks, as one.
    fn join(&mut self, count: usize) -> Block {
        if count == 1 {
            return self.blocks.pop().expect("there are as many blocks as were counted");
        }
        Block::new(Content::Halves(Box::new([self.join(count / 2), self.join(count - count / 2)])))
    }
}
