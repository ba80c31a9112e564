//! A score against one setting, for choosing a model.

use std::rc::Rc;

use super::{Analysis, Job};
use crate::model::{BasisKind, BasisOptions, Functions, Kernel, Model, Options, Prior, Reach, Settings};
use crate::scene::{Interval, Parameter, Scene};
use crate::text::snapped;

/// How many values of a continuous setting are scored.
const STEPS: usize = 41;
/// A model that scores fewer held-out points than this in a slice is thinned.
const FEWEST_PER_SLICE: usize = 8;

/// A setting to choose. Its positions are decimal logarithms, except that a count is its own position.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// The kernel's width or span, by leave-one-out score.
    Reach,
    /// The degree, or the number of bumps, steps or harmonics, by the evidence of the global model.
    Complexity,
    /// The prior variance of every coefficient, by the evidence of the global model.
    PriorScale,
}

/// The score at each position. It is NaN or −∞ where there is none.
#[derive(Clone)]
pub struct Sweep {
    pub setting: Setting,
    pub positions: Vec<f64>,
    pub scores: Vec<f64>,
    /// How many points the scores come from.
    pub points: usize,
    /// Every position has been scored, if perhaps for an earlier state of the scene.
    pub is_filled: bool,
    /// Every score is up to date.
    pub is_complete: bool,
}

impl Sweep {
    /// The position and score of the peak. For a continuous setting it is that of the parabola through the
    /// highest score and its neighbours. There is none until every position has been scored.
    pub fn best(&self) -> Option<[f64; 2]> {
        let Self { positions, scores, .. } = self;
        let scored = (0..scores.len()).filter(|&i| self.is_filled && scores[i].is_finite());
        let top = scored.reduce(|a, b| if scores[b] > scores[a] { b } else { a })?;
        let [left, right] =
            [top.wrapping_sub(1), top + 1].map(|i| scores.get(i).copied().unwrap_or(f64::NAN));
        let steps = 0.5 * (right - left) / (2.0 * scores[top] - left - right);
        if self.setting == Setting::Complexity || !steps.is_finite() {
            return Some([positions[top], scores[top]]);
        }
        Some([
            positions[top] + steps * (positions[1] - positions[0]),
            scores[top] + 0.25 * steps * (right - left),
        ])
    }
}

impl Setting {
    pub fn value_at(self, position: f64) -> f64 {
        if self == Self::Complexity {
            return position.round();
        }
        // Three digits, as a person would type.
        let value = 10f64.powf(position);
        snapped(value, value / 100.0)
    }

    /// Where the scene stands. It is infinite for a global width or a flat prior.
    pub fn position(self, scene: &Scene) -> f64 {
        match self.parameter(scene) {
            Some(parameter) => parameter.get(scene).map_or(f64::NAN, f64::log10),
            None => match scene.settings().basis.functions {
                _ if swept_basis(scene) != scene.settings().basis.kind() => f64::NAN,
                Functions::Polynomial { degree: count, .. }
                | Functions::Gaussian { size: count, .. }
                | Functions::Sigmoid { size: count, .. }
                | Functions::Fourier { harmonics: count } => count as f64,
            },
        }
    }

    /// The change that makes the scene the model that is scored at `position`.
    pub fn options(self, scene: &Scene, position: f64) -> Options {
        let value = self.value_at(position);
        let mut options = Options { kernel: Some(Kernel::None.to_options()), ..Options::default() };
        match self.settings(scene, position) {
            Some(settings) if self == Self::Reach => options.kernel = Some(settings.kernel.to_options()),
            Some(settings) => options.prior = Some(settings.prior.to_options()),
            None => {
                let kind = swept_basis(scene);
                let basis =
                    options.basis.insert(BasisOptions { kind: Some(kind), ..BasisOptions::default() });
                *match kind {
                    BasisKind::Polynomial => &mut basis.degree,
                    BasisKind::Gaussian | BasisKind::Sigmoid => &mut basis.size,
                    BasisKind::Fourier => &mut basis.harmonics,
                } = Some(value as usize);
            }
        }
        options
    }

    pub fn parameter(self, scene: &Scene) -> Option<Parameter> {
        match (self, &scene.settings().kernel) {
            (Self::Reach, Kernel::Local { reach: Reach::Span(_), .. }) => Some(Parameter::Span),
            (Self::Reach, _) => Some(Parameter::Width(scene.view().along)),
            (Self::Complexity, _) => None,
            (Self::PriorScale, _) => Some(Parameter::EveryPriorVariance),
        }
    }

    fn settings(self, scene: &Scene, position: f64) -> Option<Settings> {
        self.parameter(scene)?.set(scene, self.value_at(position)).ok()
    }

    fn positions(self, scene: &Scene) -> Vec<f64> {
        let (extent, settings) = (scene.extent(), scene.settings());
        let (unit, low, high) = match (self.parameter(scene), &settings.prior) {
            (Some(Parameter::Span), _) => (1.0, -2.0, 0.0),
            (Some(Parameter::Width(input)), _) => {
                let whole = extent.inputs[input].width();
                (whole, (scene.narrowest_width(input) / whole).log10(), 0.4)
            }
            (Some(_), Prior::KnownNoise { .. }) => (extent.output.width().powi(2), -5.0, 3.0),
            (Some(_), Prior::UnknownNoise { .. }) => (1.0, -4.0, 6.0),
            (None, _) => {
                let counts = match swept_basis(scene) {
                    BasisKind::Polynomial if scene.points().inputs() > 1 => 0..=2,
                    BasisKind::Polynomial => 0..=12,
                    BasisKind::Fourier => 1..=12,
                    BasisKind::Gaussian | BasisKind::Sigmoid => 2..=24,
                };
                return counts.map(f64::from).collect();
            }
        };
        Interval::new(unit.log10() + low, unit.log10() + high).unwrap_or(Interval::UNIT).grid(STEPS)
    }
}

/// The family whose size is swept. No global polynomial joins up round a circle, so waves stand in there.
pub fn swept_basis(scene: &Scene) -> BasisKind {
    let settings = scene.settings();
    if settings.distance.period().is_some() { BasisKind::Fourier } else { settings.basis.kind() }
}

impl Analysis<'_> {
    pub fn sweep(&self, setting: Setting) -> Rc<Sweep> {
        let (scene, model) = (self.scene, self.model());
        let name = ["reach sweep", "complexity sweep", "prior sweep"][setting as usize];
        let held_out = (setting == Setting::Reach).then(|| self.held_out());
        let key = (self.fit_key(), scene.view().along);
        let job = self.cache.job(name, key, model, |outdated: Option<&SweepJob>| {
            let is_whole = matches!(held_out.as_deref(), Some(Some(_)));
            let thinned = (!is_whole).then(|| self.thinned_model());
            let positions = setting.positions(scene);
            let candidates = positions.iter().map(|&position| setting.options(scene, position)).collect();
            // Old scores are renewed in rotation, so the whole curve stays alive during a drag.
            let (scores, next, is_filled) = match outdated.filter(|job| job.sweep.positions == positions) {
                Some(job) => (job.sweep.scores.clone(), job.next, job.sweep.is_filled),
                None => (vec![f64::NAN; positions.len()], 0, false),
            };
            let scored = thinned.as_ref().unwrap_or(model);
            let held_out =
                held_out.as_deref().map(|whole| whole.clone().unwrap_or_else(|| scored.held_out_points()));
            let sweep = Sweep {
                setting,
                positions,
                scores,
                points: scored.points().len(),
                is_filled,
                is_complete: false,
            };
            SweepJob {
                sweep: Rc::new(sweep),
                thinned,
                candidates,
                next,
                renewed: 0,
                held_out,
                tally: (0, 0.0),
            }
        });
        job.sweep.clone()
    }

    /// The points that the scene's own model holds out, unless it is too slow to be scored whole.
    fn held_out(&self) -> Rc<Option<Vec<usize>>> {
        let (model, revision) = (self.model(), self.scene.revision());
        let is_small = model.points().len() <= super::MOST_REFITTED;
        let is_whole = is_small || model.local_queries_per_slice() >= FEWEST_PER_SLICE;
        // Choosing them reads every point, which a drag through large data cannot wait for.
        let key = (if is_small { revision.points } else { revision.resting_points }, is_whole);
        self.cache.memo("held out", key, || is_whole.then(|| model.held_out_points()))
    }
}

struct SweepJob {
    sweep: Rc<Sweep>,
    /// The model to score, if it is not the scene's own.
    thinned: Option<Model>,
    candidates: Vec<Options>,
    next: usize,
    renewed: usize,
    /// The points of a leave-one-out score. Without them the score is the evidence.
    held_out: Option<Vec<usize>>,
    /// How many of those points the next candidate has predicted, and the sum of their log densities.
    tally: (usize, f64),
}

impl SweepJob {
    /// One slice of the next candidate's score, and that score if it is finished.
    fn score(&mut self, model: &Model) -> Option<f64> {
        let (model, candidate) = (self.thinned.as_ref().unwrap_or(model), &self.candidates[self.next]);
        let Some(held_out) = &self.held_out else {
            let mut model = model.clone();
            return Some(model.update(candidate).and_then(|()| model.evidence()).unwrap_or(f64::NAN));
        };
        let (done, total) = &mut self.tally;
        let slice = &held_out[*done..held_out.len().min(*done + model.local_queries_per_slice())];
        let mean = model
            .kernel_from(candidate.kernel.as_ref())
            .and_then(|kernel| model.leave_one_out(&kernel, slice));
        *total += mean.unwrap_or(f64::NAN) * slice.len() as f64;
        *done += slice.len();
        (*done == held_out.len()).then(|| std::mem::take(&mut self.tally).1 / held_out.len() as f64)
    }
}

impl Job for SweepJob {
    fn advance(&mut self, model: &Model) {
        let is_unsettled = |thinned: &&mut Model| self.held_out.is_some() && !thinned.is_settled();
        if let Some(thinned) = self.thinned.as_mut().filter(is_unsettled) {
            thinned.reweight();
            return;
        }
        let Some(score) = self.score(model) else { return };
        self.renewed += 1;
        let sweep = Rc::make_mut(&mut self.sweep);
        (sweep.scores[self.next], sweep.is_complete) = (score, self.renewed == self.candidates.len());
        self.next = (self.next + 1) % self.candidates.len();
        sweep.is_filled |= self.next == 0;
    }

    fn progress(&self) -> f64 {
        self.renewed as f64 / self.candidates.len() as f64
    }
}
