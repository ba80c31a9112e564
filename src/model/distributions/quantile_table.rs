//! t quantiles for one level and many ν. Each query of a local fit has its own ν, and inverting the
//! distribution afresh would cost more than the fit.

use std::cell::RefCell;

use super::student_t::half_width;
use crate::model::chebyshev::{AtNodes, CHEBYSHEV, sample};

/// ln t is interpolated against 1/ν between these, to ten digits.
const BREAKS: [f64; 5] = [0.0, 0.125, 0.25, 0.5, 1.0];

thread_local! {
    /// One prediction after another asks for the same pieces.
    static LATEST: RefCell<QuantileTable> = RefCell::new(QuantileTable::new(f64::NAN));
}

#[derive(Clone, Debug)]
pub struct QuantileTable {
    level: f64,
    pieces: [Option<AtNodes>; BREAKS.len() - 1],
}

impl QuantileTable {
    pub fn new(level: f64) -> Self {
        Self { level, pieces: Default::default() }
    }

    /// The t for which P(|T| ≤ t) is the level.
    pub fn half_width(&mut self, dof: f64) -> f64 {
        let inverse = 1.0 / dof;
        let Some(piece) = BREAKS.windows(2).position(|ends| ends[0] < inverse && inverse <= ends[1]) else {
            return half_width(dof, self.level);
        };
        let radius = 0.5 * (BREAKS[piece + 1] - BREAKS[piece]);
        let center = BREAKS[piece] + radius;
        let exact = || sample(|s| half_width(1.0 / (center + radius * s), self.level).ln());
        let values = self.pieces[piece].get_or_insert_with(|| recalled(self.level, piece, exact));
        CHEBYSHEV.interpolate(values, (inverse - center) / radius).exp()
    }
}

/// The values of one piece, which are worked out unless they were last wanted for the same level.
fn recalled(level: f64, piece: usize, exact: impl FnOnce() -> AtNodes) -> AtNodes {
    LATEST.with_borrow_mut(|table| {
        if table.level != level {
            *table = QuantileTable::new(level);
        }
        *table.pieces[piece].get_or_insert_with(exact)
    })
}
