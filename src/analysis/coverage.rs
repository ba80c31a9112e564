//! How often the bands cover, by simulation at the scene's own inputs.

use std::cell::Cell;
use std::rc::Rc;

use super::{Analysis, Job};
use crate::model::{Calibration, CalibrationPlan, Coverage, Model, PredictionJob, Truth};

/// How many data sets a finished simulation has drawn.
pub const ROUNDS: usize = 500;
/// An earlier simulation stays on show until the new one has this many.
const FEWEST_SHOWN: usize = 25;
const QUERIES: usize = 41;

/// A simulation's results so far.
#[derive(Clone, Default)]
pub struct Simulation {
    /// Where along the main plot the bands were checked.
    pub x: Vec<f64>,
    /// Σk then N, each with t then the plug-in normal. Empty before the first round.
    pub coverage: Vec<Coverage>,
    pub rounds: usize,
    /// `coverage` belongs to an earlier state of the scene.
    pub is_outdated: bool,
    /// The truth was to be the current fit, which has a gap at some point.
    pub lacks_truth: bool,
}

impl Analysis<'_> {
    /// Simulates from the true curve, or else from the current fit, unless the view has stopped it.
    pub fn simulation(&self) -> Rc<Simulation> {
        let (view, display) = (self.scene.view(), self.scene.display());
        let is_stopped = self.cache.memo("simulation switch", (), Cell::<bool>::default);
        is_stopped.set(view.stopped || self.scene.points().is_empty());
        let x = view.ranges.inputs[view.along].grid(QUERIES);
        let queries = self.queries_along(&x);
        let plan = CalibrationPlan { queries, level: display.level, seed: display.seed, rounds: ROUNDS };
        let key = (self.fit_key(), plan.clone());
        let job = self.cache.job("simulation", key, self.model(), |outdated: Option<&SimulationJob>| {
            let earlier = outdated.map(|job| &job.shown).filter(|earlier| earlier.x == x);
            let coverage = earlier.map(|earlier| earlier.coverage.clone()).unwrap_or_default();
            let shown =
                Simulation { x, is_outdated: !coverage.is_empty(), coverage, ..Simulation::default() };
            let model = self.thinned_model();
            let phase = match self.scene.true_curve() {
                Some(curve) => Phase::simulating(&model, plan, &mut |x| Truth {
                    mean: curve.mean(x[0]),
                    noise: curve.noise_sd(x[0]),
                }),
                None => {
                    let fit = PredictionJob::new([model.points().xs(), &plan.queries].concat(), plan.level);
                    Phase::Fitting(Box::new((model, fit, plan)))
                }
            };
            SimulationJob { shown: Rc::new(shown), phase, is_stopped: is_stopped.clone() }
        });
        job.shown.clone()
    }
}

struct SimulationJob {
    shown: Rc<Simulation>,
    phase: Phase,
    is_stopped: Rc<Cell<bool>>,
}

enum Phase {
    /// Finding the current fit at each point and query, to serve as the truth.
    Fitting(Box<(Model, PredictionJob, CalibrationPlan)>),
    Simulating(Box<Calibration>),
    NoTruth,
}

impl Phase {
    fn simulating(model: &Model, plan: CalibrationPlan, truth: &mut dyn FnMut(&[f64]) -> Truth) -> Self {
        Calibration::new(model, plan, truth)
            .map_or(Self::NoTruth, |calibration| Self::Simulating(calibration.into()))
    }

    fn simulating_from_fit(model: &Model, fit: &PredictionJob, plan: CalibrationPlan) -> Self {
        let mut fitted = fit.prediction().mean.iter().zip(&fit.prediction().sigma_sq).enumerate();
        Self::simulating(model, plan, &mut |_| match fitted.next() {
            Some((i, (&mean, variance))) if i < model.points().len() || !mean.is_nan() => {
                Truth { mean, noise: variance.sqrt() }
            }
            // A query in a gap has no band in any round, so its truth is never used.
            _ => Truth { mean: 0.0, noise: 0.0 },
        })
    }
}

impl Job for SimulationJob {
    fn advance(&mut self, _: &Model) {
        match &mut self.phase {
            Phase::Fitting(fitting) => match &mut **fitting {
                (model, ..) if !model.is_settled() => _ = model.reweight(),
                (model, fit, _) if !fit.is_done() => fit.advance(model),
                (model, fit, plan) => self.phase = Phase::simulating_from_fit(model, fit, plan.clone()),
            },
            Phase::Simulating(calibration) => {
                calibration.advance();
                if calibration.rounds_done() > self.shown.rounds {
                    let shown = Rc::make_mut(&mut self.shown);
                    shown.rounds = calibration.rounds_done();
                    shown.is_outdated &= shown.rounds < FEWEST_SHOWN;
                    if !shown.is_outdated {
                        shown.coverage = calibration.coverage().to_vec();
                    }
                }
            }
            Phase::NoTruth => self.shown = Rc::new(Simulation { lacks_truth: true, ..Simulation::default() }),
        }
    }

    fn progress(&self) -> f64 {
        if self.is_stopped.get() || self.shown.lacks_truth {
            1.0
        } else {
            self.shown.rounds as f64 / ROUNDS as f64
        }
    }
}
