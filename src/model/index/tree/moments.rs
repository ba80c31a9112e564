//! Kernel-weighted power sums, and their reduction to a few regression rows.

use super::block::MOST_IN_LEAF;
use super::error_bound::{Anchor, ErrorBound, ROUNDING, Row, TERMS};
use super::placed_kernel::PlacedKernel;
use super::proxies::Sites;
use crate::model::kernel::Definition;
use crate::model::numeric::larger;
use wide::f64x2;

/// Σw·vʲ, Σw·r·vʲ, Σw·r² and Σk, for a polynomial of some degree. Each sum is split over two lanes.
pub struct Moments {
    degree: usize,
    sums: Sums,
    pub error: ErrorBound,
    normalisation: Normalisation,
    /// The kernel's weights at the sites being added.
    weights: [f64x2; MOST_IN_LEAF / 2],
    /// How many points and proxies have been added, over every window.
    pub sites_read: usize,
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
struct Normalisation {
    x: f64x2,
    y: f64x2,
    per_length: f64x2,
    per_width: f64x2,
    anchor_u: f64x2,
}

impl Moments {
    pub fn new(degree: usize) -> Self {
        Self {
            degree,
            sums: Sums::default(),
            error: ErrorBound::new(Anchor::default()),
            normalisation: Normalisation::default(),
            weights: [f64x2::ZERO; _],
            sites_read: 0,
        }
    }

    /// Starts again from nothing, about the anchor of `error`.
    pub fn restart(&mut self, error: ErrorBound, kernel: &PlacedKernel) {
        let Anchor { x, y, length } = error.anchor;
        (self.sums, self.error) = (Sums::default(), error);
        self.normalisation = Normalisation {
            x: f64x2::splat(x),
            y: f64x2::splat(y),
            per_length: f64x2::splat(1.0 / length),
            per_width: f64x2::splat(kernel.per_width),
            anchor_u: f64x2::splat((x - kernel.query) * kernel.per_width),
        };
    }

    /// Σw
    pub fn weight(&self) -> f64 {
        self.sums.powers[0].reduce_add()
    }

    /// Σk
    pub fn count(&self) -> f64 {
        self.sums.count.reduce_add()
    }

    /// The anchor at the weighted mean of what was summed.
    pub fn centroid(&self) -> Anchor {
        let Anchor { x, y, length } = self.error.anchor;
        let mean = |sum: f64x2| sum.reduce_add() / larger(self.weight(), f64::MIN_POSITIVE);
        Anchor { x: x + length * mean(self.sums.powers[1]), y: y + mean(self.sums.products[0]), length }
    }

    /// Adds proxies, or the points of one leaf.
    pub fn add(&mut self, sites: &(impl Sites + ?Sized), shape: &Definition) {
        let Normalisation { x, y, per_width, anchor_u, .. } = self.normalisation;
        let weights = &mut self.weights[..sites.pairs()];
        for (pair, u) in weights.iter_mut().enumerate() {
            *u = anchor_u + sites.pair(pair, x, y).0 * per_width;
        }
        (shape.weigh_all)(weights);
        match self.degree {
            0 | 1 => self.add_weighed::<1>(sites),
            2 => self.add_weighed::<2>(sites),
            _ => self.add_weighed::<3>(sites),
        }
        self.sites_read += 2 * sites.pairs();
    }

    /// The degree is a constant so that the inner loop unrolls, and the sums stay in registers.
    fn add_weighed<const DEGREE: usize>(&mut self, sites: &(impl Sites + ?Sized)) {
        let (Normalisation { x, y, per_length, .. }, mut sums) = (self.normalisation, self.sums);
        for (pair, &k) in self.weights[..sites.pairs()].iter().enumerate() {
            let (offset, site) = sites.pair(pair, x, y);
            let (v, mut power, mut product) = (offset * per_length, k * site.weight, k * site.linear);
            sums.square += k * site.square;
            sums.count += k * site.count;
            for sum in &mut sums.powers[..=2 * DEGREE] {
                *sum += power;
                power *= v;
            }
            for sum in &mut sums.products[..=DEGREE] {
                *sum += product;
                product *= v;
            }
        }
        self.sums = sums;
    }

    /// Rows whose products sum to these moments: their Cholesky factor. The first `degree + 1` are triangular,
    /// and the last is all response. A pivot that is smaller than its error is raised, and the bound with it.
    pub fn factor(&mut self) -> [Row; TERMS + 1] {
        let (terms, error) = (self.degree + 1, &mut self.error.squares);
        let mut rows = [[0.0; TERMS + 1]; TERMS + 1];
        let mut unexplained = self.sums.square.reduce_add();
        error[TERMS] += ROUNDING * unexplained.abs();
        for i in 0..terms {
            let remainder = |sum: f64x2, j: usize| {
                rows[..i].iter().fold(sum.reduce_add(), |remainder, above| remainder - above[i] * above[j])
            };
            error[i] += ROUNDING * self.sums.powers[2 * i].reduce_add().abs();
            let found = remainder(self.sums.powers[2 * i], i);
            let pivot = larger(found, error[i]);
            error[i] += pivot - found;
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
        error[TERMS] += larger(-unexplained, 0.0);
        rows
    }
}
