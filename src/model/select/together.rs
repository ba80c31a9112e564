//! Choosing the settings that nobody has set: the axis, then the curve, then the noise prior.

use super::curve::{Curve, Search};
use super::evidence::evidence;
use super::held_out::{HeldOut, MOST_HELD_OUT};
use super::leave_one_out::spread_by_rank;
use super::noise::UNUSUAL;
use super::suggest::{self, suggested_prior};
use super::width::{best_reach, narrowest_spread, thinned, widest_widths};
use crate::model::error::Error;
use crate::model::fit::Fit;
use crate::model::kernel::{Kernel, Reach};
use crate::model::points::{Entry, Points, Sorted, for_each_tie};
use crate::model::prior::{Prior, PriorKind, Variance};
use crate::model::settings::{Settings, Suggest};
use crate::model::transform::XTransform;

/// The axis of larger data is chosen on this many of its points.
const MOST_FOR_AXIS: usize = 2000;
/// A logarithmic axis is tried if no x is negative, and the largest is this many times the least positive one.
const LEAST_LOG_RANGE: f64 = 10.0;
/// A quadratic is tried with up to this many inputs.
const MOST_INPUTS_FOR_QUADRATIC: usize = 4;
/// A bin is at most this share of the kernel's standard deviation across, and of the range of x.
const BIN_OF_KERNEL: f64 = 0.3;
const BIN_OF_RANGE: f64 = 1.0 / 300.0;
/// Fewer bins than this are the data's own few levels, and say little about the curve between them.
const FEWEST_BINS: usize = 30;

/// The settings that may be chosen from the data. The others stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Free {
    /// Linear or logarithmic, with the scale that goes with it. It is chosen only along with the width and prior.
    pub axis: bool,
    /// A local polynomial's. It is chosen only along with the prior.
    pub degree: bool,
    /// The kernel's width or span.
    pub reach: bool,
    /// The whole prior, and with it the weight of a new point.
    pub prior: bool,
}

/// Gives `fit` the settings that suit its points best.
pub fn choose(fit: &mut Fit, free: Free) -> Result<(), Error> {
    if free.prior {
        let new_weight = fit.points().mean_weight();
        fit.set_settings(Settings { prior: suggested_prior(fit), new_weight, ..fit.settings().clone() })?;
    }
    let settings = fit.settings();
    // Outliers that are not yet known would decide the degree and the prior.
    let can_judge = fit.points().counted().nth(2).is_some() && fit.discounts().is_none();
    if free.prior && can_judge && !settings.is_local() {
        return free_global_prior(fit);
    }
    let is_searchable =
        settings.basis.follows_window() && (free.degree || settings.basis.degree() <= Some(3));
    let is_together = free.prior && can_judge && is_searchable;
    let is_span = matches!(settings.kernel, Kernel::Local { reach: Reach::Span(_), .. });
    // A span, and the proportions of several widths, are found first and alone.
    if free.reach && (!is_together || is_span || fit.points().inputs() > 1) {
        let kernel = best_reach(fit, &settings.kernel);
        fit.set_settings(Settings { kernel, ..fit.settings().clone() })?;
    }
    if is_together { choose_together(fit, Free { reach: free.reach && !is_span, ..free }) } else { Ok(()) }
}

fn choose_together(fit: &mut Fit, free: Free) -> Result<(), Error> {
    if let Some(log) = log_axis(fit).filter(|_| free.axis && free.reach) {
        let is_large = fit.points().len() > MOST_FOR_AXIS;
        let sample = if is_large {
            fit.points().subset(&spread_by_rank(fit, MOST_FOR_AXIS))?
        } else {
            fit.points().clone()
        };
        let [linear_gap, log_gap] = [XTransform::Linear, log].map(|axis| largest_gap(&sample, axis));
        // Replicates cannot show what happens between them, so a far more even axis counts as the usual one.
        let log_price = if log_gap < 0.5 * linear_gap { -UNUSUAL } else { UNUSUAL };
        let mut trial = Fit::new(sample, fit.settings().clone())?;
        let mut try_axis = |axis| {
            trial.set_settings(on_axis(fit, axis))?;
            best_settings(&trial, free)
        };
        let [(linear_score, linear), (log_score, log)] = [try_axis(XTransform::Linear)?, try_axis(log)?];
        fit.set_settings(if log_score - log_price > linear_score { log } else { linear })?;
        if !is_large {
            return Ok(());
        }
    }
    fit.set_settings(best_settings(fit, free)?.1)
}

/// The best settings on the fit's own axis, and their score.
fn best_settings(fit: &Fit, free: Free) -> Result<(f64, Settings), Error> {
    let degrees = match fit.settings().basis.degree() {
        Some(degree) if !free.degree => degree..=degree,
        _ if fit.points().inputs() == 1 => 1..=3,
        _ => 1..=if fit.points().inputs() <= MOST_INPUTS_FOR_QUADRATIC { 2 } else { 1 },
    };
    // The tree that the search needs also saves a sort when the scatter is measured.
    fit.indexes.sorted(&fit.data, &fit.setup);
    let search = Search::new(fit, degrees)?;
    let thinned = thinned(fit);
    let (judged, narrowing) = thinned.as_ref().map_or((fit, 1.0), |(sample, narrowing)| (sample, *narrowing));
    let held_out = search.held_out(judged);
    let curve = match &fit.settings().kernel {
        Kernel::Local { reach, .. } if !free.reach => {
            search.best_at(&held_out, &reach.scaled(1.0 / narrowing))
        }
        _ => best_curve(&search, judged, &held_out, narrowing),
    };
    let Some(curve) = curve else { return Ok((f64::NEG_INFINITY, fit.settings().clone())) };
    let score = curve.score;
    let curve = if free.reach { refined_on_bins(&search, judged, curve)? } else { curve };
    let settings = search.settings(fit, &curve, &held_out)?;
    let kernel = if free.reach {
        settings.kernel.with_reach(curve.reach.scaled(narrowing))
    } else {
        fit.settings().kernel.clone()
    };
    Ok((score, Settings { kernel, ..settings }))
}

/// Searches from a kernel far wider than the data down to the points' own spacing. With several inputs it keeps
/// the proportions of the present widths, which are `narrowing` times those for `fit`.
fn best_curve(search: &Search, fit: &Fit, held_out: &HeldOut, narrowing: f64) -> Option<Curve> {
    match &fit.settings().kernel {
        Kernel::Local { reach: Reach::Width(widths), .. } if widths.len() > 1 => {
            let widest: Vec<f64> = widths.iter().map(|width| 8.0 * width / narrowing).collect();
            search.best_from(held_out, &widest, 1.0 / 12.0)
        }
        kernel => {
            let shape = kernel.shape()?;
            let widest = widest_widths(fit, shape);
            let narrowest = narrowest_spread(fit, held_out.indices()) / shape.deviation();
            search.best_from(held_out, &widest, narrowest / widest[0])
        }
    }
}

/// A few hundred points out of many tell only the rough width: the curve's errors are lost in their noise. So
/// the search runs again on the means of narrow bins, which use every point and have far less noise.
fn refined_on_bins(search: &Search, fit: &Fit, mut curve: Curve) -> Result<Curve, Error> {
    let (Some(root), Some(shape)) = (fit.indexes.already_sorted(), fit.settings().kernel.shape()) else {
        return Ok(curve);
    };
    let mut count = root.len;
    while count > MOST_HELD_OUT
        && let Reach::Width(widths) = &curve.reach
    {
        let across =
            (BIN_OF_KERNEL * widths[0] * shape.deviation()).min(BIN_OF_RANGE * (root.last_x - root.first.x));
        let bins = binned(root, across)?;
        if !(FEWEST_BINS..count * 2 / 3).contains(&bins.len()) {
            break;
        }
        count = bins.len();
        let bins = Fit::new(bins, Settings { x_transform: XTransform::Linear, ..fit.settings().clone() })?;
        curve = best_curve(search, &bins, &search.held_out(&bins), 1.0).unwrap_or(curve);
    }
    Ok(curve)
}

/// One point for each run of points no more than `across` long: their total weight, at their weighted mean.
fn binned(sorted: &dyn Sorted, across: f64) -> Result<Points, Error> {
    let (mut bins, mut start): (Vec<Entry>, _) = (Vec::new(), f64::NEG_INFINITY);
    sorted.for_each_run(&mut |run| {
        for entry in run.iter().filter(|entry| entry.weight > 0.0) {
            match bins.last_mut().filter(|_| entry.x - start <= across) {
                Some(bin) => {
                    bin.weight += entry.weight;
                    let share = entry.weight / bin.weight;
                    (bin.x, bin.y) = (bin.x + share * (entry.x - bin.x), bin.y + share * (entry.y - bin.y));
                }
                None => {
                    start = entry.x;
                    bins.push(*entry);
                }
            }
        }
    });
    let (x, y, weights) = bins.iter().map(|bin| (bin.x, bin.y, bin.weight.min(1e100))).collect();
    Points::new(x, y)?.weighted(weights)
}

/// The logarithmic axis, if the points call for trying one.
fn log_axis(fit: &Fit) -> Option<XTransform> {
    let points = fit.points();
    let (xs, threshold) = (points.counted().map(|i| points.x(i)[0]), points.log_threshold());
    let is_line = points.inputs() == 1 && fit.settings().distance.period().is_none();
    let is_wide = xs.clone().all(|x| x >= 0.0) && xs.clone().any(|x| x > LEAST_LOG_RANGE * threshold);
    (is_line && is_wide).then_some(XTransform::Log { threshold })
}

fn on_axis(fit: &Fit, x_transform: XTransform) -> Settings {
    let x_scale = suggest::scale(fit.points(), true, fit.settings().distance, x_transform);
    Settings { x_transform, x_scale, ..fit.settings().clone() }
}

/// The widest gap between neighbouring points, as a share of their range.
fn largest_gap(points: &Points, axis: XTransform) -> f64 {
    let mut levels = Vec::new();
    for_each_tie(&points.sorted_on(axis)[..], |tie, _| levels.push(tie.x));
    levels.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max)
        / (levels[levels.len() - 1] - levels[0])
}

/// A high degree or many bumps need large coefficients that cancel, which the usual prior forbids. This frees the
/// prior of a global fit by the power of ten that has the most evidence.
fn free_global_prior(fit: &mut Fit) -> Result<(), Error> {
    let (current, kind) = (fit.settings().clone(), fit.settings().prior.kind());
    let freed = |factor: f64| {
        let mut prior = current.prior.clone().into_kind(PriorKind::UnknownNoise);
        if let Prior::UnknownNoise { sigma_beta_sq, .. } = &mut prior {
            for variance in sigma_beta_sq {
                if let Variance::Finite(variance) = variance {
                    *variance *= factor;
                }
            }
        }
        Settings { prior: prior.into_kind(kind), ..current.clone() }
    };
    let mut best = (f64::NEG_INFINITY, 1.0);
    for factor in (0..=8).map(|power| 10f64.powi(power)) {
        let score = fit.set_settings(freed(factor)).and_then(|()| evidence(fit)).unwrap_or(f64::NEG_INFINITY);
        if score > best.0 {
            best = (score, factor);
        }
    }
    fit.set_settings(freed(best.1))
}
