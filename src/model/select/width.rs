//! The automatic width: the one with the best leave-one-out score.

use super::leave_one_out::{held_out_points, leave_one_out};
use super::suggest;
use crate::model::fit::Fit;
use crate::model::index::{QUERY_OVERHEAD, work_per_point};
use crate::model::kernel::{Kernel, Reach, Shape};
use crate::model::points::for_each_tie;
use crate::model::robust::Reweighted;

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

/// The widths, one for each input, that maximise the leave-one-out log predictive density.
/// Once outlier-tolerant noise has settled, they are those for the points that are not outliers.
pub fn automatic_width(reweighted: &Reweighted, shape: Shape) -> Vec<f64> {
    let (widths, narrowing) = match reweighted.inliers() {
        Some(inliers) => (best_widths(&inliers, shape), NARROWING),
        None => (best_widths(reweighted.fit(), shape), 1.0),
    };
    widths.iter().map(|width| (narrowing * width).clamp(1e-100, 1e100)).collect()
}

fn best_widths(fit: &Fit, shape: Shape) -> Vec<f64> {
    if let Some((sample, narrowing)) = thinned(fit) {
        return best_widths(&sample, shape).iter().map(|width| narrowing * width).collect();
    }
    let settings = fit.settings();
    let scales = suggest::scale(fit.points(), true, settings.distance);
    let units: Vec<f64> = scales.iter().map(|scale| scale.half_range / shape.deviation()).collect();
    let widths = |s: f64| units.iter().map(|unit| s * unit).collect::<Vec<_>>();
    let held_out = held_out_points(fit);
    if held_out.len() < 3 {
        return widths(USUAL);
    }
    let score = |widths: Vec<f64>| {
        let kernel = Kernel::Local { shape, reach: Reach::Width(widths) };
        leave_one_out(fit, &kernel, &held_out).unwrap_or(f64::NEG_INFINITY)
    };
    let jumps = settings.distance.period().is_some() && settings.basis.follows_window();
    let sampling = Sampling::new(held_out.len(), fit.points().counted().count(), units.len());
    let widest = if jumps { WIDE_ON_CIRCLE } else { WIDE };
    let common = widths(best_spread(widest, sampling, &|s| score(widths(s))));
    match common[..] {
        [width] => vec![bridging(fit, shape, width, &|width| score(vec![width]))],
        _ if settings.coefficients() > MOST_REFINED => common,
        _ => refine_each(common, &widths(WIDE), &score),
    }
}

/// Replicates predict each other, so their `best` width may find nothing between them. This widens it towards
/// bridging the least gap, for as long as the score is about as good.
fn bridging(fit: &Fit, shape: Shape, best: f64, score: &dyn Fn(f64) -> f64) -> f64 {
    let (mut levels, mut last, mut least_gap) = (0.0, f64::NEG_INFINITY, f64::INFINITY);
    for_each_tie(fit.points(), |tie, _| {
        (levels, last, least_gap) = (levels + 1.0, tie.x, least_gap.min(tie.x - last));
    });
    let count = fit.points().counted().count() as f64;
    let mut width = least_gap / (3.0 * shape.deviation());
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
fn thinned(fit: &Fit) -> Option<(Fit, f64)> {
    let (count, most) =
        (fit.points().counted().count(), (MOST_WORK / work_per_point(fit.settings())).max(FEWEST_KEPT));
    if count <= most || fit.indexes.open(&fit.data, &fit.setup, true).usual_cost() == QUERY_OVERHEAD {
        return None;
    }
    let sample = fit.points().subset(&fit.points().spread_by_rank(most)).ok()?;
    let narrowing = Sampling::new(most, count, fit.points().inputs()).narrowing;
    Some((Fit::new(sample, fit.settings().clone()).ok()?, narrowing))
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
