//! Distances between inputs.

/// Dist (eq. 1): how unlike two inputs are. It must be zero or more. Models pass the point first
/// and the query second.
pub trait Metric<X: ?Sized> {
    fn distance(&self, a: &X, b: &X) -> f64;
}

impl<X: ?Sized, F: Fn(&X, &X) -> f64> Metric<X> for F {
    fn distance(&self, a: &X, b: &X) -> f64 {
        self(a, b)
    }
}

/// The built-in distances between numeric inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distance {
    Euclidean,
    Manhattan,
    /// The shorter way round a circle. It takes one input.
    Circular {
        period: f64,
    },
}

impl Distance {
    pub fn period(self) -> Option<f64> {
        match self {
            Self::Circular { period } => Some(period),
            Self::Euclidean | Self::Manhattan => None,
        }
    }
}

/// Brings an offset into [−period/2, period/2).
#[inline]
pub(super) fn wrap(offset: f64, period: f64) -> f64 {
    offset - period * (offset / period + 0.5).floor()
}

/// A [`Distance`] that measures each input in its own unit.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ruler {
    pub distance: Distance,
    pub units: Vec<f64>,
}

impl Metric<[f64]> for Ruler {
    #[inline]
    fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        let offsets = a.iter().zip(b).zip(&self.units).map(|((a, b), unit)| (a - b) / unit);
        match self.distance {
            Distance::Circular { period } => wrap(a[0] - b[0], period).abs() / self.units[0],
            Distance::Euclidean if a.len() > 1 => offsets.map(|offset| offset * offset).sum::<f64>().sqrt(),
            Distance::Euclidean | Distance::Manhattan => offsets.map(f64::abs).sum(),
        }
    }
}
