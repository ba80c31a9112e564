//! The sums that a reader would need to check a regression by hand, added up in slices.

use std::ops::Range;

use crate::model::{Matrices, NaturalParameters, Regression};

/// About how many products one slice adds.
const PRODUCTS_PER_SLICE: usize = 400_000;
/// Weighing a point and making its row costs as much as this many.
const PRODUCTS_PER_ROW: usize = 60;

pub struct Summing {
    /// Over the points that have been passed so far.
    pub sums: Matrices,
    passed: usize,
    count: usize,
    left_out: Range<usize>,
}

impl Summing {
    /// For all `count` points of the regression, but for those `left_out`.
    pub fn new(regression: &Regression, count: usize, left_out: Range<usize>) -> Self {
        Self { sums: regression.matrices(0), passed: 0, count, left_out }
    }

    pub fn advance(&mut self, regression: &Regression) {
        let end = self
            .count
            .min(self.passed + PRODUCTS_PER_SLICE / (self.sums.moment.len().pow(2) + PRODUCTS_PER_ROW));
        regression.add_to_matrices(&mut self.sums, self.passed..end.min(self.left_out.start));
        regression.add_to_matrices(&mut self.sums, self.passed.max(self.left_out.end)..end);
        self.passed = end;
    }

    /// Bagnell's J and P: the prior's, and the sums over σ².
    pub fn natural_parameters(&self, regression: &Regression) -> NaturalParameters {
        let (mut natural, noise) = (regression.natural_parameters(0), regression.prior_belief().sigma_sq);
        let entries = natural.information.iter_mut().chain(natural.precision.iter_mut().flatten());
        let sums = self.sums.moment.iter().chain(self.sums.gram.iter().flatten());
        entries.zip(sums).for_each(|(entry, sum)| *entry += sum / noise);
        natural
    }

    /// From 0 to 1, and exactly 1 when finished.
    pub fn progress(&self) -> f64 {
        if self.count == 0 { 1.0 } else { self.passed as f64 / self.count as f64 }
    }
}
