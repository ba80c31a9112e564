//! Seeded points around a known curve.

use std::f64::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::{Axis, Dataset};

/// A known curve with Gaussian noise around it. Its points have x between 0 and 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Truth {
    Sine,
    Line,
    /// A jump at x = 5, which no smooth curve can follow.
    Step,
    /// Waves that lengthen with x, so that no one kernel width suits them all.
    Doppler,
    /// The sine, with no points between 3.5 and 6.5.
    Gap,
    /// A line whose noise grows with x.
    Fan,
    /// The sine, with every tenth point thrown 7 to 20 standard deviations off it.
    Outliers,
}

impl Truth {
    /// The curve at `x`, which may lie beyond the points.
    pub fn mean(self, x: f64) -> f64 {
        match self {
            Self::Sine | Self::Gap | Self::Outliers => x.sin(),
            Self::Line | Self::Fan => 1.0 + 0.5 * x,
            Self::Step => f64::from(x >= 5.0) * 2.0,
            Self::Doppler => (TAU * 12.0 / (x.abs() + 2.0)).sin(),
        }
    }

    /// The standard deviation of the noise at `x`, outliers aside. Always positive.
    pub fn noise_sd(self, x: f64) -> f64 {
        match self {
            Self::Sine | Self::Gap | Self::Outliers | Self::Step => 0.3,
            Self::Line => 0.8,
            Self::Doppler => 0.15,
            Self::Fan => 0.1 + 0.2 * x.max(0.0),
        }
    }

    /// Draws `size` independent points. With the same seed, a larger sample begins with the smaller one.
    pub(super) fn sample(self, seed: u32, size: usize) -> Dataset {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        let (mut xs, mut ys) = (Vec::with_capacity(size), Vec::with_capacity(size));
        for index in 0..size {
            let x = to_six_decimals(self.input(rng.random()));
            let mut noise: f64 = rng.sample(StandardNormal);
            if self == Self::Outliers && index % 10 == 9 {
                noise = (7.0 + 13.0 * rng.random::<f64>()).copysign(noise);
            }
            xs.push(x);
            ys.push(to_six_decimals(self.mean(x) + self.noise_sd(x) * noise));
        }
        Dataset {
            inputs: vec![Axis::titled("x")],
            output: Axis::titled("y"),
            x: xs,
            y: ys,
            truth: Some(self),
            ..Dataset::default()
        }
    }

    /// Spreads a uniform draw from `0..1` over the places where points may lie.
    fn input(self, uniform: f64) -> f64 {
        match self {
            Self::Gap if uniform < 0.5 => 7.0 * uniform,
            Self::Gap => 3.0 + 7.0 * uniform,
            _ => 10.0 * uniform,
        }
    }
}

/// Platforms differ in the last bit of `sin` and `ln`; rounding gives them all the same points.
fn to_six_decimals(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}
