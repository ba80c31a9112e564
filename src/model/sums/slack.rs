//! Bounds on the errors of kernel-weighted sums.

use super::profile::{PlacedKernel, Profile, UNDERFLOW, larger, smaller};
use super::tree::Block;

/// A cubic has this many coefficients.
pub const TERMS: usize = 4;
/// The rounding error of a sum, proxies included, as a share of the size of its terms.
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// The coefficients of 1, v, v² and v³, and then a response.
pub type Row = [f64; TERMS + 1];

/// Sums are taken in v = (x − `x`)/`length` and r = y − `y`. The nearer the points, the fewer digits cancel.
#[derive(Clone, Copy, Default)]
pub struct Anchor {
    pub x: f64,
    pub y: f64,
    pub length: f64,
}

/// How wrong some sums may be. With f = (1, v, v², v³, r), Σw·fᵢfⱼ errs by at most √(`squares[i]`·`squares[j]`).
#[derive(Clone, Copy)]
pub struct Slack {
    pub anchor: Anchor,
    pub squares: Row,
    /// The error of Σk.
    pub count: f64,
}

impl Slack {
    pub fn new(anchor: Anchor) -> Self {
        Self { anchor, squares: [0.0; TERMS + 1], count: 0.0 }
    }

    /// Allows for leaving `block` out of the sums.
    #[inline(always)]
    pub fn allow_neglect(&mut self, block: &Block, profile: &Profile, kernel: &PlacedKernel) {
        // Past the block's nearest point, the kernel falls faster than any of the powers rises.
        let nearest = larger(block.first.x, smaller(block.last_x, kernel.query));
        let reach = smaller((nearest - self.anchor.x).abs() + 4.0 * kernel.width, self.reach(block));
        self.allow(block, profile.peak, reach);
    }

    /// Allows for summing `block` through its proxies.
    #[inline(always)]
    pub fn allow_proxies(&mut self, block: &Block, profile: &Profile) {
        self.allow_rounding(block, profile.peak);
        if profile.misfit > 0.0 {
            self.allow(block, profile.misfit, self.reach(block) + profile.margin);
        }
    }

    /// Allows for kernel weights that are rounded like numbers of the given `size`, and may underflow.
    #[inline(always)]
    pub fn allow_rounding(&mut self, block: &Block, size: f64) {
        self.allow(block, ROUNDING * size + UNDERFLOW, self.reach(block));
    }

    /// Allows for an `error` in the kernel weight of each of a block's points, as if they lay `reach` away.
    #[inline(always)]
    fn allow(&mut self, block: &Block, error: f64, reach: f64) {
        let tally = &block.tally;
        let (v, offset) = (reach / self.anchor.length, tally.mean - self.anchor.y);
        let (weight, v_sq) = (error * tally.weight, v * v);
        self.squares[0] += weight;
        self.squares[1] += weight * v_sq;
        self.squares[2] += weight * v_sq * v_sq;
        self.squares[3] += weight * v_sq * v_sq * v_sq;
        self.squares[TERMS] += error * tally.scatter + weight * offset * offset;
        self.count += error * tally.count;
    }

    #[inline(always)]
    fn reach(&self, block: &Block) -> f64 {
        larger(self.anchor.x - block.first.x, block.last_x - self.anchor.x)
    }
}
