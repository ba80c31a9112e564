use std::rc::Rc;

use super::{Analysis, Job};
use crate::model::{Model, Prediction, PredictionJob};
use crate::scene::{Ghost, Interval, View};

/// How many queries a finished curve has across the main plot.
pub const CURVE_SAMPLES: usize = 512;

/// Coarser passes that come first where the model is slow, finest first.
const PREVIEW_SAMPLES: [usize; 3] = [129, 33, 9];

/// The mean and both bands across the main plot.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    pub x: Vec<f64>,
    pub bands: Prediction,
    /// It belongs to an earlier state of the scene, and stands in until the first new pass is done.
    pub is_outdated: bool,
}

impl Analysis<'_> {
    /// The posterior across the main plot.
    pub fn curve(&self) -> Rc<Curve> {
        self.curve_of("curve", self.model())
    }

    /// The curve of another model that changes only when the scene's does, such as the prior.
    pub fn curve_of(&self, name: &'static str, model: &Model) -> Rc<Curve> {
        let (slice, level) = (Slice::of(self.scene.view()), self.scene.display().level);
        let key = (self.fit_key(), slice.clone(), level);
        let job = self.cache.job(name, key, model, |outdated: Option<&CurveJob>| {
            let shown = outdated.map(|job| Curve { is_outdated: true, ..Curve::clone(&job.shown) });
            let passes = vec![slice.pass(CURVE_SAMPLES, level)];
            CurveJob { slice, level, passes, has_begun: false, shown: Rc::new(shown.unwrap_or_default()) }
        });
        job.shown.clone()
    }

    /// The queries, row by row, at the horizontal positions `x` of the main plot.
    pub fn queries_along(&self, x: &[f64]) -> Vec<f64> {
        Slice::of(self.scene.view()).queries(x)
    }

    /// The current curve, rounded to far less than a pixel so that links stay short.
    pub fn ghost(&self) -> Ghost {
        let view = self.scene.view();
        let decimals = 10f64.powi(4 - view.ranges.output.width().log10().floor() as i32);
        let Curve { x, bands, .. } = &*self.curve();
        let sample = |i: usize| {
            let mean = bands.mean[i];
            let sample = [mean, bands.credible_upper[i] - mean, bands.predictive_upper[i] - mean];
            Some(sample.map(|value| (value * decimals).round() / decimals))
                .filter(|s| s.iter().all(|v| v.is_finite()))
        };
        Ghost { range: view.ranges.inputs[view.along], samples: (0..x.len()).map(sample).collect() }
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

    fn pass(&self, samples: usize, level: f64) -> (Vec<f64>, PredictionJob) {
        let x = self.range.grid(samples);
        let job = PredictionJob::new(self.queries(&x), level);
        (x, job)
    }
}

struct CurveJob {
    slice: Slice,
    level: f64,
    /// The passes still to finish; the last one is under way.
    passes: Vec<(Vec<f64>, PredictionJob)>,
    has_begun: bool,
    shown: Rc<Curve>,
}

impl Job for CurveJob {
    fn advance(&mut self, model: &Model) {
        let Some((x, mut job)) = self.passes.pop() else { return };
        job.advance(model);
        if job.is_done() {
            self.shown = Rc::new(Curve { x, bands: job.prediction().clone(), is_outdated: false });
            return;
        }
        let solved_per_slice = job.solved();
        self.passes.push((x, job));
        if !std::mem::replace(&mut self.has_begun, true) {
            // Each preview is worth having only if the next finer pass would miss the frame.
            let previews = PREVIEW_SAMPLES.iter().take_while(|&&samples| samples > solved_per_slice);
            self.passes.extend(previews.map(|&samples| self.slice.pass(samples, self.level)));
        }
    }

    fn progress(&self) -> f64 {
        let left: usize = self.passes.iter().map(|(x, job)| x.len() - job.solved()).sum();
        1.0 - left as f64 / (CURVE_SAMPLES + PREVIEW_SAMPLES.iter().sum::<usize>()) as f64
    }
}
