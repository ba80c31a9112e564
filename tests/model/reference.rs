//! Every case computed by tests/reference/oracle.py in 60-digit arithmetic.

use crate::support::{assert_near, curves, fit, numbers, options};
use localbayes::model::{Basis, CustomModel, Prediction, PredictionJob};
use serde_json::{Value, json};

fn cases(on_strings: bool) -> Vec<Value> {
    let mut cases: Vec<Value> = serde_json::from_str(include_str!("../reference/cases.json")).unwrap();
    cases.retain(|case| (case["options"]["distance"] == "edit") == on_strings);
    assert!(!cases.is_empty());
    cases
}

/// Curves must agree to 1e-8 of the predictive half-width, plus a few ulps of y.
fn assert_matches(prediction: &Prediction, case: &Value) {
    let expected = |key: &str| numbers(&case["expected"][key]);
    let (mean, upper) = (expected("mean"), expected("predictiveUpper"));
    assert_eq!(prediction.mean.len(), mean.len());
    for q in 0..mean.len() {
        let what = |key: &str| format!("{}, {key}[{q}]", case["name"]);
        let tolerance = 1e-8 * (upper[q] - mean[q]) + 4.0 * f64::EPSILON * mean[q].abs();
        for (key, curve) in curves(prediction) {
            assert_near(curve[q], expected(key)[q], tolerance, &what(key));
        }
        assert_near(prediction.sigma_sq[q] / expected("sigmaSq")[q], 1.0, 1e-8, &what("sigmaSq"));
        match case["expected"].get("dof") {
            Some(dof) => assert_near(prediction.dof[q] / numbers(dof)[q], 1.0, 1e-10, &what("dof")),
            None => assert_eq!(prediction.dof[q], f64::INFINITY),
        }
    }
}

#[test]
fn predictions_match_the_oracle() {
    for case in cases(false) {
        let model = fit(case["options"].clone());
        assert_matches(
            &model.predict(&numbers(&case["queries"]), case["level"].as_f64().unwrap()).unwrap(),
            &case,
        );
    }
}

#[test]
fn jobs_match_the_oracle() {
    for case in cases(false) {
        let model = fit(case["options"].clone());
        let mut job = PredictionJob::new(numbers(&case["queries"]), case["level"].as_f64().unwrap());
        while !job.is_done() {
            job.advance(&model);
        }
        assert_matches(job.prediction(), &case);
    }
}

#[test]
fn a_custom_distance_and_basis_match_the_oracle() {
    struct Length;
    impl Basis<String> for Length {
        fn size(&self) -> usize {
            2
        }
        fn evaluate(&self, x: &String, z: &mut [f64]) {
            z.copy_from_slice(&[1.0, x.len() as f64]);
        }
    }
    let strings = |json: &Value| serde_json::from_value::<Vec<String>>(json.clone()).unwrap();
    let distance = |a: &String, b: &String| strsim::levenshtein(a, b) as f64;
    for case in cases(true) {
        let given = &case["options"];
        let settings = options(json!({ "kernel": given["kernel"], "prior": given["prior"] }));
        let model =
            CustomModel::fit(strings(&given["x"]), numbers(&given["y"]), None, distance, Length, &settings);
        assert_matches(&model.unwrap().predict(&strings(&case["queries"]), 0.95).unwrap(), &case);
    }
}
