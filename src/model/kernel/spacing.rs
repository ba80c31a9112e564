//! Widening a kernel where points are sparse.
//!
//! A *level* is a distinct position that has a point of some weight. A level's spacing is the root mean square
//! distance to the four nearest others, and between levels it is interpolated. So the spacing follows the points and
//! not the query: in the middle of a true gap the kernel still finds nothing, and the bands say so.

use crate::model::numeric::{larger, smaller};
use smallvec::SmallVec;

/// How many other levels make a level's spacing.
const NEIGHBOURS: usize = 4;
/// A widened kernel's standard deviation is at least this share of the spacing.
pub const SHARE_OF_SPACING: f64 = 0.4;

/// The levels on one side of a query, nearest first: the next one and its neighbours.
pub type Levels = SmallVec<[f64; LEVELS_A_SIDE]>;
pub const LEVELS_A_SIDE: usize = NEIGHBOURS + 1;

/// How the points lie about a query.
#[derive(Clone, Copy, Default)]
pub struct Spacing {
    /// The interpolated spacing of the levels. It is zero without two of them.
    between: f64,
    /// How far the query is beyond the last level, if it is.
    beyond: f64,
    /// The distance between the levels on each side of the query, if it has both.
    pub gap: Option<f64>,
}

impl Spacing {
    /// Takes the levels at or `below` the query and those `above` it.
    pub fn between(below: &[f64], above: &[f64], query: f64) -> Self {
        match (below, above) {
            ([], []) => Self::default(),
            ([], [end, rest @ ..]) | ([end, rest @ ..], []) => {
                Self { between: spacing_of(*end, rest, &[]), beyond: (query - end).abs(), gap: None }
            }
            ([low, lower @ ..], [high, higher @ ..]) => {
                let share = (query - low) / (high - low);
                let between =
                    (1.0 - share) * spacing_of(*low, lower, above) + share * spacing_of(*high, higher, below);
                Self { between, beyond: 0.0, gap: Some(high - low) }
            }
        }
    }

    /// The standard deviation that a kernel of standard deviation `spread` is widened to.
    ///
    /// Past the ends, a very narrow kernel would lose the data within the plot's margin, and the curve would plunge
    /// to the prior there. So it grows enough to carry the trend through the margin, and no more. A kernel that
    /// already covers the margin, 0.06 of the half range, is left as it is.
    pub fn widen(self, spread: f64, half_range: f64) -> f64 {
        let inside = (spread.powi(2) + (SHARE_OF_SPACING * self.between).powi(2)).sqrt();
        if self.beyond == 0.0 {
            return inside;
        }
        let most = 0.3 * half_range - 4.0 * inside;
        larger(smaller(8.0 * self.beyond.powi(2) / inside, most), inside)
    }
}

/// The spacing of one level, given the others on each side of it, nearest first.
fn spacing_of<'a>(level: f64, mut one_side: &'a [f64], mut other_side: &'a [f64]) -> f64 {
    let next = |side: &[f64]| side.first().map_or(f64::INFINITY, |other| (other - level).powi(2));
    let count = NEIGHBOURS.min(one_side.len() + other_side.len());
    let mut squares = 0.0;
    for _ in 0..count {
        let side = if other_side.is_empty() || next(one_side) < next(other_side) {
            &mut one_side
        } else {
            &mut other_side
        };
        squares += next(side);
        *side = &side[1..];
    }
    (squares / count.max(1) as f64).sqrt()
}

/// The spacing at `query` among `positions` in any order. With a period, they repeat round the circle.
pub fn spacing_among(
    positions: impl Iterator<Item = f64> + Clone,
    query: f64,
    period: Option<f64>,
) -> Spacing {
    let Some(period) = period else {
        let below = lowest(positions.clone().filter(|&x| x <= query).map(|x| -x));
        let below: Levels = below.iter().map(|x| -x).collect();
        return Spacing::between(&below, &lowest(positions.filter(|&x| x > query)), query);
    };
    let (query, positions) = (query.rem_euclid(period), positions.map(|x| x.rem_euclid(period)));
    let behind = lowest(positions.clone().map(|x| if x <= query { -x } else { period - x }));
    let ahead = lowest(positions.map(|x| if x > query { x } else { x + period }));
    // A circle with few levels meets them again on the next turn.
    let turns = |levels: &Levels, sign: f64| -> Levels {
        let turn = |turn: usize| levels.iter().map(move |level| sign * (level + turn as f64 * period));
        (0..LEVELS_A_SIDE).flat_map(turn).take(LEVELS_A_SIDE).collect()
    };
    Spacing::between(&turns(&behind, -1.0), &turns(&ahead, 1.0), query)
}

/// The few lowest distinct values, in order.
fn lowest(values: impl Iterator<Item = f64>) -> Levels {
    let mut levels = Levels::new();
    for value in values {
        if levels.get(LEVELS_A_SIDE - 1).is_none_or(|&highest| value < highest) && !levels.contains(&value) {
            levels.truncate(LEVELS_A_SIDE - 1);
            levels.insert(levels.partition_point(|&level| level < value), value);
        }
    }
    levels
}
