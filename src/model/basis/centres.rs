//! The layout that bumps and steps share.

use super::kind::{BasisKind, BasisOptions, Code, Term};
use crate::model::error::{Allowed, Error, check_range};

/// `size` centres c spread evenly over [−1, 1]. The function at each sees a = (t − c)/`width`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Centres {
    pub size: usize,
    pub width: f64,
}

impl Centres {
    /// Neighbouring functions should overlap, so a width that was never chosen is `overlap` times their spacing.
    pub(super) fn resolve(given: &BasisOptions, kept: &BasisOptions, overlap: f64) -> Self {
        let size = given.size.or(kept.size).unwrap_or(9);
        let usual = |size: usize| overlap * (2.0 / (size.max(2) - 1) as f64);
        let chosen = kept.width.filter(|&width| Some(width) != kept.size.map(usual));
        Self { size, width: given.width.or(chosen).unwrap_or(usual(size)) }
    }

    /// a for each centre.
    pub(super) fn offsets(self, t: f64) -> impl Iterator<Item = f64> {
        (0..self.size).map(move |j| (t + 1.0 - 2.0 * j as f64 / (self.size - 1) as f64) / self.width)
    }

    pub(super) fn validate(self) -> Result<(), Error> {
        check_range("basis.size", self.size, 2, 64)?;
        Allowed::Positive.check("basis.width", self.width)
    }

    pub(super) fn to_options(self, kind: BasisKind) -> BasisOptions {
        BasisOptions { size: Some(self.size), width: Some(self.width), ..BasisOptions::of(kind) }
    }

    /// One numbered term for each centre.
    pub(super) fn terms(self, key: &'static str) -> Vec<Term> {
        (1..=self.size).map(|j| Term { key: Some(key), label: j.to_string(), formula: None }).collect()
    }

    /// Statements that find `a`, and then `z` by the given expressions.
    pub(super) fn code(self, python: &str, r: &str) -> Code {
        let Self { size, width } = self;
        Code {
            python: vec![
                format!("a = np.subtract.outer(t, np.linspace(-1, 1, {size})) / {width:?}"),
                format!("z = {python}"),
            ],
            r: vec![
                format!("a <- outer(t, seq(-1, 1, length.out = {size}), \"-\") / {width:?}"),
                format!("z <- {r}"),
            ],
        }
    }
}
