//! A tree that is built in steps of about a millisecond.
//!
//! The points are dealt into buckets of consecutive values. Each bucket is then sorted and becomes a block.

use super::tree::{Block, Content, Entry, Tree, leaf_size};
use crate::model::fitted::Model;

/// The usual number of points in a bucket, and how many of those are sampled to find its ends.
const BUCKET: usize = 8192;
const SAMPLED: usize = 32;

#[derive(Clone, Debug)]
pub struct Sapling {
    /// The last value of each bucket but the last.
    ends: Vec<Entry>,
    buckets: Vec<Vec<Entry>>,
    dealt: usize,
    /// The blocks of the buckets that are done, last first.
    blocks: Vec<Block>,
}

impl Sapling {
    /// The model must have more points than are sampled from a bucket, and must not change until the tree is grown.
    pub fn new(model: &Model) -> Self {
        let buckets = (model.points.len() / BUCKET).max(1);
        let stride = model.points.len() / (buckets * SAMPLED);
        // Uneven steps, because x may repeat with the very period of the stride.
        let sampled = |i: usize| model.entry(i * stride + i * 157 % stride);
        let mut sample: Vec<Entry> = (0..buckets * SAMPLED).map(sampled).collect();
        Entry::sort(&mut sample);
        let ends = (1..buckets).map(|bucket| sample[bucket * SAMPLED]).collect();
        Self { ends, buckets: vec![Vec::new(); buckets], dealt: 0, blocks: Vec::new() }
    }

    /// Takes one step, and gives the tree after the last.
    pub fn grow(&mut self, model: &Model) -> Option<Tree> {
        let count = model.points.len();
        let has_weights = model.points.weights().or(model.discounts()).is_some();
        for _ in 0..(count - self.dealt).min(4 * BUCKET) {
            let entry = model.entry(self.dealt);
            // Copies of one point may fill several buckets, and take them in turn.
            let first = entry.place_in(&self.ends);
            let others = self.ends[first..].iter().take_while(|end| end.order(&entry).is_eq()).count();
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
            self.blocks.push(Block::build(&mut bucket, len, leaf_size(count, has_weights)));
        }
        let blocks = self.blocks.len();
        self.buckets.is_empty().then(|| Tree { root: Box::new(self.join(blocks)), has_weights })
    }

    /// In the units of a job's slice.
    pub fn work_per_step(model: &Model) -> usize {
        60 * model.points.len().min(BUCKET)
    }

    pub fn finish(mut self, model: &Model) -> Tree {
        loop {
            if let Some(tree) = self.grow(model) {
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
