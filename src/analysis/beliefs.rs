//! Bayes' rule on the coefficients, at the query.

use super::cache::{Job, JobSlot, Slot};
use super::context::{Analysis, MOST_REFITTED, QueryKey};
use crate::model::{Belief, Goal, Model, Posterior, PredictionJob};

/// The three terms of the rule. Each is absent where it does not exist.
pub struct Beliefs {
    pub prior: Option<Belief>,
    /// At the posterior's σn², or at the prior's guess if there is no posterior.
    pub likelihood: Option<Belief>,
    pub posterior: Option<Belief>,
    /// The likelihood and the posterior are those of an earlier scene, or absent, until the new ones are ready.
    pub is_outdated: bool,
}

static PRIOR: Slot<QueryKey, Option<Belief>> = Slot::new();
static UPDATE: JobSlot<QueryKey, UpdateJob> = Slot::new();

impl Analysis<'_> {
    pub fn beliefs(&self) -> Beliefs {
        let (model, query) = (self.model(), &self.scene.view().query);
        let update = self.cache.job(&UPDATE, self.query_key(), model, |_| {
            let solve = |goal| PredictionJob::new(query.clone(), 0.5).with_goal(goal);
            UpdateJob {
                query: query.clone(),
                coefficients: model.settings().coefficients(),
                solving: [Goal::Posteriors, Goal::LeastSquares].map(solve),
            }
        });
        let [likelihood, posterior] = (*update).clone();
        let prior = self.cache.memo(&PRIOR, self.query_key(), || model.prior_belief(query).ok());
        Beliefs { prior, likelihood, posterior, is_outdated: update.is_outdated }
    }
}

impl Beliefs {
    /// The most probable coefficients among those that take `values` at the indices `i` and `j`. This is the mean
    /// of a normal conditioned on those two, and the prior stands in for a posterior that is improper.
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

struct UpdateJob {
    query: Vec<f64>,
    coefficients: usize,
    /// With the prior, and without.
    solving: [PredictionJob; 2],
}

impl Job for UpdateJob {
    /// The likelihood and the posterior.
    type Output = [Option<Belief>; 2];

    fn advance(&mut self, model: &Model) -> Option<Self::Output> {
        self.solving.iter_mut().for_each(|job| job.advance(model));
        let [posterior, least_squares] = self.solving.each_ref().map(|job| job.posteriors().first());
        let (posterior, least_squares) = posterior.zip(least_squares)?;
        let posterior = posterior.as_ref().ok().map(Posterior::belief);
        let noise = posterior.as_ref().map(|posterior| posterior.sigma_sq).filter(|&noise| noise > 0.0);
        let sigma_sq = noise.unwrap_or(model.settings().prior.noise_variance());
        let likelihood = match least_squares {
            Ok(fit) => Some(Belief { sigma_sq, ..fit.belief() }),
            // The data leave a direction free, so the contours are strips. Finding them reads every point at once.
            Err(_) if model.points().len() <= MOST_REFITTED => model.likelihood(&self.query, sigma_sq).ok(),
            Err(_) => None,
        };
        Some([likelihood, posterior])
    }

    fn progress(&self) -> f64 {
        f64::from(self.solving.iter().all(PredictionJob::is_done))
    }

    fn accepts_stand_in(&self, earlier: &Self::Output) -> bool {
        earlier.iter().flatten().all(|belief| belief.beta.len() == self.coefficients)
    }
}
