//! The careful way to gather a window: each block is reduced to rows about its own centre, and QR joins them.
//!
//! Rounding then scales with each block rather than with the window, which is what ties, tight clusters and
//! noiseless y need. A draft of the fit says which blocks are safe to take whole.

use super::draft::Draft;
use super::moments::Moments;
use super::profile::{PlacedKernel, Profile};
use super::regression::Regression;
use super::slack::{Anchor, Slack};
use super::tree::{Block, Entry};
use super::walk::Gatherer;

/// Past this many rows the window is left to the direct route, which can work in slices.
const MOST_ROWS: usize = 5000;

pub struct Patchwork<'a, 'b> {
    pub kernel: &'a PlacedKernel,
    pub moments: &'a mut Moments,
    pub regression: &'a mut Regression<'b>,
    /// An earlier fit, and the doubt that one block may cast on it. Without one, only exact steps are taken.
    pub guide: Option<(&'a Draft<'a>, f64)>,
    /// The errors of the blocks that were taken whole or left out.
    pub slacks: Vec<Slack>,
}

impl Patchwork<'_, '_> {
    pub fn has_overflowed(&self) -> bool {
        self.regression.len() > MOST_ROWS
    }

    /// The time that this took, counted in points of the direct route.
    pub fn work(&self) -> usize {
        self.regression.len() + 20 * self.slacks.len()
    }

    fn is_harmless(&self, slack: &Slack) -> bool {
        self.guide.is_some_and(|(draft, limit)| draft.doubt(slack) <= limit)
    }
}

impl Gatherer for Patchwork<'_, '_> {
    fn take_block(&mut self, block: &Block, profile: &Profile) -> bool {
        if self.has_overflowed() {
            return true;
        }
        let is_tied = block.proxies.radius == 0.0;
        let length = if is_tied { self.kernel.width } else { block.proxies.radius };
        let anchor = Anchor { x: block.proxies.center, y: block.tally.mean, length };
        let [mut if_neglected, mut if_summed] = [Slack::new(anchor); 2];
        if_neglected.allow_neglect(block, profile, self.kernel);
        if self.is_harmless(&if_neglected) {
            self.slacks.push(if_neglected);
            return true;
        }
        if_summed.allow_proxies(block, profile);
        if !is_tied && !self.is_harmless(&if_summed) {
            return false;
        }
        self.moments.restart(if_summed, self.kernel);
        self.moments.add(&block.proxies, self.kernel.shape);
        self.regression.add_moments(self.moments);
        self.slacks.push(self.moments.slack);
        true
    }

    fn take_points(&mut self, entries: &[Entry], _: &Block, _: &Profile) {
        let PlacedKernel { shape, query, width, .. } = *self.kernel;
        for entry in entries.iter().filter(|entry| entry.weight > 0.0) {
            self.regression.add_point(entry, shape.weight((entry.x - query) / width));
        }
    }
}
