//! Every route through the sums stays within the bound.

use crate::samples::{Inputs, Outputs, Random, sample, weigh};
use crate::support::{KERNELS, any_prior, assert_agrees, extent, grid, options};
use localbayes::model::{Model, Point, Points, StudentT};
use serde_json::{Value, json};

fn any_local_options(inputs: Inputs, points: &Points, random: &mut Random) -> Value {
    let (low, high) = extent(points);
    let (kind, degree) = (random.pick(&KERNELS), random.below(4));
    let kernel = match random.below(3) {
        0 => json!({ "kind": kind, "span": 10f64.powf(-2.5 * random.uniform()) }),
        _ => json!({ "kind": kind, "width": (high - low) * 10f64.powf(4.0 * random.uniform() - 3.3) }),
    };
    let basis = match random.below(8) {
        0 => json!({ "degree": degree, "frame": "global" }),
        1 if degree > 0 && inputs.can_do_without_intercept() => {
            json!({ "degree": degree, "intercept": false })
        }
        _ => json!({ "degree": degree }),
    };
    let size = degree + usize::from(basis["intercept"] != false);
    let prior = any_prior(size, random);
    let count = if random.below(4) == 0 { "all" } else { "weighted" };
    json!({ "kernel": kernel, "basis": basis, "prior": prior, "count": count })
}

/// Tries `rounds` random settings on each kind of data, at queries on, between and beyond the points.
fn check_local_fits(count: usize, rounds: usize, seed: u64) {
    let mut random = Random::new(seed);
    for (inputs, outputs) in Inputs::ALL.into_iter().flat_map(|x| Outputs::ALL.map(|y| (x, y))) {
        let plain = sample(count, inputs, outputs, &mut random);
        for _ in 0..rounds {
            let is_weighted = random.below(4) == 0;
            let points = if is_weighted { weigh(plain.clone(), &mut random) } else { plain.clone() };
            let json = any_local_options(inputs, &points, &mut random);
            let queries = [&grid(&points, 11, 0.2), &points.xs()[..3]].concat();
            let model = Model::fit(points, &options(&json)).unwrap();
            assert_agrees(
                &model,
                &queries,
                &format!("{inputs:?}, {outputs:?}, weighted {is_weighted}, {json}"),
            );
        }
    }
}

#[test]
fn local_fits_of_a_few_leaves() {
    check_local_fits(150, 30, 1);
}

#[test]
fn local_fits_of_thousands() {
    check_local_fits(3000, 20, 2);
}

#[test]
fn local_fits_of_a_deep_tree() {
    check_local_fits(60_000, 1, 3);
}

#[test]
fn global_fits_with_any_basis() {
    let mut random = Random::new(4);
    let bases = [
        json!({ "degree": 1 }),
        json!({ "degree": 9 }),
        json!({ "degree": 2, "intercept": false }),
        json!({ "kind": "gaussian", "size": 30 }),
        json!({ "kind": "sigmoid", "intercept": false }),
        json!({ "kind": "fourier", "harmonics": 4 }),
    ];
    for (inputs, outputs) in Inputs::ALL.into_iter().flat_map(|x| Outputs::ALL.map(|y| (x, y))) {
        let points = weigh(sample(2000, inputs, outputs, &mut random), &mut random);
        let mut json = json!({ "kernel": { "kind": "none" }, "basis": random.pick(&bases) });
        if !inputs.can_do_without_intercept() {
            json["basis"]["intercept"] = true.into();
        }
        let queries = grid(&points, 7, 0.1);
        let mut model = Model::fit(points, &options(&json)).unwrap();
        assert_agrees(&model, &queries, &format!("{inputs:?}, {outputs:?}, {json}"));

        let beta0: Vec<f64> =
            model.settings().prior.mean().iter().map(|mean| mean + random.normal()).collect();
        model.update(&options(&json!({ "prior": { "beta0": beta0 } }))).unwrap();
        assert_agrees(&model, &queries, &format!("{inputs:?}, {outputs:?}, {json}, another prior curve"));
    }
}

#[test]
fn a_span_reaches_exactly_its_nearest_points() {
    let mut random = Random::new(5);
    for inputs in Inputs::ALL {
        let points = sample(777, inputs, Outputs::Noisy, &mut random);
        let mut model = Model::fit(points.clone(), &options(&json!({ "kernel": { "span": 1 } }))).unwrap();
        for query in [&grid(&points, 20, 0.3), &points.xs()[..5]].concat() {
            let mut distances: Vec<f64> = points.xs().iter().map(|x| (x - query).abs()).collect();
            distances.sort_by(f64::total_cmp);
            for k in [1, 2, 1 + random.below(777), 776, 777] {
                model.update(&options(&json!({ "kernel": { "span": k as f64 / 777.0 } }))).unwrap();
                assert_eq!(model.width_at(&[query]), Some(vec![distances[k - 1]]), "{inputs:?}, k = {k}");
            }
        }
    }
}

#[test]
fn coefficients_match_too() {
    let points = sample(5000, Inputs::Uniform, Outputs::Noisy, &mut Random::new(6));
    let json = json!({ "kernel": { "width": 0.7 }, "basis": { "degree": 2 } });
    let model = Model::fit(points, &options(&json)).unwrap();
    let (found, expected) = (model.posterior(&[3.0]).unwrap(), model.direct_posterior(&[3.0]).unwrap());
    for (found, expected) in found.coefficients().iter().zip(expected.coefficients()) {
        assert!((found.location - expected.location).abs() < 1e-6 * expected.scale);
        assert!((found.scale / expected.scale - 1.0).abs() < 1e-6);
    }
}

#[test]
fn interpolated_quantiles_keep_nine_digits() {
    // With no points the predictive band is the prior's: ν = n0, and the scale is √(σ0²·(1 + σ_β²)) = 1.
    for level in [1e-9, 0.1, 0.5, 0.95, 0.999, 1.0 - 1e-9] {
        for dof in (-5..150).map(|step| 1.1_f64.powi(step)) {
            let prior = json!({ "n0": dof, "sigma0Sq": 0.5, "beta0": [0], "sigmaBetaSq": [1] });
            let json = json!({ "kernel": { "width": 1 }, "basis": { "degree": 0 }, "prior": prior });
            let model = Model::fit(Points::empty(1), &options(&json)).unwrap();
            let found = model.predict(&[0.0], level).unwrap().predictive_upper[0];
            let (_, expected) = StudentT { location: 0.0, scale: 1.0, dof }.interval(level);
            assert!(
                (found / expected - 1.0).abs() < 1e-9,
                "ν = {dof}, level {level}: {found}, not {expected}"
            );
        }
    }
}

#[test]
fn leaving_a_point_out_equals_giving_it_no_weight() {
    let mut random = Random::new(7);
    for (inputs, kind) in [Inputs::Uniform, Inputs::Ties]
        .into_iter()
        .flat_map(|x| ["gaussian", "tricube", "uniform", "none"].map(|kind| (x, kind)))
    {
        let points = sample(3000, inputs, Outputs::Noisy, &mut random);
        let kernel =
            if kind == "none" { json!({ "kind": kind }) } else { json!({ "kind": kind, "width": 1.5 }) };
        let model = Model::fit(points, &options(&json!({ "kernel": kernel }))).unwrap();
        for i in [0, 2999, random.below(3000), random.below(3000)] {
            let (point, mut without) = (model.points().point(i), model.clone());
            without.set_point(i, &Point { weight: 0.0, ..point.clone() }).unwrap();
            let expected = without.direct_posterior(&point.x).unwrap().at(&point.x).new_point(1.0);
            let found = model.leave_one_out(&model.settings().kernel, &[i]).unwrap();
            assert!((found - expected.ln_density(point.y)).abs() < 1e-7, "{inputs:?}, {kind}, point {i}");
        }
    }
}

#[test]
fn the_likelihood_is_the_fit_under_a_flat_prior() {
    let points = sample(3000, Inputs::Uniform, Outputs::Noisy, &mut Random::new(8));
    for kernel in [json!({ "width": 0.7 }), json!({ "kind": "none" })] {
        let json = json!({ "kernel": kernel, "prior": { "beta0": [4, -9], "sigmaBetaSq": [1e-3, 1e-3] } });
        let mut model = Model::fit(points.clone(), &options(&json)).unwrap();
        let found = model.likelihood(&[3.0], 1.0).unwrap();
        model.update(&options(&json!({ "prior": { "sigmaBetaSq": ["flat", "flat"] } }))).unwrap();
        let expected = model.direct_posterior(&[3.0]).unwrap();
        for (j, beta) in expected.beta().into_iter().enumerate() {
            assert!((found.beta[j] - beta).abs() < 1e-7);
            assert!((found.v[j][j] / expected.v()[j][j] - 1.0).abs() < 1e-6);
        }
    }
}

#[test]
fn held_out_points_are_spread_evenly_by_rank() {
    for inputs in [Inputs::HeavyTails, Inputs::Ties] {
        let points = sample(3000, inputs, Outputs::Noisy, &mut Random::new(9));
        let mut ranked: Vec<usize> = (0..3000).collect();
        ranked.sort_by(|&a, &b| (points.x(a), points.y(a)).partial_cmp(&(points.x(b), points.y(b))).unwrap());
        let model = Model::fit(points, &options(&json!({ "kernel": { "width": 1 } }))).unwrap();
        let held_out = model.held_out_points();
        assert_eq!(held_out.len(), 300);
        assert!(held_out.iter().zip(ranked.chunks(10)).all(|(i, run)| run.contains(i)), "{inputs:?}");
    }
}

#[test]
fn units_and_widths_of_any_size() {
    let mut random = Random::new(10);
    let plain = sample(700, Inputs::Gap, Outputs::Noisy, &mut random);
    let scaled = |values: &[f64], unit: f64| values.iter().map(|value| value * unit).collect::<Vec<_>>();
    for _ in 0..300 {
        let [x_unit, y_unit, weight] = [(); 3].map(|()| random.pick(&[1e-30, 1e-12, 1.0, 1e12, 1e30]));
        let points = Points::new(scaled(plain.xs(), x_unit), scaled(plain.ys(), y_unit)).unwrap();
        let width = x_unit * random.pick(&[1e-60, 1e-9, 1.0, 1e9, 1e60]);
        let kernel = json!({ "kind": random.pick(&KERNELS), "width": width });
        let json = json!({ "kernel": kernel, "basis": { "degree": random.below(4) } });
        let queries = [&grid(&points, 5, 0.1), &points.xs()[..2], &[1e6 * x_unit]].concat();
        let model = Model::fit(points.weighted(vec![weight; 700]).unwrap(), &options(&json)).unwrap();
        assert_agrees(&model, &queries, &format!("units {x_unit:e}, {y_unit:e} and {weight:e}, {json}"));
    }
}

#[test]
fn points_that_share_one_x_or_have_no_weight() {
    let noisy = sample(500, Inputs::Uniform, Outputs::Noisy, &mut Random::new(11));
    let stacked = Points::new(vec![3.0; 500], noisy.ys().to_vec()).unwrap();
    for points in [stacked, noisy.weighted(vec![0.0; 500]).unwrap()] {
        for (kind, variance) in
            KERNELS.into_iter().flat_map(|kind| [(kind, json!(10)), (kind, json!("flat"))])
        {
            let prior = json!({ "sigmaBetaSq": [variance, variance] });
            let json = json!({ "kernel": { "kind": kind, "width": 1 }, "prior": prior });
            let model = Model::fit(points.clone(), &options(&json)).unwrap();
            assert_agrees(&model, &[2.0, 2.5, 3.0, 4.0, 9.0], &json.to_string());
        }
    }
}

#[test]
fn widening_kernels_on_either_axis_through_edits() {
    let mut random = Random::new(31);
    for (inputs, axis) in Inputs::ALL.into_iter().flat_map(|inputs| [(inputs, "linear"), (inputs, "log")]) {
        let points = sample(2000, inputs, Outputs::Noisy, &mut random);
        let kernel = json!({ "kind": random.pick(&KERNELS), "width": 1e-3, "widen": true });
        let json = json!({ "xTransform": axis, "kernel": kernel, "basis": { "degree": random.below(4) } });
        let mut model = Model::fit(points, &options(&json)).unwrap();
        let queries = grid(model.points(), 25, 0.1);
        model.predict(&queries, 0.95).unwrap();
        model.move_point(5, &[queries[0]], 1.0).unwrap();
        model.add_point(&[queries[7]], -1.0).unwrap();
        model.remove_point(9).unwrap();
        assert_agrees(&model, &queries, &format!("{inputs:?}, {json}"));

        let afresh = Model::with_settings(model.points().clone(), model.settings().clone()).unwrap();
        for query in queries {
            assert_eq!(model.width_at(&[query]), afresh.width_at(&[query]));
        }
    }
}

#[test]
fn a_stray_x_costs_the_other_windows_no_digits() {
    let mut random = Random::new(21);
    for (inputs, degree) in [(1, 1), (1, 4), (2, 1)] {
        let mut xs: Vec<f64> = (0..300 * inputs).map(|_| 10.0 * random.uniform()).collect();
        // A local polynomial under a flat prior must give back a plane.
        let ys: Vec<f64> = xs.chunks(inputs).map(|x| 3.0 * x.iter().sum::<f64>()).collect();
        let prior = json!({ "sigmaBetaSq": vec!["flat"; inputs * degree + 1] });
        for (stray, kind) in [1e12, -1e20, 1e100].into_iter().flat_map(|x| KERNELS.map(|kind| (x, kind))) {
            xs[0] = stray;
            let json = json!({ "kernel": { "kind": kind, "width": 2 }, "basis": { "degree": degree }, "prior": prior });
            let points = Points::with_inputs(inputs, xs.clone(), ys.clone()).unwrap();
            let (model, query) = (Model::fit(points, &options(&json)).unwrap(), vec![0.7; inputs]);
            let error = model.estimate(&query).unwrap().mean - 2.1 * inputs as f64;
            assert!(error.abs() < 1e-7, "{error} with a point at {stray:e} under {json}");
            assert_agrees(&model, &query, &format!("a point at {stray:e} under {json}"));
        }
    }
}
