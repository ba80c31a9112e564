//! Setting aside stray points, such as a slipped decimal mark, while the settings are chosen.
//!
//! In small data a stray would win itself a kernel so narrow that the curve spikes through it. It stays in the fit.

use crate::model::fit::Fit;
use crate::model::numeric::nth_smallest;

/// Larger data outvotes its strays.
const MOST_POINTS: usize = 2000;
/// A point is judged by this many on each side of it, as in Hampel's filter.
const NEIGHBOURS: usize = 5;
/// A stray is further from their median than this many times their median distance from it: 10σ for normal noise.
const DEVIATIONS: f64 = 15.0;
/// It is also this many times further from that median than the points beside it, so it is no part of a peak.
const ISOLATION: f64 = 4.0;

/// The same fit with no weight on its strays, if it has one input and any strays.
pub fn without_strays(fit: &Fit) -> Option<Fit> {
    let points = fit.points();
    let ranked =
        (points.inputs() == 1 && points.len() <= MOST_POINTS).then(|| points.spread_by_rank(MOST_POINTS))?;
    let ys: Vec<f64> = ranked.iter().map(|&i| points.y(i)).collect();
    let mut weights: Vec<f64> = (0..points.len()).map(|i| points.weight(i)).collect();
    let mut has_strays = false;
    let last_start = ys.len().checked_sub(2 * NEIGHBOURS + 1)?;
    // An end point may be the start of a steep rise, so it is never a stray.
    for rank in 1..ys.len() - 1 {
        let window = &ys[rank.saturating_sub(NEIGHBOURS).min(last_start)..][..=2 * NEIGHBOURS];
        let median = nth_smallest(&mut window.to_vec(), NEIGHBOURS);
        let distance = |y: f64| (y - median).abs();
        let mut distances: Vec<f64> = window.iter().copied().map(distance).collect();
        let (own, beside) = (distance(ys[rank]), distance(ys[rank - 1]).max(distance(ys[rank + 1])));
        let usual = nth_smallest(&mut distances, NEIGHBOURS);
        if usual > 0.0 && own > DEVIATIONS * usual && own > ISOLATION * beside {
            (weights[ranked[rank]], has_strays) = (0.0, true);
        }
    }
    has_strays.then(|| Fit::new(points.clone().weighted(weights).ok()?, fit.settings().clone()).ok())?
}
