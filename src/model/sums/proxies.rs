//! Sixteen stand-ins for any number of points.
//!
//! Let Lⱼ be the Lagrange polynomials of the Chebyshev nodes xⱼ on an interval that holds the points. For a
//! polynomial f of degree below 16, Σᵢ aᵢf(xᵢ) = Σⱼ (Σᵢ aᵢLⱼ(xᵢ))·f(xⱼ), and very nearly so for any f that is
//! smooth across the interval. The inner sums do not depend on f, so they serve every kernel, width and query.

use super::chebyshev::{CHEBYSHEV, NODES, PAIRS};
use super::tree::Entry;
use wide::f64x2;

/// What a regression needs from the points at a site, with r = y − some level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// Σω
    pub weight: f64x2,
    /// Σωr
    pub linear: f64x2,
    /// Σωr²
    pub square: f64x2,
    /// The number of points with ω > 0.
    pub count: f64x2,
}

impl Load {
    /// The same load with `shift` added to every r.
    #[inline(always)]
    pub fn shifted(&self, shift: f64x2) -> Self {
        let linear = self.linear + self.weight * shift;
        Self { linear, square: self.square + (self.linear + linear) * shift, ..*self }
    }

    /// The load of one lane, in both.
    #[inline(always)]
    fn lane(&self, lane: usize) -> Self {
        let both = |lanes: &f64x2| f64x2::splat(lanes.as_array()[lane]);
        let Self { weight, linear, square, count } = self;
        Self { weight: both(weight), linear: both(linear), square: both(square), count: both(count) }
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, share: f64x2) {
        self.weight += other.weight * share;
        self.linear += other.linear * share;
        self.square += other.square * share;
        self.count += other.count * share;
    }
}

/// Up to sixteen loaded sites: real points, or the proxies of a block.
pub struct Sites<'a> {
    /// Each site lies at x = `center` + `scale`·position.
    pub positions: &'a [f64x2],
    pub center: f64,
    pub scale: f64,
    /// Each load measures y from `level`.
    pub loads: &'a [Load],
    pub level: f64,
}

impl Sites<'_> {
    /// Presents real points as sites, measured from (`center`, `level`).
    pub fn of_points(entries: &[Entry], center: f64, level: f64, visit: &mut dyn FnMut(&Sites)) {
        let (mut positions, mut loads) = ([f64x2::ZERO; PAIRS], [Load::default(); PAIRS]);
        for batch in entries.chunks(NODES) {
            let pairs = batch.len().div_ceil(2);
            for pair in 0..pairs {
                let first = batch[2 * pair];
                let second = batch.get(2 * pair + 1).copied().unwrap_or(Entry { weight: 0.0, ..first });
                let weight = f64x2::new([first.weight, second.weight]);
                let residual = f64x2::new([first.y, second.y]) - f64x2::splat(level);
                let (linear, count) = (weight * residual, weight.simd_gt(f64x2::ZERO) & f64x2::ONE);
                positions[pair] = f64x2::new([first.x, second.x]) - f64x2::splat(center);
                loads[pair] = Load { weight, linear, square: linear * residual, count };
            }
            visit(&Sites {
                positions: &positions[..pairs],
                center,
                scale: 1.0,
                loads: &loads[..pairs],
                level,
            });
        }
    }
}

/// The loads at the Chebyshev nodes of `center` ± `radius`, with y measured from `level`.
#[derive(Clone, Debug)]
pub struct Proxies {
    pub center: f64,
    pub radius: f64,
    pub level: f64,
    loads: [Load; PAIRS],
}

impl Proxies {
    /// Proxies on `low..=high` that stand for nothing yet.
    pub fn new(low: f64, high: f64, level: f64) -> Self {
        let center = low.midpoint(high);
        Self { center, radius: (high - center).max(center - low), level, loads: Default::default() }
    }

    #[inline(always)]
    pub fn sites(&self) -> Sites<'_> {
        let Self { center, radius, level, ref loads } = *self;
        Sites { positions: &CHEBYSHEV.nodes, center, scale: radius, loads, level }
    }

    /// Shares the load of each site among the nodes. The sites must lie within the interval.
    pub fn absorb(&mut self, sites: &Sites) {
        let (chebyshev, radius) = (&*CHEBYSHEV, self.radius.max(f64::MIN_POSITIVE));
        for (&position, load) in sites.positions.iter().zip(sites.loads) {
            let positions = (position * sites.scale + (sites.center - self.center)) / radius;
            let load = load.shifted(f64x2::splat(sites.level - self.level));
            for (lane, &s) in positions.as_array().iter().enumerate() {
                let load = load.lane(lane);
                chebyshev.lagrange(s, |pair, share| self.loads[pair].add(&load, share));
            }
        }
    }
}
