//! Seeded points about a truth. A seed gives the same points on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use super::curve::{Truth, TruthError, scattered};
use super::options::TruthOptions;
use crate::data::{Axis, Dataset, MAX_ROWS};

/// The share of the first input's range that a gap leaves to the points.
const SHARE_BESIDE_GAP: f64 = 0.7;

/// Draws `n` points from a typed truth.
///
/// ```
/// use localbayes::data::{TruthOptions, simulate};
///
/// let points = simulate(TruthOptions::new("sin(2*pi*x)", 0.0, 1.0, 0.3), 25, 1)?;
/// assert_eq!(points.y.len(), 25);
/// # Ok::<(), localbayes::data::TruthError>(())
/// ```
pub fn simulate(truth: TruthOptions, n: usize, seed: u32) -> Result<Dataset, TruthError> {
    Truth::new(truth)?.sample(seed, n)
}

/// A sample that is drawn some points at a time.
pub struct Sampling<'a> {
    truth: &'a Truth,
    size: usize,
    rng: Xoshiro256PlusPlus,
    x: Vec<f64>,
    y: Vec<f64>,
}

impl Sampling<'_> {
    /// Draws up to `most` more points, and says how many that was.
    pub fn draw(&mut self, most: usize) -> Result<usize, TruthError> {
        let Self { truth, size, ref mut rng, ref mut x, ref mut y } = *self;
        let count = most.min(size - y.len());
        for index in y.len()..y.len() + count {
            for input in 0..truth.inputs() {
                let fraction = match input {
                    _ if !truth.options().even => rng.random(),
                    0 if size > 1 => index as f64 / (size - 1) as f64,
                    _ => scattered(index),
                };
                x.push(truth.input_at(input, fraction));
            }
            y.push(truth.output_at(&x[index * truth.inputs()..], index, rng)?);
        }
        Ok(count)
    }

    /// The points so far.
    pub fn into_dataset(self) -> Dataset {
        let Self { truth, x, y, .. } = self;
        let titles: &[&str] = if truth.inputs() == 1 { &["x"] } else { &["x₁", "x₂"] };
        let (inputs, output) = (titles.iter().copied().map(Axis::titled).collect(), Axis::titled("y"));
        Dataset { inputs, output, x, y, truth: Some(truth.clone()), ..Dataset::default() }
    }
}

impl Truth {
    /// Draws `size` independent points. Unless they are evenly spaced, a larger sample begins with the smaller one.
    pub fn sample(&self, seed: u32, size: usize) -> Result<Dataset, TruthError> {
        let mut sampling = self.sampling(seed, size)?;
        sampling.draw(size)?;
        Ok(sampling.into_dataset())
    }

    /// The same, for a caller that must not block.
    pub fn sampling(&self, seed: u32, size: usize) -> Result<Sampling<'_>, TruthError> {
        if size > MAX_ROWS {
            let message = format!("{size} points is more than the limit of 5 million");
            return Err(TruthError { option: "n", message });
        }
        let (x, y) = (Vec::with_capacity(size * self.inputs()), Vec::with_capacity(size));
        Ok(Sampling { truth: self, size, rng: Xoshiro256PlusPlus::seed_from_u64(seed.into()), x, y })
    }

    /// The `index`-th measurement of a series, made at `x`. Its noise depends on `seed` and `index` alone.
    pub fn measure(&self, x: &[f64], seed: u32, index: usize) -> Result<f64, TruthError> {
        let stream = (index as u64 + 1) << 32;
        self.output_at(x, index, &mut Xoshiro256PlusPlus::seed_from_u64(stream | u64::from(seed)))
    }

    /// The value at `fraction` of the way through the places where points may lie.
    fn input_at(&self, input: usize, fraction: f64) -> f64 {
        let [from, to] = self.range(input);
        let width = to - from;
        let open = if self.options().gap && input == 0 { SHARE_BESIDE_GAP * width } else { width };
        let skipped = if fraction < 0.5 { 0.0 } else { width - open };
        rounded(from + skipped + open * fraction, width / 100.0).clamp(from, to)
    }

    fn output_at(&self, x: &[f64], index: usize, rng: &mut Xoshiro256PlusPlus) -> Result<f64, TruthError> {
        let [mean, deviation] = self.checked_at(x)?;
        let mut noise: f64 = rng.sample(StandardNormal);
        if self.options().outliers && index % 10 == 9 {
            noise = (7.0 + 13.0 * rng.random::<f64>()).copysign(noise);
        }
        Ok(rounded(mean + deviation * noise, deviation))
    }
}

/// To six decimals, or to as many as keep six digits of `detail`. Platforms differ in the last bit of `sin` and
/// `ln`, and rounding gives them all the same points. It keeps links short too.
fn rounded(value: f64, detail: f64) -> f64 {
    let decimals = (5.0 - detail.log10().floor()).max(6.0);
    // Larger powers of ten are not exact.
    if decimals > 22.0 {
        return value;
    }
    let scale = 10_f64.powi(decimals as i32);
    (value * scale).round() / scale
}
