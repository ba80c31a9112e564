//! Bayes' rule on the coefficients, at the query.

use std::rc::Rc;

use super::{Analysis, Job};
use crate::model::{Belief, Goal, Model, Posterior, PredictionJob};

/// Each is absent where it does not exist.
#[derive(Clone, Default)]
pub struct Beliefs {
    pub prior: Option<Belief>,
    /// At the posterior's σn², or at the prior's guess if there is no posterior.
    pub likelihood: Option<Belief>,
    pub posterior: Option<Belief>,
    /// The likelihood and the posterior are those of an earlier scene, or absent, until the new ones are ready.
    pub is_outdated: bool,
}

impl Analysis<'_> {
    pub fn beliefs(&self) -> Rc<Beliefs> {
        let (model, query) = (self.model(), &self.scene.view().query);
        let job = self.cache.job("beliefs", self.query_key(), model, |outdated: Option<&BeliefsJob>| {
            let prior = model.prior_belief(query).ok();
            let size = |belief: &Option<Belief>| belief.as_ref().map(|belief| belief.beta.len());
            let earlier =
                outdated.map(|job| &*job.shown).filter(|earlier| size(&earlier.prior) == size(&prior));
            let shown = Rc::new(Beliefs { prior, is_outdated: true, ..earlier.cloned().unwrap_or_default() });
            let solving = [Goal::Posteriors, Goal::LeastSquares];
            let solving = solving.map(|goal| PredictionJob::new(query.clone(), 0.5).with_goal(goal));
            BeliefsJob { shown, query: query.clone(), solving }
        });
        job.shown.clone()
    }
}

impl Beliefs {
    /// The most probable coefficients among those that take `values` at the two indices of `pair`.
    pub fn completed(&self, [i, j]: [usize; 2], values: [f64; 2]) -> Option<Vec<f64>> {
        let Belief { beta, v, .. } = self.posterior.as_ref().or(self.prior.as_ref())?;
        let (first, second) = (values[0] - beta[i], values[1] - beta[j]);
        let determinant = v[i][i] * v[j][j] - v[i][j] * v[i][j];
        let pulls = [v[j][j] * first - v[i][j] * second, v[i][i] * second - v[i][j] * first];
        let shifted = |(mean, row): (&f64, &Vec<f64>)| {
            let shift = (row[i] * pulls[0] + row[j] * pulls[1]) / determinant;
            if shift.is_finite() { mean + shift } else { *mean }
        };
        let mut completed: Vec<f64> = beta.iter().zip(v).map(shifted).collect();
        (completed[j], completed[i]) = (values[1], values[0]);
        Some(completed)
    }
}

struct BeliefsJob {
    shown: Rc<Beliefs>,
    query: Vec<f64>,
    /// With the prior, and without.
    solving: [PredictionJob; 2],
}

impl Job for BeliefsJob {
    fn advance(&mut self, model: &Model) {
        self.solving.iter_mut().for_each(|job| job.advance(model));
        let [Some(posterior), Some(least_squares)] =
            self.solving.each_ref().map(|job| job.posteriors().first())
        else {
            return;
        };
        let posterior = posterior.as_ref().ok().map(Posterior::belief);
        let noise = posterior.as_ref().map(|posterior| posterior.sigma_sq).filter(|&noise| noise > 0.0);
        let sigma_sq = noise.unwrap_or(model.settings().prior.noise_variance());
        let likelihood = match least_squares {
            Ok(fit) => Some(Belief { sigma_sq, ..fit.belief() }),
            // The data leave a direction free. Finding that strip reads every point at once.
            Err(_) if model.points().len() <= super::MOST_REFITTED => {
                model.likelihood(&self.query, sigma_sq).ok()
            }
            Err(_) => None,
        };
        self.shown =
            Rc::new(Beliefs { prior: self.shown.prior.clone(), likelihood, posterior, is_outdated: false });
    }

    fn progress(&self) -> f64 {
        f64::from(!self.shown.is_outdated)
    }
}
