//! How often the bands really cover, found by simulating new outputs from a known truth.

use crate::model::distributions::half_width;
use crate::model::error::{Allowed, Error};
use crate::model::fit::Fit;
use crate::model::inspect::{generator, normal};
use crate::model::job::PredictionJob;
use crate::model::points::{Points, check_rows};
use crate::model::robust::Reweighted;
use crate::model::settings::{Count, Settings};
use crate::model::solver::Prediction;
use rand::rngs::Xoshiro256PlusPlus;
use serde::Serialize;

/// How many outputs one slice simulates.
const OUTPUTS_PER_SLICE: usize = 50_000;
const COUNTS: [Count; 2] = [Count::Weighted, Count::All];

/// The truth at one input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Truth {
    pub mean: f64,
    /// The standard deviation of the normal noise on a point of weight 1.
    pub noise: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CalibrationPlan {
    /// Rows at which to check the bands.
    pub queries: Vec<f64>,
    pub level: f64,
    pub seed: u32,
    /// How many data sets to simulate.
    pub rounds: usize,
}

/// Where a band's multiplier comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Quantile {
    StudentT,
    /// The normal, as if σn² were the true σ².
    PlugInNormal,
}

/// A proportion found by simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rate {
    pub hits: usize,
    /// The rounds in which there was a band.
    pub trials: usize,
}

impl Rate {
    /// NaN before any trial.
    pub fn value(self) -> f64 {
        self.hits as f64 / self.trials as f64
    }

    /// The Monte Carlo standard error.
    pub fn error(self) -> f64 {
        (self.value() * (1.0 - self.value()) / self.trials as f64).sqrt()
    }

    fn record(&mut self, hit: bool) {
        self.hits += usize::from(hit);
        self.trials += 1;
    }
}

/// How one way of making bands has done at each query.
#[derive(Clone, Debug, PartialEq)]
pub struct Coverage {
    pub count: Count,
    pub quantile: Quantile,
    /// How often the credible band held the true curve.
    pub credible: Vec<Rate>,
    /// How often the predictive band held a new point.
    pub predictive: Vec<Rate>,
}

/// A seeded simulation that runs in slices. It keeps the model's inputs, weights and settings, and scores both
/// counts and both quantiles on the same data. To cancel it, drop it.
pub struct Calibration {
    plan: CalibrationPlan,
    points: Points,
    settings: Settings,
    at_points: Vec<Truth>,
    at_queries: Vec<Truth>,
    rng: Xoshiro256PlusPlus,
    rounds_done: usize,
    /// This round's outputs: one for each point, and then a new one at each query.
    outputs: Vec<f64>,
    /// This round's fit, once its outputs are all drawn.
    fit: Option<(Reweighted, PredictionJob)>,
    coverage: Vec<Coverage>,
}

impl Calibration {
    /// Asks `truth` about each point in order, and then about each query.
    pub fn new(
        fit: &Fit,
        plan: CalibrationPlan,
        truth: &mut dyn FnMut(&[f64]) -> Truth,
    ) -> Result<Self, Error> {
        let (points, settings) = (fit.points().clone(), fit.settings().clone());
        Allowed::Probability.check("level", plan.level)?;
        check_rows("xs", &plan.queries, points.inputs())?;
        let mut ask = |rows: &[f64]| -> Result<Vec<Truth>, Error> {
            let checked = |truth: Truth| {
                Allowed::Finite.check("truth", truth.mean)?;
                Allowed::NotNegative.check("noise", truth.noise).map(|()| truth)
            };
            rows.chunks_exact(points.inputs()).map(|x| checked(truth(x))).collect()
        };
        let (at_points, at_queries) = (ask(points.xs())?, ask(&plan.queries)?);
        let blank = vec![Rate::default(); at_queries.len()];
        let ways = |count| {
            [Quantile::StudentT, Quantile::PlugInNormal].map(|quantile| Coverage {
                count,
                quantile,
                credible: blank.clone(),
                predictive: blank.clone(),
            })
        };
        let (coverage, rng) = (COUNTS.into_iter().flat_map(ways).collect(), generator(plan.seed));
        let outputs = Vec::new();
        Ok(Self {
            plan,
            points,
            settings,
            at_points,
            at_queries,
            rng,
            rounds_done: 0,
            outputs,
            fit: None,
            coverage,
        })
    }

    /// Does one slice of work. The results do not depend on how the slices are timed.
    pub fn advance(&mut self) {
        match &mut self.fit {
            _ if self.rounds_done == self.plan.rounds => {}
            None => self.simulate(),
            Some((model, _)) if !model.is_settled() => _ = model.advance(),
            Some((model, job)) if !job.is_done() => job.advance(model.fit()),
            Some(_) => self.finish_fit(),
        }
    }

    pub fn rounds_done(&self) -> usize {
        self.rounds_done
    }

    pub fn is_done(&self) -> bool {
        self.rounds_done == self.plan.rounds
    }

    pub fn plan(&self) -> &CalibrationPlan {
        &self.plan
    }

    /// The results so far: Σk then N, each with t then the plug-in normal.
    pub fn coverage(&self) -> &[Coverage] {
        &self.coverage
    }

    fn simulate(&mut self) {
        let (count, start) = (self.points.len(), self.outputs.len());
        let total = count + self.at_queries.len();
        for i in start..total.min(start + OUTPUTS_PER_SLICE) {
            let (truth, weight) = match self.at_points.get(i) {
                Some(&truth) => (truth, self.points.weight(i)),
                None => (self.at_queries[i - count], self.settings.new_weight),
            };
            let noise = if weight > 0.0 { truth.noise / weight.sqrt() } else { 0.0 };
            self.outputs.push(truth.mean + noise * normal(&mut self.rng));
        }
        if self.outputs.len() == total {
            self.start_fit(COUNTS[0]);
        }
    }

    fn start_fit(&mut self, count: Count) {
        let points = self.points.with_outputs(self.outputs[..self.points.len()].to_vec());
        let fit = Fit::new(points, Settings { count, ..self.settings.clone() });
        let job = PredictionJob::new(self.plan.queries.clone(), self.plan.level);
        self.fit = Some((Reweighted::new(fit.expect("these settings come from a fit")), job));
    }

    fn finish_fit(&mut self) {
        let Some((model, job)) = self.fit.take() else { return };
        let count = model.fit().settings().count;
        self.score(count, job.prediction());
        if count == COUNTS[0] {
            self.start_fit(COUNTS[1]);
        } else {
            self.outputs.clear();
            self.rounds_done += 1;
        }
    }

    fn score(&mut self, count: Count, bands: &Prediction) {
        let (level, new_points) = (self.plan.level, &self.outputs[self.points.len()..]);
        let normal_quantile = half_width(f64::INFINITY, level);
        for coverage in self.coverage.iter_mut().filter(|coverage| coverage.count == count) {
            for (q, &mean) in bands.mean.iter().enumerate().filter(|(_, mean)| !mean.is_nan()) {
                let stretch = match coverage.quantile {
                    Quantile::StudentT => 1.0,
                    Quantile::PlugInNormal => normal_quantile / half_width(bands.dof[q], level),
                };
                let holds = |value: f64, upper: f64| (value - mean).abs() <= stretch * (upper - mean);
                coverage.credible[q].record(holds(self.at_queries[q].mean, bands.credible_upper[q]));
                coverage.predictive[q].record(holds(new_points[q], bands.predictive_upper[q]));
            }
        }
    }
}
