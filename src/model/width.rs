//! The automatic width: the one with the best leave-one-out score.

use super::fitted::Model;
use super::kernel::{Kernel, Reach, Shape};
use super::suggest;
use super::ties::for_each_tie;

/// The grid of s, the kernel's standard deviation in half ranges of the data.
const NARROW: f64 = 0.01;
const WIDE: f64 = 4.0;
const GRID_STEPS: f64 = 16.0;
/// The grid is extended down to here while its narrow end is the best.
const NARROWEST: f64 = 1e-6;
/// On a circle a wider kernel still has weight opposite the query, where a local polynomial jumps.
const WIDE_ON_CIRCLE: f64 = 0.25;
/// How many times running one input's width may be stepped.
const MOST_STEPS: usize = 5;
/// Reweighting discounts the points that a biased curve misses, which adds to the bias. A kernel this
/// much narrower makes up for it.
const NARROWING: f64 = 0.92;
/// The work of one query above which a slow model is thinned, and the fewest points that it is thinned to.
const MOST_WORK: usize = 50_000;
const FEWEST_KEPT: usize = 300;
/// With more coefficients than this, a search for each input's own width takes too long.
const MOST_REFINED: usize = 40;
/// Data count as replicated when their distinct x are at most this share of the points.
const MOST_LEVELS: f64 = 0.75;
/// The log density, over all the points, that bridging the gaps between replicates may cost.
const TOLERATED_LOSS: f64 = 2.0;
/// Used when there is nothing to choose by.
const USUAL: f64 = 0.25;

impl Model {
    /// The widths, one for each input, that maximise the leave-one-out log predictive density.
    /// Once outlier-tolerant noise has settled, they are those for the points that are not outliers.
    pub fn automatic_width(&self, shape: Shape) -> Vec<f64> {
        if let Some(inliers) = self.inliers() {
            return inliers.automatic_width(shape).iter().map(|width| NARROWING * width).collect();
        }
        if let Some((sample, narrowing)) = self.thinned() {
            return sample.automatic_width(shape).iter().map(|width| narrowing * width).collect();
        }
        let settings = self.settings();
        let scales = suggest::scale(&self.points, true, settings.distance);
        let units: Vec<f64> = scales.iter().map(|scale| scale.half_range / shape.variance().sqrt()).collect();
        let widths = |s: f64| units.iter().map(|unit| s * unit).collect::<Vec<_>>();
        let held_out = self.held_out_points();
        if held_out.len() < 3 {
            return widths(USUAL);
        }
        let score = |widths: Vec<f64>| {
            self.held_out_score(&Kernel::Local { shape, reach: Reach::Width(widths) }, &held_out)
        };
        let jumps = settings.distance.period().is_some() && settings.basis.follows_window();
        let sampling = Sampling::new(held_out.len(), self.points.counted().count(), units.len());
        let widest = if jumps { WIDE_ON_CIRCLE } else { WIDE };
        let common = widths(best_spread(widest, sampling, &|s| score(widths(s))));
        match common[..] {
            [width] => vec![self.bridging(shape, width, &|width| score(vec![width]))],
            _ if settings.coefficients() > MOST_REFINED => common,
            _ => refine_each(common, &widths(WIDE), &score),
        }
    }

    /// Replicates predict each other, so their `best` width may find nothing between them. This widens it towards
    /// bridging the least gap, for as long as the score is about as good.
    fn bridging(&self, shape: Shape, best: f64, score: &dyn Fn(f64) -> f64) -> f64 {
        let (mut levels, mut last, mut least_gap) = (0.0, f64::NEG_INFINITY, f64::INFINITY);
        for_each_tie(self.in_order(), &mut |tie, _| {
            (levels, last, least_gap) = (levels + 1.0, tie.x, least_gap.min(tie.x - last));
        });
        let count = self.points.counted().count() as f64;
        let mut width = least_gap / (3.0 * shape.variance().sqrt());
        if !(2.0..=MOST_LEVELS * count).contains(&levels) || width <= best {
            return best;
        }
        let good_enough = score(best) - TOLERATED_LOSS / count;
        while width > best && score(width) < good_enough {
            width /= 1.2;
        }
        width.max(best)
    }

    /// Where every query reads every point and the points are many, a sample of them to choose the width on,
    /// and the factor that carries its width over to them all.
    fn thinned(&self) -> Option<(Self, f64)> {
        let (count, most) =
            (self.points.counted().count(), (MOST_WORK / self.work_per_point()).max(FEWEST_KEPT));
        if count <= most || self.local_solver(&self.setup).is_some() {
            return None;
        }
        let sample = self.points.subset(&self.points.spread_by_rank(most)).ok()?;
        let narrowing = Sampling::new(most, count, self.points.inputs()).narrowing;
        Some((Self::deferred(sample, self.settings().clone()).ok()?, narrowing))
    }

    pub(super) fn adopt_automatic_width(&mut self) {
        let mut settings = self.settings().clone();
        if let Kernel::Local { shape, reach } = &mut settings.kernel {
            *reach = Reach::Width(
                self.automatic_width(*shape).iter().map(|width| width.clamp(1e-100, 1e100)).collect(),
            );
            self.set_settings(settings).expect("only the width changed, and it is in range");
        }
    }
}

/// What it costs to judge widths by some of the points.
struct Sampling {
    /// Two mean log scores this close may be in the wrong order by chance.
    doubt: f64,
    /// The best width for all the points over that for the sample. It shrinks like N^(−1/(4 + inputs)).
    narrowing: f64,
}

impl Sampling {
    fn new(taken: usize, count: usize, inputs: usize) -> Self {
        let share = taken as f64 / count as f64;
        Self { doubt: 6.0 * (1.0 - share) / taken as f64, narrowing: share.powf(1.0 / (4 + inputs) as f64) }
    }
}

/// The s up to `widest` with the best score. There are often several maxima, so a grid comes first.
///
/// A sample of large data scores a long run of widths alike, and luck would often pick a jagged one. So s is no
/// less than the widest of that run, carried over to all the points.
fn best_spread(widest: f64, sampling: Sampling, score: &dyn Fn(f64) -> f64) -> f64 {
    let mut ratio = (WIDE / NARROW).powf(1.0 / GRID_STEPS);
    let mut best = (widest, score(widest));
    let consider = |best: &mut (f64, f64), s: f64| {
        let score = score(s);
        if score > best.1 {
            *best = (s, score);
        }
        (s, score)
    };
    let (mut s, mut grid) = (widest, vec![best]);
    while s > 1.001 * NARROW || (best.0 == s && s > NARROWEST) {
        s /= ratio;
        grid.push(consider(&mut best, s));
    }
    for _ in 0..5 {
        ratio = ratio.sqrt();
        let centre = best.0;
        consider(&mut best, centre / ratio);
        if best.0 == centre && centre * ratio <= widest {
            consider(&mut best, centre * ratio);
        }
    }
    let as_good = grid.iter().find(|(_, score)| *score > best.1 - sampling.doubt);
    as_good.map_or(best.0, |(s, _)| best.0.max(s * sampling.narrowing))
}

/// Lets each input's width leave the common one, by a compass search in steps of a factor 2 and then √2.
fn refine_each(mut widths: Vec<f64>, widest: &[f64], score: &dyn Fn(Vec<f64>) -> f64) -> Vec<f64> {
    let mut best = score(widths.clone());
    for step in [2.0, std::f64::consts::SQRT_2] {
        for (input, factor) in (0..widest.len()).flat_map(|input| [(input, step), (input, 1.0 / step)]) {
            for _ in 0..MOST_STEPS {
                let mut trial = widths.clone();
                trial[input] *= factor;
                match (trial[input] <= widest[input]).then(|| score(trial.clone())) {
                    Some(score) if score > best => (best, widths) = (score, trial),
                    _ => break,
                }
            }
        }
    }
    widths
}
