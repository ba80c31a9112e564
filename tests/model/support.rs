//! What the model's tests share.

use localbayes::model::{Model, Options, Points, Prediction, from_json};
use serde_json::Value;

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
