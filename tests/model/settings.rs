//! Suggested settings, and changes to them.

use crate::support::*;
use localbayes::model::{Model, Options, from_json, select};
use serde_json::{Value, json};

fn resolved(model: &Model) -> Value {
    json!(model.settings().to_options())
}

fn updated(mut model: Model, changes: Value) -> Value {
    model.update(&options(changes)).unwrap();
    resolved(&model)
}

#[test]
fn suggestions_are_those_worked_by_hand() {
    let settings = resolved(&fit_line(json!({ "x": [2, 0, 1, 1, 4], "y": [5, 0, 1, 3, 11] })));
    assert_eq!(settings["xScale"], json!({ "center": 2.0, "halfRange": 2.0 }));
    assert_eq!((&settings["basis"]["degree"], &settings["kernel"]["kind"]), (&json!(1), &json!("gaussian")));
    // Each tied point gives 2. At x = 1 the line through its neighbours misses by ½, and at x = 2 by 0.
    let (sigma0_sq, variance) = ((2.0 + 2.0 + 0.25 / (0.25 + 0.25 + 0.5) + 0.0) / 4.0, 76.0 / 5.0);
    let prior =
        ["n0", "sigma0Sq", "beta0", "sigmaBetaSq"].map(|key| numbers(&settings["prior"][key])).concat();
    assert_all_near(
        &prior,
        &[4.0, sigma0_sq, 4.0, 0.0, variance / sigma0_sq, variance / sigma0_sq],
        1e-12,
        "prior",
    );
}

#[test]
fn without_an_intercept_suggestions_are_about_the_origin() {
    let settings = resolved(&fit(json!({ "x": [2, 6], "y": [1, 7], "basis": { "intercept": false } })));
    assert_eq!(settings["xScale"], json!({ "center": 0.0, "halfRange": 2.0 }));
    assert_eq!((&settings["prior"]["beta0"], &settings["prior"]["sigma0Sq"]), (&json!([0.0]), &json!(6.25)));
}

#[test]
fn suggested_bands_cover_new_points_at_any_noise() {
    for (seed, noise) in [1e-3, 0.03, 1.0].into_iter().enumerate() {
        let mut random = Random::new(seed as u64);
        let (model, fresh) = (fit_line(random.wave(200, noise)), random.wave(1000, noise));
        let bands = model.predict(&numbers(&fresh["x"]), 0.95).unwrap();
        let covers = |(i, y): (usize, f64)| {
            f64::from(bands.predictive_lower[i] <= y && y <= bands.predictive_upper[i])
        };
        let coverage = mean(numbers(&fresh["y"]).into_iter().enumerate().map(covers));
        assert!(coverage >= 0.92, "noise {noise}: {coverage}");
    }
}

#[test]
fn resolved_options_give_back_the_same_settings() {
    for settings in assorted_settings() {
        let model = fit(with(&Random::new(0).wave(20, 0.3), settings));
        let again: Options = from_json(&resolved(&model).to_string()).unwrap();
        assert_eq!(Model::fit(model.points().clone(), &again).unwrap().settings(), model.settings());
    }
}

#[test]
fn the_prior_follows_a_change_of_basis_or_kind() {
    let prior = json!({ "kind": "unknown-noise", "n0": 3.0, "sigma0Sq": 0.5, "beta0": [1.0, 2.0], "sigmaBetaSq": [4.0, 8.0] });
    let model = fit(json!({ "x": [0, 1], "y": [2, 4], "kernel": { "width": 1 }, "prior": prior }));
    let after = |changes| updated(model.clone(), changes)["prior"].clone();
    let resized =
        |beta0: &[f64], variances: &[f64]| with(&prior, json!({ "beta0": beta0, "sigmaBetaSq": variances }));
    assert_eq!(after(json!({ "basis": { "degree": 2 } })), resized(&[1.0, 2.0, 0.0], &[4.0, 8.0, 8.0]));
    assert_eq!(after(json!({ "basis": { "degree": 0 } })), resized(&[1.0], &[4.0]));
    assert_eq!(after(json!({ "basis": { "intercept": false } })), resized(&[2.0], &[8.0]));
    assert_eq!(
        after(json!({ "basis": { "kind": "fourier", "harmonics": 1 } })),
        resized(&[1.0, 0.0, 0.0], &[4.0, 8.0, 8.0])
    );
    assert_eq!(after(json!({ "distance": "circular", "period": 3 })), resized(&[1.0, 0.0], &[4.0, 8.0]));
    assert_eq!(
        after(json!({ "prior": { "kind": "known-noise" } })),
        json!({ "kind": "known-noise", "sigmaSq": 0.5, "mean": [1.0, 2.0], "covariance": [[2.0, 0.0], [0.0, 4.0]] })
    );
}

#[test]
fn a_kernel_kind_alone_asks_for_the_automatic_width() {
    let data = Random::new(0).wave(50, 0.3);
    let model = fit(with(&data, json!({ "kernel": { "kind": "tricube", "span": 0.5 } })));
    assert_eq!(
        updated(model.clone(), json!({ "kernel": { "width": 2 } }))["kernel"],
        json!({ "kind": "tricube", "width": 2.0, "widen": false })
    );
    assert_eq!(updated(model, json!({ "kernel": { "kind": "gaussian" } })), resolved(&fit_line(data)));
}

#[test]
fn a_basis_width_follows_the_spacing_unless_it_was_chosen() {
    let data = Random::new(0).wave(50, 0.3);
    let width_of_three = |basis| {
        let model = fit(with(&data, json!({ "basis": basis })));
        updated(model, json!({ "basis": { "size": 3 } }))["basis"]["width"].clone()
    };
    assert_eq!(width_of_three(json!({ "kind": "gaussian" })), 1.0);
    assert_eq!(width_of_three(json!({ "kind": "gaussian", "width": 0.3 })), 0.3);
}

#[test]
fn a_drag_never_changes_the_settings() {
    let mut model = fit(Random::new(0).wave(20, 0.3));
    let before = model.settings().clone();
    model.move_point(0, &[99.0], 99.0).unwrap();
    assert_eq!(*model.settings(), before);
    assert_ne!(select::suggested_prior(&model), before.prior);
    assert_ne!(
        Model::fit(model.points().clone(), &Options::default()).unwrap().settings().x_scale,
        before.x_scale
    );
}
