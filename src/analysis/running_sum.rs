//! Bagnell's J and P at the query, as the points come in one at a time.

use std::rc::Rc;

use serde::Serialize;

use super::{Analysis, Job};
use crate::model::{Footprint, Model, NaturalParameters};

/// The entries of P that one slice adds to.
const SLICE: usize = 200_000;

/// The latest point's update. With no point seen, `before` and `after` are the prior.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct RunningSum {
    pub before: NaturalParameters,
    pub added: NaturalParameters,
    pub after: NaturalParameters,
}

impl Analysis<'_> {
    /// `None` where a span has no width, and until the first sum is done.
    pub fn running_sum(&self) -> Option<RunningSum> {
        let model = self.model();
        let job = self.cache.job("running sum", self.query_key(), model, |outdated: Option<&SumJob>| {
            let sum = model.natural_parameters(&self.scene.view().query, 0).ok();
            let shown = outdated.and_then(|job| job.shown.clone());
            SumJob { footprint: self.footprint(), summed: 0, progress: 0.0, sum, shown }
        });
        job.shown.clone()
    }
}

struct SumJob {
    footprint: Rc<Option<Footprint>>,
    /// The prior and the first `summed` points.
    sum: Option<NaturalParameters>,
    summed: usize,
    progress: f64,
    shown: Option<RunningSum>,
}

impl Job for SumJob {
    fn advance(&mut self, model: &Model) {
        let Some(sum) = &mut self.sum else {
            (self.progress, self.shown) = (1.0, None);
            return;
        };
        let (count, size) = (model.points().len(), sum.information.len());
        let (latest, footprint) = (count.saturating_sub(1), (*self.footprint).as_ref());
        let end = latest.min(self.summed + SLICE / (size * size + 10));
        model.add_points_to(sum, footprint, self.summed..end);
        (self.summed, self.progress) = (end, (end + 1) as f64 / (latest + 1) as f64);
        if end == latest {
            let (mut added, mut after) = (NaturalParameters::zero(size), sum.clone());
            model.add_points_to(&mut added, footprint, latest..count);
            model.add_points_to(&mut after, footprint, latest..count);
            self.shown = Some(RunningSum { before: sum.clone(), added, after });
        }
    }

    fn progress(&self) -> f64 {
        self.progress
    }
}
