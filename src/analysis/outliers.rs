use std::rc::Rc;

use super::Analysis;

/// A point whose discount λ is below this is marked. It lies more than about 2.6σ from the curve.
const MARKED_BELOW: f64 = 0.5;
const MOST_MARKED: usize = 200;

/// The points that outlier-tolerant noise has discounted by more than half, or an even sample of them.
pub struct Outliers {
    /// Each one's index and λ.
    pub marked: Vec<(usize, f64)>,
    /// How many there are in all.
    pub count: usize,
}

impl Analysis<'_> {
    /// `None` under normal noise.
    pub fn outliers(&self) -> Option<Rc<Outliers>> {
        let discounts = self.model().discounts()?;
        Some(self.cache.memo("outliers", self.fit_key(), || {
            let all = discounts.iter().copied().enumerate().filter(|&(_, discount)| discount < MARKED_BELOW);
            let count = all.clone().count();
            Outliers { marked: all.step_by(count.div_ceil(MOST_MARKED).max(1)).collect(), count }
        }))
    }
}
