use std::rc::Rc;

use super::{Analysis, Job};
use crate::model::{Goal, Model, Prediction, PredictionJob, Sampler, Stage};
use crate::scene::{Ghost, Interval, View};
use crate::text::to_decimals;

/// How many queries a finished curve has across the main plot.
pub const CURVE_SAMPLES: usize = 512;

/// Coarser passes that come first where the model is slow, finest first.
const PREVIEW_SAMPLES: [usize; 3] = [129, 33, 9];

/// How many sample curves are drawn.
const SAMPLE_CURVES: usize = 8;

/// What a [`Curve`] is of.
#[derive(Clone, Copy, PartialEq)]
pub enum Trace {
    Bands,
    /// Sample curves too, from the scene's seed.
    Samples,
    /// The fit with the same weights and no prior. Only its mean has a meaning.
    LeastSquares,
}

/// The mean and both bands across the main plot.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    pub x: Vec<f64>,
    pub bands: Prediction,
    /// Empty except for [`Trace::Samples`].
    pub samples: Vec<Vec<f64>>,
    /// It belongs to an earlier state of the scene, and stands in until the first new pass is done.
    pub is_outdated: bool,
}

impl Curve {
    /// The mean between two of its queries. It is NaN in a gap and beyond the ends.
    pub fn mean_at(&self, x: f64) -> f64 {
        let right = self.x.partition_point(|&known| known < x).max(1);
        let Some(&[from, to]) = self.x.get(right - 1..=right).filter(|pair| pair[0] <= x) else {
            return f64::NAN;
        };
        let (mean, share) = (&self.bands.mean, (x - from) / (to - from));
        mean[right - 1] + share * (mean[right] - mean[right - 1])
    }
}

impl Analysis<'_> {
    /// The posterior across the main plot.
    pub fn curve(&self) -> Rc<Curve> {
        self.trace("curve", self.model(), Trace::Bands)
    }

    /// The curve of any model that changes only when the scene's does, such as the prior.
    pub fn trace(&self, name: &'static str, model: &Model, trace: Trace) -> Rc<Curve> {
        let (slice, level) = (Slice::of(self.scene.view()), self.scene.display().level);
        let seed = (trace == Trace::Samples).then_some(self.scene.display().seed);
        let key = (self.fit_key(), slice.clone(), level, seed);
        let (goal, finest) = match trace {
            Trace::Bands => (Goal::Bands, CURVE_SAMPLES),
            Trace::Samples => (Goal::Posteriors, CURVE_SAMPLES / 2),
            Trace::LeastSquares => (Goal::LeastSquares, CURVE_SAMPLES / 2),
        };
        let job = self.cache.job(name, key, model, |outdated: Option<&CurveJob>| {
            let shown = outdated.map(|job| Curve { is_outdated: true, ..Curve::clone(&job.shown) });
            let passes = vec![slice.pass(finest, level, goal)];
            CurveJob {
                slice,
                level,
                goal,
                seed,
                passes,
                has_begun: false,
                shown: Rc::new(shown.unwrap_or_default()),
            }
        });
        job.shown.clone()
    }

    /// The prediction at one row of inputs. It is empty until the job is done.
    pub fn prediction_at(&self, query: Vec<f64>) -> Rc<PredictionJob> {
        let level = self.scene.display().level;
        let key = (self.fit_key(), query.clone(), level);
        self.cache.job("prediction", key, self.model(), |_| PredictionJob::new(query, level))
    }

    /// The queries, row by row, at the horizontal positions `x` of the main plot.
    pub fn queries_along(&self, x: &[f64]) -> Vec<f64> {
        Slice::of(self.scene.view()).queries(x)
    }

    /// `read` at `count` even steps across the main plot.
    pub fn across<T>(&self, count: usize, read: impl Fn(&[f64]) -> T) -> (Vec<f64>, Vec<T>) {
        let slice = Slice::of(self.scene.view());
        let x = slice.range.grid(count);
        let values = slice.queries(&x).chunks_exact(slice.through.len()).map(read).collect();
        (x, values)
    }

    /// The current curve, rounded to far less than a pixel so that links stay short.
    pub fn ghost(&self) -> Ghost {
        let view = self.scene.view();
        let decimals = 4 - view.ranges.output.width().log10().floor() as i32;
        let Curve { x, bands, .. } = &*self.curve();
        let sample = |i: usize| {
            let mean = bands.mean[i];
            let sample = [mean, bands.credible_upper[i] - mean, bands.predictive_upper[i] - mean];
            Some(sample.map(|value| to_decimals(value, decimals))).filter(|s| s.iter().all(|v| v.is_finite()))
        };
        let slice = view.query.get(1 - view.along).map(|&through| (view.along, through));
        Ghost { range: view.ranges.inputs[view.along], slice, samples: (0..x.len()).map(sample).collect() }
    }
}

/// The line through the inputs that the main plot follows.
#[derive(Clone, PartialEq)]
struct Slice {
    range: Interval,
    along: usize,
    through: Vec<f64>,
}

impl Slice {
    fn of(view: &View) -> Self {
        let mut through = view.query.clone();
        through[view.along] = 0.0;
        Self { range: view.ranges.inputs[view.along], along: view.along, through }
    }

    fn queries(&self, x: &[f64]) -> Vec<f64> {
        let mut queries = self.through.repeat(x.len());
        for (row, &x) in queries.chunks_exact_mut(self.through.len()).zip(x) {
            row[self.along] = x;
        }
        queries
    }

    fn pass(&self, samples: usize, level: f64, goal: Goal) -> (Vec<f64>, PredictionJob) {
        let x = self.range.grid(samples);
        let job = PredictionJob::new(self.queries(&x), level).with_goal(goal);
        (x, job)
    }
}

impl Job for PredictionJob {
    fn advance(&mut self, model: &Model) {
        self.advance(model);
    }

    fn progress(&self) -> f64 {
        f64::from(self.is_done())
    }
}

struct CurveJob {
    slice: Slice,
    level: f64,
    goal: Goal,
    seed: Option<u32>,
    /// The passes still to finish; the last one is under way.
    passes: Vec<(Vec<f64>, PredictionJob)>,
    has_begun: bool,
    shown: Rc<Curve>,
}

impl CurveJob {
    /// The sample curves through the posteriors of a finished pass.
    fn samples(&self, model: &Model, x: &[f64], pass: &PredictionJob) -> Option<Vec<Vec<f64>>> {
        let sampler = Sampler::new(model, Stage::Posterior, self.seed?, SAMPLE_CURVES).ok()?;
        let mut curves = vec![Vec::new(); SAMPLE_CURVES];
        for (query, posterior) in
            self.slice.queries(x).chunks_exact(self.slice.through.len()).zip(pass.posteriors())
        {
            let values = sampler.given(model, query, posterior.as_ref().ok());
            curves.iter_mut().zip(values).for_each(|(curve, value)| curve.push(value));
        }
        Some(curves)
    }
}

impl Job for CurveJob {
    fn advance(&mut self, model: &Model) {
        let Some((x, mut job)) = self.passes.pop() else { return };
        job.advance(model);
        if job.is_done() {
            let samples = self.samples(model, &x, &job).unwrap_or_default();
            self.shown = Rc::new(Curve { x, bands: job.prediction().clone(), samples, is_outdated: false });
            return;
        }
        let solved_per_slice = job.solved();
        self.passes.push((x, job));
        if !std::mem::replace(&mut self.has_begun, true) {
            // Each preview is worth having only if the next finer pass would miss the frame.
            let previews = PREVIEW_SAMPLES.iter().take_while(|&&samples| samples > solved_per_slice);
            self.passes.extend(previews.map(|&samples| self.slice.pass(samples, self.level, self.goal)));
        }
    }

    fn progress(&self) -> f64 {
        let left: usize = self.passes.iter().map(|(x, job)| x.len() - job.solved()).sum();
        1.0 - left as f64 / (CURVE_SAMPLES + PREVIEW_SAMPLES.iter().sum::<usize>()) as f64
    }
}
