use crate::text::{significant, to_resolution};

/// The share of a slider, at its right end, that stands for infinity where that is allowed.
const INFINITE_END: f64 = 0.03;

/// The values that a slider runs through. A position along it is from 0 to 1.
pub struct Track {
    low: f64,
    high: f64,
    is_logarithmic: bool,
    /// The key of the word for infinity, if the slider ends there.
    pub infinity: Option<&'static str>,
}

impl Track {
    pub(super) fn linear(low: f64, high: f64) -> Self {
        Self { low, high, is_logarithmic: false, infinity: None }
    }

    pub(super) fn logarithmic(low: f64, high: f64) -> Self {
        Self { is_logarithmic: true, ..Self::linear(low, high) }
    }

    pub(super) fn ending_in(self, infinity: &'static str) -> Self {
        Self { infinity: Some(infinity), ..self }
    }

    pub fn position(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let fraction = (warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low));
        match fraction {
            f64::INFINITY => 1.0,
            0.0.. => fraction.min(1.0) * self.finite_share(),
            _ => 0.0,
        }
    }

    /// The value at `position`, rounded as a person would have typed it.
    pub fn value(&self, position: f64) -> f64 {
        let (fraction, length) = (position / self.finite_share(), self.high - self.low);
        let text = match (fraction > 1.0, self.is_logarithmic) {
            (true, _) => return f64::INFINITY,
            (false, true) => significant(self.low * (self.high / self.low).powf(fraction), 3),
            (false, false) => to_resolution(self.low + fraction * length, length / 40.0),
        };
        text.parse().unwrap_or(f64::NAN)
    }

    /// Far from zero, as a centre of 1971.5 is, a value needs more than the usual digits to show a small move.
    pub fn written_if_far_from_zero(&self, value: f64) -> Option<String> {
        let length = self.high - self.low;
        (!self.is_logarithmic && value.abs() > length).then(|| to_resolution(value, length / 400.0))
    }

    fn finite_share(&self) -> f64 {
        if self.infinity.is_some() { 1.0 - INFINITE_END } else { 1.0 }
    }
}
