//! The descent of the tree for one query.

use super::nearest::nearer_half;
use super::profile::{PlacedKernel, Profile};
use super::tree::{Block, Content, Entry};

/// Decides how coarsely to take the points.
pub trait Gatherer {
    /// Deals with a block as a whole, or returns false to be given its parts.
    fn take_block(&mut self, block: &Block, profile: &Profile) -> bool;

    /// Deals with some of the points of `leaf`.
    fn take_points(&mut self, entries: &[Entry], leaf: &Block, profile: &Profile);
}

/// Offers every point that the kernel reaches, nearer blocks first, except the one of rank `left_out`.
pub fn walk(block: &Block, kernel: &PlacedKernel, left_out: Option<usize>, gatherer: &mut impl Gatherer) {
    let profile = kernel.profile(block);
    if profile.peak == 0.0 || block.tally.weight == 0.0 {
        return;
    }
    if left_out.is_none() && gatherer.take_block(block, &profile) {
        return;
    }
    match (&block.content, left_out) {
        (Content::Points(entries), None) => gatherer.take_points(kernel.clip(entries), block, &profile),
        (Content::Points(entries), Some(rank)) => {
            gatherer.take_points(kernel.clip(&entries[..rank]), block, &profile);
            gatherer.take_points(kernel.clip(&entries[rank + 1..]), block, &profile);
        }
        (Content::Halves(halves), _) => {
            let split = halves[0].len;
            let left_out =
                [left_out.filter(|&rank| rank < split), left_out.and_then(|rank| rank.checked_sub(split))];
            let nearer = nearer_half(halves, kernel.query);
            walk(&halves[nearer], kernel, left_out[nearer], gatherer);
            walk(&halves[1 - nearer], kernel, left_out[1 - nearer], gatherer);
        }
    }
}
