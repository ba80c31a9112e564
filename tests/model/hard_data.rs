//! Data that has broken other smoothers. Each must give the right bands, or say why it cannot.

use crate::support::*;
use localbayes::model::{Improper, Points};
use serde_json::{Value, json};

fn flat(size: usize) -> Value {
    json!({ "n0": 0, "sigmaBetaSq": vec!["flat"; size] })
}

fn cause(data: Value, query: f64) -> Option<Improper> {
    let bands = fit(data).predict(&[query], 0.95).unwrap();
    assert!(curves(&bands).iter().all(|(_, curve)| curve[0].is_nan() == bands.improper.is_some()));
    bands.improper
}

#[test]
fn suggested_settings_give_ordered_finite_bands() {
    let ramp = linspace(0.0, 9.0, 10);
    let scaled = |by: f64, plus: f64| ramp.iter().map(|x| x * by + plus).collect::<Vec<_>>();
    let noisy = [0.3, -1.0, 0.8, 2.0, 1.1, 0.0, -0.4, 1.5, 2.2, 0.9];
    let sets = [
        json!({ "x": [], "y": [] }),
        json!({ "x": [3], "y": [7] }),
        json!({ "x": [3, 4], "y": [7, 1] }),
        json!({ "x": vec![2.5; 10], "y": noisy }),
        json!({ "x": [1, 1, 1, 1, 1, 1, 1, 1, 1, 6], "y": noisy }),
        json!({ "x": ramp, "y": vec![0.1; 10] }),
        json!({ "x": ramp, "y": vec![0.0; 10] }),
        json!({ "x": ramp, "y": scaled(2.0, 1.0) }),
        json!({ "x": ramp, "y": noisy, "weights": vec![0; 10] }),
        json!({ "x": scaled(2.0, 80.0), "y": noisy }),
        json!({ "x": scaled(86400.0, 1.7e9), "y": noisy }),
        json!({ "x": scaled(1.0, 1e12), "y": noisy.map(|y| y * 1e-12) }),
        json!({ "x": scaled(1e-12, 0.0), "y": noisy.map(|y| y * 1e12) }),
        json!({ "x": scaled(1e-12, 0.0), "y": noisy.map(|y| y + 1e12) }),
    ];
    let variants = [
        json!({}),
        json!({ "basis": { "degree": 2 }, "kernel": { "kind": "tricube" } }),
        json!({ "basis": { "degree": 12 }, "kernel": { "kind": "none" } }),
        json!({ "basis": { "kind": "sigmoid" }, "prior": { "kind": "known-noise" } }),
        json!({ "noise": "outlier-tolerant" }),
    ];
    for (data, variant) in sets.iter().flat_map(|data| variants.iter().map(move |variant| (data, variant))) {
        let model = fit(with(data, variant.clone()));
        let scale = model.settings().x_scale[0];
        let queries = [-1e3, -1.0, 0.0, 0.3, 50.0].map(|t| scale.center + t * scale.half_range);
        let bands = model.predict(&queries, 0.95).unwrap();
        for q in 0..queries.len() {
            let edges = [
                &bands.predictive_lower,
                &bands.credible_lower,
                &bands.mean,
                &bands.credible_upper,
                &bands.predictive_upper,
            ]
            .map(|curve| curve[q]);
            assert!(
                edges.is_sorted() && edges.iter().all(|edge| edge.is_finite()),
                "{data} {variant}: {edges:?}"
            );
        }
    }
}

#[test]
fn exact_data_is_reproduced() {
    let x = linspace(1.7e9, 1.7e9 + 3e7, 31);
    let parabola = |x: f64| 5.0 + ((x - 1.71e9) / 1e7).powi(2);
    let data =
        json!({ "x": x, "y": x.iter().map(|&x| parabola(x)).collect::<Vec<_>>(), "basis": { "degree": 2 } });
    for kernel in [json!({ "kind": "none" }), json!({ "width": 3e6 })] {
        let bands = fit(with(&data, json!({ "kernel": kernel, "prior": flat(3) })))
            .predict(&[1.7123e9], 0.95)
            .unwrap();
        curves(&bands).iter().for_each(|(key, curve)| assert_near(curve[0], parabola(1.7123e9), 1e-12, key));
    }
    let line = fit(json!({ "x": [4, 1, 3, 0, 2], "y": [9, 3, 7, 1, 5] })).predict(&[2.5], 0.95).unwrap();
    curves(&line).iter().for_each(|(key, curve)| assert_near(curve[0], 6.0, 1e-2, key));
}

#[test]
fn out_of_the_kernels_reach_the_posterior_is_the_prior() {
    for kind in ["gaussian", "uniform"] {
        let model =
            fit(with(&Random::new(0).wave(30, 0.3), json!({ "kernel": { "kind": kind, "width": 0.5 } })));
        assert_same_bands(
            &model.predict(&[90.0], 0.95).unwrap(),
            &model.predict_prior(&[90.0], 0.95).unwrap(),
            1e-12,
        );
    }
}

#[test]
fn improper_posteriors_name_their_cause() {
    let global = json!({ "kernel": { "kind": "none" }, "prior": flat(2) });
    let line = |x: Value, y: Value| cause(with(&global, json!({ "x": x, "y": y })), 1.0);
    assert_eq!(line(json!([]), json!([])), Some(Improper::Singular));
    assert_eq!(line(json!([1]), json!([1])), Some(Improper::Singular));
    assert_eq!(line(json!([1, 2]), json!([1, 5])), Some(Improper::NoDegreesOfFreedom));
    assert_eq!(line(json!([1, 2, 3]), json!([1, 5, 2])), None);

    let tied = json!({ "x": vec![0.7; 3000], "y": linspace(0.0, 1.0, 3000), "xScale": { "center": 0, "halfRange": 3 } });
    assert_eq!(cause(with(&global, tied), 1.0), Some(Improper::Singular));

    let data = json!({ "x": [0, 0, 0, 5, 6], "y": [1, 2, 3, 4, 5] });
    let narrow = with(&data, json!({ "kernel": { "kind": "tricube", "width": 0.5 }, "prior": flat(2) }));
    assert_eq!(cause(narrow.clone(), 3.0), Some(Improper::Singular));
    assert_eq!(cause(narrow, 5.0), Some(Improper::Singular));
    let span = with(&data, json!({ "kernel": { "span": 0.5 } }));
    assert_eq!(cause(span.clone(), 0.0), Some(Improper::ZeroSpan));
    assert_eq!(cause(span, 0.1), None);
}

#[test]
fn degrees_of_freedom_that_underflow_leave_a_gap() {
    let data = json!({ "x": [0], "y": [1], "kernel": { "width": 1 }, "prior": { "n0": 0 } });
    // exp(−38.59²/2) is the smallest positive double.
    assert_eq!(cause(data, 38.59), Some(Improper::NoDegreesOfFreedom));
}

#[test]
fn missing_values_are_refused_by_position() {
    let message = |points: Result<Points, _>| {
        points.map_err(|error: localbayes::model::Error| error.to_string()).unwrap_err()
    };
    assert_eq!(
        message(Points::new(vec![1.0, 2.0], vec![1.0, f64::NAN])),
        "y[1]: must be a finite number, not NaN"
    );
    assert_eq!(
        message(Points::with_inputs(2, vec![1.0, 2.0, f64::INFINITY, 0.0], vec![1.0, 2.0])),
        "x[1][0]: must be a finite number, not Infinity"
    );
}

/// Tiny and huge numbers in every position may be refused or give gaps, but a NaN always comes with its cause.
#[test]
fn extreme_values_never_panic() {
    let (mut random, sizes) = (Random::new(5), [1e-300, 1e-100, 1e-12, 1.0, 1.0, 1.0, 1e12, 1e99]);
    for round in 0..1500 {
        let mut size = || sizes[random.uniform(0.0, 8.0) as usize];
        let (x_unit, y_unit, count) = (size(), size(), round % 6);
        let x = [0.0, 1.0, 1.0, 3.0, -2.0].map(|x| x * x_unit)[..count].to_vec();
        let y = [2.0, -1.0, 1.0, 0.5, 0.0].map(|y| y * y_unit)[..count].to_vec();
        let points = Points::new(x, y).unwrap().weighted((0..count).map(|_| size()).collect()).unwrap();
        let settings = [
            json!({}),
            json!({ "noise": "outlier-tolerant", "kernel": { "span": size() } }),
            json!({ "kernel": { "width": size() }, "basis": { "degree": 5 }, "prior": { "n0": size(), "sigma0Sq": size() } }),
            json!({ "xScale": { "center": size(), "halfRange": size() }, "prior": { "sigmaBetaSq": ["flat", size()] } }),
            json!({ "distance": "circular", "period": size() }),
        ];
        let Ok(model) = localbayes::model::Model::fit(points, &options(settings[round % 5].clone())) else {
            continue;
        };
        let bands = model.predict(&[size()], 0.95).unwrap();
        assert!(
            curves(&bands).iter().all(|(_, curve)| curve[0].is_nan() == bands.improper.is_some()),
            "{model:?}"
        );
    }
}
