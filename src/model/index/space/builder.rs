//! Building the k-d tree in steps of about a millisecond.
//!
//! A sample settles the first few cuts, the points are dealt into the buckets that those make, and each bucket then
//! becomes a block.

use super::block::{Block, Cut, halve};
use crate::model::points::{Observations, spread_evenly};

/// The fewest numbers in a usual bucket, and how many of its points are sampled to find the cuts.
const BUCKET: usize = 16_384;
const SAMPLED: usize = 32;
/// How many numbers are dealt in a step.
const DEALT: usize = 2 * BUCKET;

#[derive(Clone, Debug)]
pub struct TreeBuilder {
    /// Level by level, so that cut i leads to cuts 2i + 1 and 2i + 2, or at last to the buckets.
    cuts: Vec<Cut>,
    buckets: Vec<Vec<f64>>,
    dealt: usize,
    /// The blocks of the buckets that are done, last first.
    blocks: Vec<Block>,
}

impl TreeBuilder {
    /// In the units of a slice.
    pub const WORK_PER_STEP: usize = 40 * BUCKET;

    /// The points must not change until the tree is built.
    pub fn new(data: &Observations) -> Self {
        let inputs = data.points.inputs();
        let depth = (data.len() * (inputs + 2) / BUCKET).clamp(1, 512).ilog2() as usize;
        let sample = spread_evenly(data.len(), SAMPLED << depth).flat_map(|i| data.row(i));
        let (mut cuts, mut groups) = (Vec::new(), vec![sample.collect::<Vec<_>>()]);
        for level in 0..depth {
            for group in std::mem::take(&mut groups) {
                let (cut, halves) = halve(&group, inputs, level);
                cuts.push(cut);
                groups.extend(halves);
            }
        }
        Self { cuts, buckets: vec![Vec::new(); 1 << depth], dealt: 0, blocks: Vec::new() }
    }

    /// Takes one step, and gives the tree after the last.
    pub fn step(&mut self, data: &Observations) -> Option<Block> {
        let (inputs, depth) = (data.points.inputs(), (self.cuts.len() + 1).ilog2() as usize);
        for i in self.dealt..data.len().min(self.dealt + DEALT / (inputs + 2)) {
            let (row, bucket) = (data.row(i), self.bucket_of(data.position(i), i));
            let bucket = &mut self.buckets[bucket];
            if bucket.len() + row.len() > bucket.capacity() {
                // Doubling would take more memory than the finished tree.
                bucket.reserve_exact(BUCKET / 4 + bucket.len() / 8);
            }
            bucket.extend_from_slice(&row);
            self.dealt += 1;
        }
        if self.dealt < data.len() {
            return None;
        }
        self.blocks.push(Block::build(self.buckets.pop()?, inputs, depth));
        self.buckets.is_empty().then(|| self.join(depth))
    }

    /// Points that lie on a cut go both ways as the sample did, by a lot that is drawn evenly from their index.
    fn bucket_of(&self, position: &[f64], i: usize) -> usize {
        let (mut node, mut lot) = (0, f64::from((i as u32).wrapping_mul(0x9e37_79b9)) / 4_294_967_296.0);
        while let Some(&Cut { input, median, lower_share }) = self.cuts.get(node) {
            let mut is_upper = position[input] > median;
            if position[input] == median {
                is_upper = lot >= lower_share;
                lot = if is_upper { (lot - lower_share) / (1.0 - lower_share) } else { lot / lower_share };
            }
            node = 2 * node + 1 + usize::from(is_upper);
        }
        node - self.cuts.len()
    }

    /// Takes the first 2^`levels` blocks, as one.
    fn join(&mut self, levels: usize) -> Block {
        match levels.checked_sub(1) {
            Some(below) => Block::join(Box::new([self.join(below), self.join(below)])),
            None => self.blocks.pop().expect("each bucket has made a block"),
        }
    }
}
