use std::rc::Rc;

use super::cache::Slot;
use super::context::{Analysis, FitKey};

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

static OUTLIERS: Slot<FitKey, Rc<Outliers>> = Slot::new();

impl Analysis<'_> {
    /// `None` under normal noise.
    pub fn outliers(&self) -> Option<Rc<Outliers>> {
        let discounts = self.model().discounts()?;
        Some(self.cache.memo(&OUTLIERS, self.fit_key(), || {
            let all = discounts.iter().copied().enumerate().filter(|&(_, discount)| discount < MARKED_BELOW);
            let count = all.clone().count();
            Rc::new(Outliers { marked: all.step_by(count.div_ceil(MOST_MARKED).max(1)).collect(), count })
        }))
    }
}
