//! Kernel-weighted power sums, and their reduction to a few regression rows.

use wide::f64x2;

use super::profile::{PlacedKernel, larger};
use super::proxies::Sites;
use super::slack::{Anchor, ROUNDING, Row, Slack, TERMS};
use super::tree::MOST_IN_LEAF;
use super::weights::Weights;
use crate::model::Shape;
use crate::model::lanes::{both, total};

/// Σw·vʲ, Σw·r·vʲ, Σw·r² and Σk, for a polynomial of some degree. Each sum is split over two lanes.
pub struct Moments {
    degree: usize,
    sums: Sums,
    pub slack: Slack,
    gauge: Gauge,
    /// v, w and w·r at the sites being added. Weighing them and summing them are separate loops, because one
    /// loop would run out of registers.
    terms: [[f64x2; 3]; MOST_IN_LEAF / 2],
}

#[derive(Clone, Copy, Default)]
struct Sums {
    powers: [f64x2; 2 * TERMS - 1],
    products: [f64x2; TERMS],
    square: f64x2,
    count: f64x2,
}

/// What turns x and y into v, r and the kernel's u. Left to the loop, V8 would divide again for every site.
#[derive(Clone, Copy, Default)]
struct Gauge {
    x: f64x2,
    y: f64x2,
    per_length: f64x2,
    per_width: f64x2,
    anchor_u: f64x2,
}

impl Moments {
    pub fn new(degree: usize) -> Self {
        let (slack, terms) = (Slack::new(Anchor::default()), [[f64x2::ZERO; 3]; _]);
        Self { degree, sums: Sums::default(), slack, gauge: Gauge::default(), terms }
    }

    /// Starts again from nothing, about the anchor of `slack`.
    pub fn restart(&mut self, slack: Slack, kernel: &PlacedKernel) {
        let Anchor { x, y, length } = slack.anchor;
        (self.sums, self.slack) = (Sums::default(), slack);
        self.gauge = Gauge {
            x: both(x),
            y: both(y),
            per_length: both(1.0 / length),
            per_width: both(kernel.per_width),
            anchor_u: both((x - kernel.query) * kernel.per_width),
        };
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

    /// Adds proxies, or the points of one leaf.
    #[inline(never)]
    pub fn add(&mut self, sites: &(impl Sites + ?Sized), shape: Shape) {
        let (gauge, weights) = (self.gauge, Weights::get());
        let Sums { mut square, mut count, .. } = self.sums;
        for (pair, term) in self.terms[..sites.pairs()].iter_mut().enumerate() {
            let (offset, load) = sites.pair(pair, gauge.x, gauge.y);
            let k = weights.at(shape, gauge.anchor_u + offset * gauge.per_width);
            *term = [offset * gauge.per_length, k * load.weight, k * load.linear];
            square += k * load.square;
            count += k * load.count;
        }
        (self.sums.square, self.sums.count) = (square, count);
        match self.degree {
            0 | 1 => self.add_powers::<1>(sites.pairs()),
            2 => self.add_powers::<2>(sites.pairs()),
            _ => self.add_powers::<3>(sites.pairs()),
        }
    }

    /// Unrolled by hand, so that the sums stay in registers in a build for size.
    #[inline(never)]
    fn add_powers<const DEGREE: usize>(&mut self, pairs: usize) {
        let mut sums = self.sums;
        for &[v, mut power, mut product] in &self.terms[..pairs] {
            sums.powers[0] += power;
            sums.products[0] += product;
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
