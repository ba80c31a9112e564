//! Bagnell's J and P at the query, as the points come in one at a time.

use serde::Serialize;

use super::cache::{Job, JobSlot, Slot};
use super::context::{Analysis, QueryKey};
use crate::model::{Footprint, Model, NaturalParameters, Regression};

/// The entries of P that one slice adds to.
const SLICE: usize = 200_000;

/// The latest point's update. With no point seen, `before` and `after` are the prior.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct RunningSum {
    pub before: NaturalParameters,
    pub added: NaturalParameters,
    pub after: NaturalParameters,
    /// The point adds next to nothing, and `added` is zero. A Gaussian kernel gives a distant point a weight
    /// like 10⁻⁷⁰, which reads better as 0.
    pub is_negligible: bool,
}

static SUM: JobSlot<QueryKey, SumJob> = Slot::new();

impl Analysis<'_> {
    /// `None` where a span has no width, and until the first sum is done.
    pub fn running_sum(&self) -> Option<RunningSum> {
        let model = self.model();
        let running = self.cache.job(&SUM, self.query_key(), model, |_| {
            let sum = model.natural_parameters(&self.scene.view().query, 0).ok();
            SumJob { footprint: self.footprint(), summed: 0, progress: 0.0, sum }
        });
        (*running).clone()
    }
}

struct SumJob {
    footprint: Option<Footprint>,
    /// The prior and the first `summed` points.
    sum: Option<NaturalParameters>,
    summed: usize,
    progress: f64,
}

impl Job for SumJob {
    type Output = Option<RunningSum>;

    fn advance(&mut self, model: &Model) -> Option<Self::Output> {
        let Some(sum) = &mut self.sum else {
            self.progress = 1.0;
            return Some(None);
        };
        let (count, size) = (model.points().len(), sum.information.len());
        let (latest, regression) =
            (count.saturating_sub(1), Regression::under(model, self.footprint.as_ref()));
        let end = latest.min(self.summed + SLICE / (size * size + 10));
        regression.add_to_natural(sum, self.summed..end);
        (self.summed, self.progress) = (end, (end + 1) as f64 / (latest + 1) as f64);
        if end < latest {
            return None;
        }
        let (mut added, mut after) = (NaturalParameters::zero(size), sum.clone());
        regression.add_to_natural(&mut added, latest..count);
        regression.add_to_natural(&mut after, latest..count);
        let is_negligible = (0..size).all(|j| added.precision[j][j] <= 1e-9 * after.precision[j][j]);
        let added = if is_negligible { NaturalParameters::zero(size) } else { added };
        Some(Some(RunningSum { before: sum.clone(), added, after, is_negligible }))
    }

    fn progress(&self) -> f64 {
        self.progress
    }
}
