//! Every number in the notes' formulas, at the query.

use std::rc::Rc;

use serde::Serialize;

use super::{Analysis, Job};
use crate::model::{Belief, Goal, Matrices, Model, Posterior, PredictionJob, StudentT};

/// Z, W and y are written out for up to this many points.
const MOST_LISTED: usize = 8;
/// How many entries of zzᵀ one slice adds up.
const ENTRIES_PER_SLICE: usize = 400_000;

/// The working of the regression, in the global frame. What is improper is absent.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Working {
    /// zᵢ, wᵢ and yᵢ of each point, if the points are few.
    pub rows: Vec<(Vec<f64>, f64, f64)>,
    /// The kernel's width h along each input, if there is a kernel.
    pub widths: Option<Vec<f64>>,
    pub sums: Matrices,
    pub prior: Belief,
    pub posterior: Option<Belief>,
    /// z at the query.
    pub z: Vec<f64>,
    /// S, then β̂ᵀz and v = zᵀVz at the query.
    pub scalars: Option<[f64; 3]>,
    /// The bands' level, and its multipliers under t_ν and under the normal.
    pub quantiles: [f64; 3],
    /// It belongs to an earlier state of the scene, and stands in until the new sums are ready.
    pub is_outdated: bool,
}

impl Analysis<'_> {
    /// `None` until the first sums are ready, and where a span has no width.
    pub fn working(&self) -> Option<Rc<Working>> {
        let (query, level) = (&self.scene.view().query, self.scene.display().level);
        let key = (self.query_key(), level);
        let job = self.cache.job("working", key, self.model(), |outdated: Option<&WorkingJob>| {
            let earlier = outdated.and_then(|job| job.shown.as_deref());
            let shown = earlier.map(|earlier| Rc::new(Working { is_outdated: true, ..earlier.clone() }));
            let solving = PredictionJob::new(query.clone(), level).with_goal(Goal::Posteriors);
            WorkingJob { shown, query: query.clone(), level, solving, draft: None, summed: 0, progress: 0.0 }
        });
        job.shown.clone()
    }
}

impl Working {
    fn before_summing(
        model: &Model,
        query: &[f64],
        posterior: Option<&Posterior>,
        level: f64,
    ) -> Option<Self> {
        let multiplier = |dof: f64| StudentT { location: 0.0, scale: 1.0, dof }.interval(level).1;
        let scalars = |posterior: &Posterior| {
            let estimate = posterior.at(query);
            [posterior.sum_of_squares(), estimate.mean, estimate.leverage]
        };
        Some(Self {
            rows: if model.points().len() <= MOST_LISTED { model.rows(query).ok()? } else { Vec::new() },
            widths: model.width_at(query),
            sums: model.matrices_before_data(query).ok()?,
            prior: model.prior_belief(query).ok()?,
            posterior: posterior.map(Posterior::belief),
            z: model.basis_at(query),
            scalars: posterior.map(scalars),
            quantiles: [
                level,
                multiplier(posterior.map_or(f64::NAN, Posterior::dof)),
                multiplier(f64::INFINITY),
            ],
            is_outdated: false,
        })
    }
}

struct WorkingJob {
    shown: Option<Rc<Working>>,
    query: Vec<f64>,
    level: f64,
    solving: PredictionJob,
    /// Complete but for the points that its sums still lack.
    draft: Option<Working>,
    summed: usize,
    progress: f64,
}

impl Job for WorkingJob {
    fn advance(&mut self, model: &Model) {
        if self.draft.is_none() {
            self.solving.advance(model);
            let Some(posterior) = self.solving.posteriors().first() else { return };
            self.draft = Working::before_summing(model, &self.query, posterior.as_ref().ok(), self.level);
        }
        if let Some(draft) = &mut self.draft {
            let count = model.points().len();
            let run = self.summed..count.min(self.summed + ENTRIES_PER_SLICE / (draft.z.len().pow(2) + 16));
            self.summed = run.end;
            if model.add_to_matrices(&mut draft.sums, &self.query, run).is_ok() && self.summed < count {
                self.progress = self.summed as f64 / count as f64;
                return;
            }
        }
        (self.shown, self.progress) = (self.draft.take().map(Rc::new), 1.0);
    }

    fn progress(&self) -> f64 {
        self.progress
    }
}
