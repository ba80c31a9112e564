//! What must hold for any data.

use crate::support::*;
use localbayes::model::{Belief, Model, NaturalParameters, Point, Prior, Statistics};
use nalgebra::DMatrix;
use serde_json::json;

const QUERIES: [f64; 5] = [-1.0, 0.3, 4.0, 7.7, 10.5];

#[test]
fn one_point_at_a_time_equals_the_batch() {
    let (mean, covariance) = ([0.2, -0.4], [vec![2.0, -0.9], vec![-0.9, 0.7]]);
    let prior = json!({ "kind": "known-noise", "sigmaSq": 0.1, "mean": mean, "covariance": covariance });
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let changes =
            json!({ "weights": random.uniforms(30, 0.0, 3.0), "kernel": { "kind": "none" }, "prior": prior });
        let model = fit(with(&random.wave(30, 0.3), changes));
        let mut natural = NaturalParameters::from_moments(&mean, &covariance).unwrap();
        for i in 0..30 {
            let Point { x, y, weight } = model.points().point(i);
            natural.observe(&model.basis_at(&x), y, weight / 0.1).unwrap();
            let (mean, covariance) = natural.to_moments().unwrap();
            let batch = Model::with_settings(
                model.points().subset(&Vec::from_iter(0..=i)).unwrap(),
                model.settings().clone(),
            )
            .unwrap()
            .posterior(&[0.0])
            .unwrap();
            assert_all_near(&mean, &batch.beta(), 1e-11, "μ");
            let expected: Vec<f64> = batch.v().concat().iter().map(|v| 0.1 * v).collect();
            assert_all_near(&covariance.concat(), &expected, 1e-11, "Σ");
        }
    }
}

#[test]
fn edits_equal_a_fresh_fit() {
    for (seed, settings) in assorted_settings().into_iter().enumerate() {
        let mut random = Random::new(seed as u64);
        let mut model = fit(with(&random.wave(20, 0.3), settings));
        for _ in 0..10 {
            let point = Point {
                x: random.uniforms(1, 0.0, 10.0),
                y: random.normal(),
                weight: random.uniform(0.0, 2.0),
            };
            model.insert_point(3, &point).unwrap();
            assert_eq!(model.points().point(3), point);
            model.add_point(&random.uniforms(1, 0.0, 10.0), random.normal()).unwrap();
            model.move_point(7, &random.uniforms(1, 0.0, 10.0), random.normal()).unwrap();
            model.remove_point(1).unwrap();
            let points = model.points();
            let data = json!({ "x": points.xs(), "y": points.ys(), "weights": points.weights() });
            let fresh = fit(with(&data, json!(model.settings().to_options())));
            assert_same_bands(
                &model.predict(&QUERIES, 0.9).unwrap(),
                &fresh.predict(&QUERIES, 0.9).unwrap(),
                1e-8,
            );
        }
    }
}

#[test]
fn order_does_not_matter() {
    for (seed, settings) in assorted_settings().into_iter().chain([json!({})]).enumerate() {
        let data = Random::new(seed as u64).wave(601, 0.3);
        let shuffled = |key: &str| (0..601).map(|i| data[key][i * 250 % 601].clone()).collect::<Vec<_>>();
        let other = json!({ "x": shuffled("x"), "y": shuffled("y") });
        let bands = |data| fit(with(data, settings.clone())).predict(&QUERIES, 0.95).unwrap();
        assert_same_bands(&bands(&other), &bands(&data), 1e-8);
    }
}

#[test]
fn units_do_not_matter() {
    for (seed, (x_unit, x_zero, y_unit, y_zero)) in
        [(1e12, 0.0, 1e-12, 0.0), (1e-12, 0.0, 1e12, 0.0), (86400.0, 1.7e9, 1.8, 32.0), (2.0, 80.0, 1.0, 1e5)]
            .into_iter()
            .enumerate()
    {
        let data = Random::new(seed as u64).wave(60, 0.3);
        let convert =
            |values: &[f64], unit: f64, zero: f64| values.iter().map(|v| v * unit + zero).collect::<Vec<_>>();
        let x = convert(&numbers(&data["x"]), x_unit, x_zero);
        let converted = json!({ "x": x, "y": convert(&numbers(&data["y"]), y_unit, y_zero) });
        for settings in
            [json!({}), json!({ "basis": { "degree": 2 } }), json!({ "kernel": { "kind": "none" } })]
        {
            let plain = fit(with(&data, settings.clone())).predict(&QUERIES, 0.95).unwrap();
            let other =
                fit(with(&converted, settings)).predict(&convert(&QUERIES, x_unit, x_zero), 0.95).unwrap();
            for ((key, actual), (_, expected)) in curves(&other).into_iter().zip(curves(&plain)) {
                assert_all_near(actual, &convert(expected, y_unit, y_zero), 1e-8 * y_unit, key);
            }
        }
    }
}

#[test]
fn a_point_of_zero_weight_changes_nothing_by_default() {
    for seed in 0..10 {
        let data = Random::new(seed).wave(40, 0.3);
        let plus = |values: Vec<f64>, extra: f64| [values, vec![extra]].concat();
        let more = json!({
            "x": plus(numbers(&data["x"]), 14.0), "y": plus(numbers(&data["y"]), 1e6), "weights": plus(vec![1.0; 40], 0.0),
        });
        let bands = |data| fit(data).predict(&QUERIES, 0.95).unwrap();
        assert_same_bands(&bands(more), &bands(data), 1e-8);
    }
}

#[test]
fn a_very_wide_kernel_is_the_global_fit() {
    for (seed, settings) in assorted_settings().into_iter().enumerate() {
        let data = with(&Random::new(seed as u64).wave(50, 0.3), settings);
        let bands = |kernel| fit(with(&data, json!({ "kernel": kernel }))).predict(&QUERIES, 0.95).unwrap();
        for kind in ["gaussian", "tricube", "epanechnikov", "uniform"] {
            assert_same_bands(
                &bands(json!({ "kind": kind, "width": 1e7 })),
                &bands(json!({ "kind": "none" })),
                1e-8,
            );
        }
    }
}

#[test]
fn intervals_cover_parameters_drawn_from_the_prior() {
    let (mut random, x, query) = (Random::new(1), [-0.9, -0.2, 0.1, 0.8], 1.5);
    let settings = json!({
        "x": x, "xScale": { "center": 0, "halfRange": 1 }, "kernel": { "kind": "none" },
        "prior": { "n0": 3, "sigma0Sq": 0.5, "beta0": [1, -2], "sigmaBetaSq": [4, 0.25] },
    });
    let rounds: Vec<[bool; 4]> = (0..8000)
        .map(|_| {
            let sigma = (3.0 * 0.5 / (0..3).map(|_| random.normal().powi(2)).sum::<f64>()).sqrt();
            let beta = [1.0 + 2.0 * sigma * random.normal(), -2.0 + 0.5 * sigma * random.normal()];
            let line = |x: f64| beta[0] + beta[1] * x;
            let model = fit(with(&settings, json!({ "y": x.map(|x| line(x) + sigma * random.normal()) })));
            let (bands, belief) =
                (model.predict(&[query], 0.95).unwrap(), model.posterior(&[0.0]).unwrap().belief());
            let holds = |(low, high): (f64, f64), value: f64| low <= value && value <= high;
            [
                holds((bands.credible_lower[0], bands.credible_upper[0]), line(query)),
                holds(
                    (bands.predictive_lower[0], bands.predictive_upper[0]),
                    line(query) + sigma * random.normal(),
                ),
                holds(belief.coefficient(1).unwrap().interval(0.95), beta[1]),
                holds(belief.noise().unwrap().interval(0.95), sigma * sigma),
            ]
        })
        .collect();
    for (k, what) in ["curve", "new point", "slope", "noise"].into_iter().enumerate() {
        assert_share(rounds.iter().map(|hits| hits[k]), 0.95, what);
    }
}

#[test]
fn the_sums_alone_give_the_same_posterior() {
    let model = fit(with(&Random::new(3).wave(25, 0.3), assorted_settings().remove(0)));
    let z = DMatrix::from_fn(25, 3, |i, j| model.basis_at(model.points().x(i))[j]);
    let y = DMatrix::from_column_slice(25, 1, model.points().ys());
    let moment = z.tr_mul(&y).as_slice().to_vec();
    let statistics = Statistics { gram: z.tr_mul(&z), moment, square: y.norm_squared(), count: 25.0 };
    let prior: &Prior = &model.settings().prior;
    let (belief, expected) =
        (Belief::from_statistics(&statistics, prior).unwrap(), model.posterior(&[0.0]).unwrap());
    assert_all_near(&belief.beta, &expected.beta(), 1e-11, "β");
    assert_all_near(&belief.v.concat(), &expected.v().concat(), 1e-11, "V");
    assert_all_near(&[belief.sigma_sq, belief.dof], &[expected.sigma_sq(), 28.0], 1e-11, "noise");
}
