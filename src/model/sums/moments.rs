//! Kernel-weighted power sums, with bounds on their errors, and their reduction to a few regression rows.

use wide::f64x2;

use super::profile::{PlacedKernel, Profile, UNDERFLOW, larger, smaller, weights};
use super::proxies::Sites;
use super::tree::Block;
use crate::model::lanes::{both, total};

/// A cubic has this many coefficients.
pub const TERMS: usize = 4;
/// The rounding error of a sum, proxies included, as a share of the size of its terms.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// The coefficients of 1, v, v² and v³, and then a response.
pub type Row = [f64; TERMS + 1];

/// Sums are taken in v = (x − `x`)/`length` and r = y − `y`. The nearer the points, the fewer digits cancel.
#[derive(Clone, Copy)]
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

/// Σw·vʲ, Σw·r·vʲ, Σw·r² and Σk, for a polynomial of some degree. Each sum is split over two lanes.
pub struct Moments {
    degree: usize,
    sums: Sums,
    pub slack: Slack,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    powers: [f64x2; 2 * TERMS - 1],
    products: [f64x2; TERMS],
    square: f64x2,
    count: f64x2,
}

impl Moments {
    pub fn new(degree: usize, slack: Slack) -> Self {
        Self { degree, sums: Sums::default(), slack }
    }

    /// Σw
    #[inline(always)]
    pub fn weight(&self) -> f64 {
        total(self.sums.powers[0])
    }

    /// Σk
    #[inline(always)]
    pub fn count(&self) -> f64 {
        total(self.sums.count)
    }

    /// The anchor at the weighted mean of what was summed.
    pub fn centroid(&self) -> Anchor {
        let Anchor { x, y, length } = self.slack.anchor;
        let mean = |sum| total(sum) / larger(self.weight(), f64::MIN_POSITIVE);
        Anchor { x: x + length * mean(self.sums.powers[1]), y: y + mean(self.sums.products[0]), length }
    }

    #[inline(always)]
    pub fn add(&mut self, sites: &(impl Sites + ?Sized), kernel: &PlacedKernel) {
        match self.degree {
            0 | 1 => self.add_up_to::<1>(sites, kernel),
            _ => self.add_up_to::<3>(sites, kernel),
        }
    }

    /// The hot loop, unrolled by hand so that the sums stay in registers in a build for size.
    #[inline(never)]
    fn add_up_to<const DEGREE: usize>(&mut self, sites: &(impl Sites + ?Sized), kernel: &PlacedKernel) {
        let (Anchor { x, y, length }, per_width) = (self.slack.anchor, 1.0 / kernel.width);
        let (per_length, anchor_u) = (both(1.0 / length), both((x - kernel.query) * per_width));
        let mut sums = self.sums;
        for pair in 0..sites.pairs() {
            let (offset, load) = sites.pair(pair, x, y);
            let (v, k) = (offset * per_length, weights(kernel.shape, anchor_u + offset * both(per_width)));
            let (mut power, mut product) = (k * load.weight, k * load.linear);
            sums.powers[0] += power;
            sums.products[0] += product;
            sums.square += k * load.square;
            sums.count += k * load.count;
            macro_rules! raise {
                ($($j:literal)*) => {$(if $j <= DEGREE {
                    product *= v;
                    sums.products[$j] += product;
                    power *= v;
                    sums.powers[2 * $j - 1] += power;
                    power *= v;
                    sums.powers[2 * $j] += power;
                })*};
            }
            raise!(1 2 3);
        }
        self.sums = sums;
    }

    /// Rows whose products sum to these moments: their Cholesky factor. The first `degree + 1` are triangular,
    /// and the last is all response. A pivot that is lost in the slack is raised, and the slack with it.
    pub fn factor(&mut self) -> [Row; TERMS + 1] {
        let (terms, slack) = (self.degree + 1, &mut self.slack.squares);
        let mut rows = [[0.0; TERMS + 1]; TERMS + 1];
        let mut unexplained = total(self.sums.square);
        slack[TERMS] += ROUNDING * unexplained.abs();
        for i in 0..terms {
            let remainder = |sum: f64x2, j: usize| {
                rows[..i].iter().fold(total(sum), |remainder, above| remainder - above[i] * above[j])
            };
            slack[i] += ROUNDING * total(self.sums.powers[2 * i]).abs();
            let found = remainder(self.sums.powers[2 * i], i);
            let pivot = larger(found, slack[i]);
            slack[i] += pivot - found;
            if pivot > 0.0 {
                let mut row = [0.0; TERMS + 1];
                row[i] = pivot.sqrt();
                for j in i + 1..terms {
                    row[j] = remainder(self.sums.powers[i + j], j) / row[i];
                }
                row[TERMS] = remainder(self.sums.products[i], TERMS) / row[i];
                unexplained -= row[TERMS] * row[TERMS];
                rows[i] = row;
            }
        }
        rows[terms][TERMS] = larger(unexplained, 0.0).sqrt();
        slack[TERMS] += larger(-unexplained, 0.0);
        rows
    }
}
