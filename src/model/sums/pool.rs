//! The quick way to gather a window: all of it into one set of moments.

use super::moments::Moments;
use super::profile::{PlacedKernel, Profile};
use super::tree::{Block, Entry};
use super::walk::Gatherer;
use crate::model::Shape;

pub struct Pool<'a> {
    pub kernel: &'a PlacedKernel,
    /// The error that one block may add, as a share of the weight gathered so far.
    pub tolerance: f64,
    pub moments: &'a mut Moments,
}

impl Gatherer for Pool<'_> {
    #[inline(always)]
    fn take_block(&mut self, block: &Block, profile: &Profile) -> bool {
        let (weight, count) = (self.tolerance * self.moments.weight(), self.tolerance * self.moments.count());
        let is_small =
            |error: f64| error * block.tally.weight <= weight && error * block.tally.count <= count;
        if is_small(profile.peak) {
            self.moments.slack.allow_neglect(block, profile, self.kernel);
        } else if is_small(profile.misfit - self.tolerance * profile.peak) {
            self.moments.slack.allow_proxies(block, profile);
            self.moments.add(&block.proxies, self.kernel.shape);
        } else {
            return false;
        }
        true
    }

    fn take_points(&mut self, entries: &[Entry], leaf: &Block, profile: &Profile) {
        // A compact kernel's weights lose digits towards its edge. The Gaussian's keep theirs.
        let size = if self.kernel.shape == Shape::Gaussian { 0.0 } else { profile.peak };
        self.moments.slack.allow_rounding(leaf, size);
        self.moments.add(entries, self.kernel.shape);
    }
}
