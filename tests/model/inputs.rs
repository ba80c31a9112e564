//! Several inputs, and a circular one.

use crate::support::*;
use localbayes::model::{Basis, CustomModel, Kernel, Model, Reach, Stage};
use serde_json::{Value, json};
use std::f64::consts::TAU;

/// A surface that bends along the first input only. The second is in much larger units.
fn ridge(count: usize) -> Value {
    let mut random = Random::new(0);
    let x: Vec<[f64; 2]> =
        (0..count).map(|_| [random.uniform(0.0, 10.0), random.uniform(0.0, 1e4)]).collect();
    let y: Vec<f64> = x.iter().map(|x| x[0].sin() + x[1] / 5e3 + 0.1 * random.normal()).collect();
    json!({ "x": x, "y": y })
}

fn clock(changes: Value) -> Model {
    let mut random = Random::new(1);
    let x = random.uniforms(80, 0.0, 24.0);
    let y: Vec<f64> = x.iter().map(|x| (TAU * x / 24.0).sin() + 0.2 * random.normal()).collect();
    fit(with(&json!({ "x": x, "y": y, "distance": "circular", "period": 24 }), changes))
}

#[test]
fn suggestions_for_two_inputs_find_the_noise_and_each_width() {
    let model = fit(ridge(400));
    assert_near(model.settings().prior.noise_variance().sqrt(), 0.1, 0.03, "σ0");
    let Kernel::Local { reach: Reach::Width(widths), .. } = &model.settings().kernel else { panic!() };
    assert!(widths[1] / 1e4 > 3.0 * widths[0] / 10.0, "{widths:?}");
    let posterior = model.posterior(&[5.0, 5e3]).unwrap();
    assert_near(posterior.at(&[5.0, 5e3]).mean, 5f64.sin() + 1.0, 0.1, "mean");
    assert_near(posterior.slope(&[5.0, 5e3], 1).location, 1.0 / 5e3, 5e-5, "slope");
}

#[test]
fn a_local_quadratic_in_two_inputs_reports_global_coefficients() {
    let model = fit(with(&ridge(60), json!({ "basis": { "degree": 2 }, "kernel": { "width": [2, 3000] } })));
    let (posterior, x) = (model.posterior(&[2.0, 8e3]).unwrap(), [4.0, 1e3]);
    let (local, global) = (posterior.at(&x), posterior.belief().at(&model.basis_at(&x)).unwrap());
    assert_all_near(&[local.mean, local.leverage], &[global.mean, global.leverage], 1e-9, "the same curve");
    let rise = posterior.at(&[4.5, 1e3]).mean - posterior.at(&[3.5, 1e3]).mean;
    assert_near(posterior.slope(&x, 0).location, rise, 1e-12, "slope");
}

#[test]
fn bands_and_sample_curves_join_at_the_seam() {
    let variants = [
        json!({}),
        json!({ "kernel": { "kind": "none" } }),
        json!({ "kernel": { "kind": "tricube", "span": 0.3 }, "basis": { "degree": 2 } }),
        json!({ "noise": "outlier-tolerant" }),
    ];
    for changes in variants {
        let model = clock(changes);
        let bands = |x: f64| model.predict(&[x], 0.95).unwrap();
        assert_same_bands(&bands(24.0 - 1e-7), &bands(1e-7), 1e-5);
        assert_same_bands(&bands(-43.0), &bands(5.0), 1e-8);
        assert_near(bands(0.0).mean[0], 0.0, 0.2, "mean");
        for curve in model.sample_curves(Stage::Posterior, &[1e-7, 24.0 - 1e-7], 0, 5).unwrap() {
            assert_near(curve[0], curve[1], 1e-5, "sample");
        }
    }
}

#[test]
fn what_cannot_join_is_refused() {
    let mut model = clock(json!({}));
    let mut refused = |changes| model.update(&options(changes)).unwrap_err().option;
    assert_eq!(refused(json!({ "basis": { "kind": "sigmoid" } })), "basis");
    assert_eq!(refused(json!({ "basis": { "degree": 1 }, "kernel": { "kind": "none" } })), "basis");
    assert_eq!(refused(json!({ "prior": { "beta0": [0, 1] } })), "prior.beta0[1]");
    assert_eq!(
        refused(json!({ "basis": { "kind": "fourier" }, "xScale": { "center": 0, "halfRange": 1 } })),
        "xScale.halfRange"
    );
    let circular = options(json!({ "distance": "circular", "period": 1 }));
    assert_eq!(fit(ridge(5)).update(&circular).unwrap_err().option, "distance");
}

#[test]
fn a_circle_without_a_kernel_takes_a_fourier_basis() {
    let mut model = clock(json!({}));
    model.update(&options(json!({ "kernel": { "kind": "none" } }))).unwrap();
    assert_eq!(json!(model.settings().to_options())["basis"]["kind"], "fourier");
}

/// More points than one block holds, against the row-by-row solver behind a custom model.
#[test]
fn many_points_in_two_inputs_match_a_custom_model() {
    struct Plane;
    impl Basis<Vec<f64>> for Plane {
        fn size(&self) -> usize {
            3
        }
        fn evaluate(&self, x: &Vec<f64>, z: &mut [f64]) {
            z.copy_from_slice(&[1.0, x[0], x[1]]);
        }
    }
    let mut random = Random::new(2);
    let x: Vec<Vec<f64>> = (0..1301).map(|_| random.uniforms(2, -1.0, 1.0)).collect();
    let (y, weights) = (random.uniforms(1301, 0.0, 1.0), random.uniforms(1301, 0.0, 2.0));
    let frame = json!({ "basis": { "frame": "global" }, "xScale": { "center": 0, "halfRange": 1 } });
    let data = with(&frame, json!({ "x": x, "y": y, "weights": weights }));
    let prior = json!({ "n0": 2, "sigma0Sq": 0.1, "beta0": [1, 2, 3], "sigmaBetaSq": [3, 2, 1] });
    let queries = [vec![0.2, -0.7], vec![1.5, 0.0]];
    for kernel in [json!({ "width": 0.2 }), json!({ "kind": "uniform", "span": 0.1 })] {
        let settings = json!({ "kernel": kernel, "prior": prior });
        let distance = |a: &Vec<f64>, b: &Vec<f64>| (a[0] - b[0]).hypot(a[1] - b[1]);
        let given = options(settings.clone());
        let custom =
            CustomModel::fit(x.clone(), y.clone(), Some(weights.clone()), distance, Plane, &given).unwrap();
        let bands = fit(with(&data, settings)).predict(&queries.concat(), 0.95).unwrap();
        assert_same_bands(&bands, &custom.predict(&queries, 0.95).unwrap(), 1e-10);
    }
}
