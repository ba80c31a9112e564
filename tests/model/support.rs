//! What the model's tests share.

use localbayes::model::{Model, Options, Points, Prediction, from_json};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

pub fn options(json: Value) -> Options {
    from_json(&json.to_string()).unwrap()
}

/// A JSON array of numbers, or of rows of numbers, laid flat.
pub fn numbers(json: &Value) -> Vec<f64> {
    match json {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        number => vec![number.as_f64().unwrap()],
    }
}

/// Fits the options of JavaScript's `fit`, data included.
pub fn fit(mut json: Value) -> Model {
    let mut take = |key: &str| json.as_object_mut().unwrap().remove(key);
    let (x, y, weights) = (take("x").unwrap(), take("y").unwrap(), take("weights"));
    let inputs = x[0].as_array().map_or(1, Vec::len);
    let mut points = Points::with_inputs(inputs, numbers(&x), numbers(&y)).unwrap();
    if let Some(weights) = weights {
        points = points.weighted(numbers(&weights)).unwrap();
    }
    Model::fit(points, &options(json)).unwrap()
}

/// The mean and the four band edges, under their JavaScript names.
/// The same, with a local line, so that the rest is suggested for it and not chosen together.
pub fn fit_line(json: Value) -> Model {
    fit(with(&json, json!({ "basis": { "degree": 1 } })))
}

pub fn curves(prediction: &Prediction) -> [(&'static str, &[f64]); 5] {
    [
        ("mean", &prediction.mean),
        ("credibleLower", &prediction.credible_lower),
        ("credibleUpper", &prediction.credible_upper),
        ("predictiveLower", &prediction.predictive_lower),
        ("predictiveUpper", &prediction.predictive_upper),
    ]
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64, what: &str) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{what}: {actual} is not within {tolerance:e} of {expected}"
    );
}

#[track_caller]
pub fn assert_all_near(actual: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    actual
        .iter()
        .zip(expected)
        .for_each(|(&actual, &expected)| assert_near(actual, expected, tolerance, what));
}

/// The curves agree to `tolerance` of the predictive half-width.
#[track_caller]
pub fn assert_same_bands(actual: &Prediction, expected: &Prediction, tolerance: f64) {
    for ((key, actual), (_, wanted)) in curves(actual).into_iter().zip(curves(expected)) {
        for q in 0..wanted.len() {
            assert_near(
                actual[q],
                wanted[q],
                tolerance * (expected.predictive_upper[q] - expected.mean[q]),
                key,
            );
        }
    }
}

/// `base` with the keys of `changes` replaced.
pub fn with(base: &Value, changes: Value) -> Value {
    let mut merged = base.clone();
    merged.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    merged
}

pub fn linspace(from: f64, to: f64, count: usize) -> Vec<f64> {
    (0..count).map(|i| from + (to - from) * i as f64 / (count - 1) as f64).collect()
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// Asserts that the share of hits is within four standard errors of `p`.
#[track_caller]
pub fn assert_share(hits: impl IntoIterator<Item = bool>, p: f64, what: &str) {
    let hits: Vec<f64> = hits.into_iter().map(f64::from).collect();
    let error = (p * (1.0 - p) / hits.len() as f64).sqrt();
    assert_near(mean(hits), p, 4.0 * error, what);
}

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    pub fn uniforms(&mut self, count: usize, low: f64, high: f64) -> Vec<f64> {
        (0..count).map(|_| self.uniform(low, high)).collect()
    }

    pub fn normal(&mut self) -> f64 {
        self.0.sample(rand_distr::StandardNormal)
    }

    /// The data of `fit`: a sine on [0, 10] with noise.
    pub fn wave(&mut self, count: usize, noise: f64) -> Value {
        let x = self.uniforms(count, 0.0, 10.0);
        let y: Vec<f64> = x.iter().map(|x| x.sin() + noise * self.normal()).collect();
        json!({ "x": x, "y": y })
    }
}

/// Settings for data on [0, 10] that between them reach every basis, frame, reach and prior.
pub fn assorted_settings() -> Vec<Value> {
    let known = json!({ "kind": "known-noise", "sigmaSq": 0.1, "mean": [0.2, -0.4], "covariance": [[2, -0.9], [-0.9, 0.7]] });
    let sloped = json!({ "n0": 3, "sigma0Sq": 0.2, "beta0": [0.5, -1, 0.3], "sigmaBetaSq": [4, 9, 2] });
    vec![
        json!({ "kernel": { "kind": "none" }, "basis": { "degree": 2 }, "prior": sloped }),
        json!({ "kernel": { "kind": "none" }, "prior": known }),
        json!({ "kernel": { "width": 1 }, "prior": known }),
        json!({ "kernel": { "width": 1.5 }, "basis": { "degree": 2 }, "prior": sloped }),
        json!({ "kernel": { "kind": "tricube", "span": 0.6 }, "basis": { "frame": "global" }, "count": "all" }),
        json!({ "kernel": { "kind": "epanechnikov", "width": 4 }, "basis": { "kind": "fourier", "harmonics": 2 } }),
        json!({ "kernel": { "kind": "none" }, "basis": { "kind": "gaussian", "size": 4, "intercept": false } }),
        json!({ "kernel": { "kind": "uniform", "width": 5 }, "basis": { "kind": "sigmoid", "size": 3 } }),
    ]
}
