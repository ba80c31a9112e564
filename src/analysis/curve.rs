//! The fit across the main plot.

use strum::EnumCount;

use super::cache::{Job, JobSlot, Progressive, Slot};
use super::context::{Analysis, FitKey};
use crate::model::{Goal, Model, Prediction, PredictionJob, Sampler, Stage};
use crate::scene::{Ghost, Interval, Scale, Scene};
use crate::text::to_decimals;

/// How many queries a finished curve has across the main plot.
pub const CURVE_SAMPLES: usize = 512;

/// Coarser passes that come first where the model is slow, finest first.
const PREVIEW_SAMPLES: [usize; 3] = [129, 33, 9];

/// The least number of values that a pinned fit tells apart over the height of the plot.
const GHOST_LEVELS: f64 = 3000.0;

/// The coarser curves that may serve during a drag, and how many pixels one may stray.
const DRAFT_SAMPLES: [usize; 5] = [65, 97, 129, 193, 257];
const DRAFT_ERROR: f64 = 0.75;

/// How many sample curves are drawn.
const SAMPLE_CURVES: usize = 8;

/// What a [`Curve`] is of.
#[derive(Clone, Copy, PartialEq, EnumCount)]
pub enum CurveKind {
    Posterior,
    Prior,
    /// With sample curves too, from the scene's seed.
    PosteriorSamples,
    PriorSamples,
    /// The fit with the same weights and no prior. Only its mean has a meaning.
    LeastSquares,
}

/// The mean and both bands across the main plot.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    pub x: Vec<f64>,
    pub bands: Prediction,
    /// The y values of each sample curve, if its kind has any.
    pub samples: Vec<Vec<f64>>,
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

    /// How few queries would draw a curve like this one, on a plot of this `range` and `height`, so that nobody could tell.
    fn draft_samples(&self, range: Interval, height: f64) -> usize {
        let Prediction { mean, credible_lower, credible_upper, predictive_lower, predictive_upper, .. } =
            &self.bands;
        let lines = [mean, credible_lower, credible_upper, predictive_lower, predictive_upper];
        let mut bend = if self.x.len() < DRAFT_SAMPLES[0] { f64::INFINITY } else { 0.0 };
        for y in lines.iter().flat_map(|line| line.windows(3)) {
            // The edge of a gap needs every query.
            if y[1].is_nan() || range.contains(y[1]) {
                let here = (y[0] - 2.0 * y[1] + y[2]).abs();
                bend = if here.is_nan() { f64::INFINITY } else { here.max(bend) };
            }
        }
        // A chord misses by an eighth of the second difference, which goes as the square of the step.
        let needed = self.x.len() as f64 * (bend / 8.0 / (DRAFT_ERROR * range.width() / height)).sqrt();
        DRAFT_SAMPLES.into_iter().find(|&samples| samples as f64 >= needed).unwrap_or(CURVE_SAMPLES)
    }
}

/// The fit, the slice, the bands' level, the seed of any sample curves, and whether a draft will do.
type CurveKey = (FitKey, Slice, f64, Option<u32>, bool);

static CURVES: [JobSlot<CurveKey, CurveJob>; CurveKind::COUNT] = [const { Slot::new() }; CurveKind::COUNT];

impl Analysis<'_> {
    /// The posterior across the main plot.
    pub fn curve(&self) -> Progressive<Curve> {
        self.curve_of(CurveKind::Posterior)
    }

    pub fn curve_of(&self, kind: CurveKind) -> Progressive<Curve> {
        let (slice, display) = (Slice::of(self.scene), self.scene.display());
        let (goal, finest, seed) = match kind {
            CurveKind::Posterior | CurveKind::Prior => (Goal::Bands, CURVE_SAMPLES, None),
            CurveKind::PosteriorSamples | CurveKind::PriorSamples => {
                (Goal::Posteriors, CURVE_SAMPLES / 2, Some(display.seed))
            }
            CurveKind::LeastSquares => (Goal::LeastSquares, CURVE_SAMPLES / 2, None),
        };
        let prior = matches!(kind, CurveKind::Prior | CurveKind::PriorSamples).then(|| self.prior());
        let (model, level) = (prior.as_deref().unwrap_or(self.model()), display.level);
        let draft_height = self.cache.draft_height().filter(|_| goal == Goal::Bands);
        let key = (self.fit_key(), slice.clone(), level, seed, draft_height.is_some());
        self.cache.job(&CURVES[kind as usize], key, model, |earlier| {
            let range = self.scene.view().ranges.output;
            let finest = draft_height.map_or(finest, |height| earlier.draft_samples(range, height));
            let passes = vec![slice.pass(finest, level, goal)];
            CurveJob { slice, level, goal, seed, passes, has_begun: false }
        })
    }

    /// The queries, row by row, at the horizontal positions `x` of the main plot.
    pub fn queries_along(&self, x: &[f64]) -> Vec<f64> {
        Slice::of(self.scene).queries(x)
    }

    /// `count` positions at equal distances across the main plot, and what `read` gives for the query at each.
    pub fn across<T>(&self, count: usize, read: impl Fn(&[f64]) -> T) -> (Vec<f64>, Vec<T>) {
        let slice = Slice::of(self.scene);
        let x = slice.scale.grid(count);
        let values = slice.queries(&x).chunks_exact(slice.through.len()).map(read).collect();
        (x, values)
    }

    /// The current curve, rounded to far less than a pixel so that links stay short.
    pub fn ghost(&self) -> Ghost {
        let view = self.scene.view();
        let decimals = (GHOST_LEVELS / view.ranges.output.width()).log10().ceil() as i32;
        let Curve { x, bands, .. } = &*self.curve();
        let sample = |i: usize| {
            let mean = bands.mean[i];
            let sample = [mean, bands.credible_upper[i] - mean, bands.predictive_upper[i] - mean];
            // Adding zero turns −0 into 0, as a link would.
            Some(sample.map(|value| to_decimals(value, decimals) + 0.0))
                .filter(|s| s.iter().all(|v| v.is_finite()))
        };
        let slice = view.query.get(1 - view.along).map(|&through| (view.along, through));
        let scale = self.scene.scale_across();
        Ghost {
            range: scale.range(),
            log_threshold: scale.transform().threshold(),
            slice,
            samples: (0..x.len()).map(sample).collect(),
        }
    }
}

/// The line through the inputs that the main plot follows.
#[derive(Clone, PartialEq)]
struct Slice {
    scale: Scale,
    along: usize,
    through: Vec<f64>,
}

impl Slice {
    fn of(scene: &Scene) -> Self {
        let view = scene.view();
        let mut through = view.query.clone();
        through[view.along] = 0.0;
        Self { scale: scene.scale_across(), along: view.along, through }
    }

    fn queries(&self, x: &[f64]) -> Vec<f64> {
        let mut queries = self.through.repeat(x.len());
        for (row, &x) in queries.chunks_exact_mut(self.through.len()).zip(x) {
            row[self.along] = x;
        }
        queries
    }

    fn pass(&self, samples: usize, level: f64, goal: Goal) -> (Vec<f64>, PredictionJob) {
        let x = self.scale.grid(samples);
        let job = PredictionJob::new(self.queries(&x), level).with_goal(goal);
        (x, job)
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
    type Output = Curve;

    fn advance(&mut self, model: &Model) -> Option<Curve> {
        let (x, mut job) = self.passes.pop()?;
        job.advance(model);
        if job.is_done() {
            let samples = self.samples(model, &x, &job).unwrap_or_default();
            return Some(Curve { x, bands: job.prediction().clone(), samples });
        }
        let (solved_per_slice, finest) = (job.solved(), x.len());
        self.passes.push((x, job));
        if !std::mem::replace(&mut self.has_begun, true) {
            // Each preview is worth having only if the next finer pass would miss the frame.
            let previews =
                PREVIEW_SAMPLES.iter().filter(|&&samples| solved_per_slice < samples && samples < finest);
            self.passes.extend(previews.map(|&samples| self.slice.pass(samples, self.level, self.goal)));
        }
        None
    }

    fn progress(&self) -> f64 {
        let left: usize = self.passes.iter().map(|(x, job)| x.len() - job.solved()).sum();
        1.0 - left as f64 / (CURVE_SAMPLES + PREVIEW_SAMPLES.iter().sum::<usize>()) as f64
    }
}
