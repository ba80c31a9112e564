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

/// The t for which P(|T| ≤ t) is `level`.
pub fn tabulated_half_width(dof: f64, level: f64) -> f64 {
    LATEST.with_borrow_mut(|table| {
        if table.level != level {
            *table = QuantileTable::new(level);
        }
        table.half_width(dof)
    })
}

struct QuantileTable {
    level: f64,
    pieces: [Option<AtNodes>; BREAKS.len() - 1],
}

impl QuantileTable {
    fn new(level: f64) -> Self {
        Self { level, pieces: Default::default() }
    }

    fn half_width(&mut self, dof: f64) -> f64 {
        let inverse = 1.0 / dof;
        let Some(piece) = BREAKS.windows(2).position(|ends| ends[0] < inverse && inverse <= ends[1]) else {
            return half_width(dof, self.level);
        };
        let radius = 0.5 * (BREAKS[piece + 1] - BREAKS[piece]);
        let center = BREAKS[piece] + radius;
        let values = self.pieces[piece]
            .get_or_insert_with(|| sample(|s| half_width(1.0 / (center + radius * s), self.level).ln()));
        CHEBYSHEV.interpolate(values, (inverse - center) / radius).exp()
    }
}
