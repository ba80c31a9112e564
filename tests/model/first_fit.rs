//! An untuned fit finds the curve that the data were made from.

use crate::support::*;
use localbayes::model::{Free, Kernel, Model, Reach, XTransform};
use serde_json::{Value, json};
use std::f64::consts::PI;

fn sequence(count: usize, term: impl Fn(f64) -> f64) -> Vec<f64> {
    (0..count).map(|i| term(i as f64)).collect()
}

/// `truth` plus normal noise, at each x.
fn around(x: &[f64], truth: impl Fn(f64) -> f64, noise: f64) -> Value {
    let mut random = Random::new(1);
    json!({ "x": x, "y": x.iter().map(|&x| truth(x) + noise * random.normal()).collect::<Vec<_>>() })
}

#[track_caller]
fn assert_follows(model: &Model, truth: impl Fn(f64) -> f64, queries: &[f64], tolerance: f64) {
    let expected: Vec<f64> = queries.iter().map(|&x| truth(x)).collect();
    for ((mean, expected), x) in
        model.predict(queries, 0.95).unwrap().mean.into_iter().zip(expected).zip(queries)
    {
        assert_near(mean, expected, tolerance, &format!("the mean at {x}"));
    }
}

fn half_widths(model: &Model, x: f64) -> [f64; 2] {
    let bands = model.predict(&[x], 0.95).unwrap();
    [bands.credible_upper[0] - bands.mean[0], bands.predictive_upper[0] - bands.mean[0]]
}

#[test]
fn the_search_reaches_many_cycles_at_any_size() {
    let season = |x: f64| 5.0 * (PI * x / 6.0).sin();
    for (count, noise, tolerance) in [(1200, 0.0, 0.1), (30_000, 0.3, 0.8)] {
        let data = around(&sequence(count, |i| i), season, noise);
        assert_follows(&fit(data.clone()), season, &[603.0, 609.0, 1000.5], tolerance);
        assert_follows(&fit_line(data), season, &[603.0], 1.0);
    }
}

#[test]
fn one_far_x_leaves_the_rest_their_curve() {
    for far in [9999.0, -1e9] {
        let x = [sequence(50, |i| i / 5.0), vec![far]].concat();
        assert_follows(&fit(around(&x, f64::sin, 0.14)), f64::sin, &[1.6, 4.7, 7.9], 0.25);
    }
}

#[test]
fn repeated_rows_do_not_vouch_for_each_other() {
    let x = sequence(40, |i| 5.0 + 5.0 * i.powi(3).sin());
    let y = sequence(40, |i| x[i as usize].sin() + 0.4 * (i * i).sin());
    for copies in [2, 5] {
        let model = fit(json!({ "x": x.repeat(copies), "y": y.repeat(copies) }));
        assert_follows(&model, f64::sin, &[1.6, 4.7, 7.9], 0.5);
    }
}

#[test]
fn doses_get_a_logarithmic_axis_that_takes_zero() {
    let response = |dose: f64| 100.0 / (1.0 + dose);
    let tenfold = sequence(7, |i| 10f64.powf(i - 3.0));
    for doses in [tenfold.clone(), [vec![0.0], tenfold].concat()] {
        let mut model = fit(around(&doses.repeat(3), response, 1.6));
        assert_eq!(model.settings().x_transform, XTransform::Log { threshold: 0.001 });
        assert_follows(&model, response, &[0.003, 0.3, 3.0, 500.0], 6.0);
        model.move_point(0, &[-5.0], 100.0).unwrap();
        assert_follows(&model, |_| 100.0, &[-5.0], 6.0);
    }
}

#[test]
fn a_long_tail_gets_a_logarithmic_axis() {
    let mut random = Random::new(9);
    let mass: Vec<f64> = (0..60).map(|_| (3.0 * random.normal()).exp()).collect();
    let brain: Vec<f64> = mass.iter().map(|mass| mass.powf(0.75) * (0.7 * random.normal()).exp()).collect();
    assert_ne!(fit(json!({ "x": mass, "y": brain })).settings().x_transform, XTransform::Linear);
}

#[test]
fn the_predictive_band_covers_new_points_at_any_size_and_noise() {
    for (count, noise) in [15, 60, 200].into_iter().flat_map(|count| [(count, 0.003), (count, 0.5)]) {
        let coverage = |seed| {
            let mut random = Random::new(seed);
            let (model, fresh) = (fit(random.wave(count, noise)), random.wave(200, noise));
            let bands = model.predict(&numbers(&fresh["x"]), 0.95).unwrap();
            let covers = |(i, y): (usize, f64)| {
                f64::from(bands.predictive_lower[i] <= y && y <= bands.predictive_upper[i])
            };
            mean(numbers(&fresh["y"]).into_iter().enumerate().map(covers))
        };
        assert_near(mean((0..12).map(coverage)), 0.95, 0.04, &format!("{count} points with noise {noise}"));
    }
}

#[test]
fn a_straight_line_keeps_a_linear_axis_however_uneven_its_x() {
    let x = [sequence(50, |i| i / 5.0), vec![300.0]].concat();
    let model = fit(around(&x, |x| 3.0 * x, 0.7));
    assert_follows(&model, |x| 3.0 * x, &[5.0, 100.0], 5.0);
}

#[test]
fn a_stray_at_the_end_does_not_decide_the_axis() {
    let mut data = around(&sequence(40, |i| i / 4.0), f64::sin, 0.2);
    data["y"][0] = json!(100);
    assert_eq!(fit(data).settings().x_transform, XTransform::Linear);
}

#[test]
fn answers_that_agree_by_chance_are_not_repeated_rows() {
    let successes = [1, 2, 10, 38, 48, 49];
    let x = sequence(300, |i| (i / 50.0).floor());
    let y: Vec<u8> = (0..300).map(|i| u8::from(i % 50 < successes[i / 50])).collect();
    let rate = |x: f64| successes[x as usize] as f64 / 50.0;
    assert_follows(&fit(json!({ "x": x, "y": y })), rate, &linspace(0.0, 5.0, 6), 0.08);
}

#[test]
fn a_narrow_peak_in_large_data_is_kept() {
    for (count, width) in [(1000, 10.0), (5000, 10.0), (20_000, 40.0)] {
        let peak = |x: f64| (-((x - 300.0) / width).powi(2)).exp();
        assert_follows(&fit(around(&sequence(count, |i| i), peak, 0.05)), peak, &[300.0, 800.0], 0.3);
    }
}

#[test]
fn evenly_spread_x_keeps_a_linear_axis() {
    let model = fit(around(&sequence(60, |i| 0.2 + i / 6.0), f64::sin, 0.2));
    assert_eq!(model.settings().x_transform, XTransform::Linear);
}

#[test]
fn a_few_exact_points_give_their_line() {
    for count in [3, 4, 10] {
        let line = |x: f64| 10.0 * x;
        assert_follows(&fit(around(&sequence(count, |i| i + 1.0), line, 0.0)), line, &[1.0, 2.5], 0.05);
    }
}

#[test]
fn scaling_every_weight_changes_no_band() {
    let data = Random::new(2).wave(60, 0.2);
    let weights = Random::new(3).uniforms(60, 0.5, 2.0);
    for options in [json!({}), json!({ "basis": { "degree": 2 } }), json!({ "noise": "outlier-tolerant" })] {
        let bands = |factor: f64| {
            let weights: Vec<f64> = weights.iter().map(|weight| factor * weight).collect();
            half_widths(&fit(with(&with(&data, options.clone()), json!({ "weights": weights }))), 4.0)
        };
        assert_all_near(&bands(2e4), &bands(1.0), 1e-6, &options.to_string());
    }
}

#[test]
fn a_given_noise_variance_is_for_a_new_point_of_weight_one() {
    let data = json!({ "x": [0, 1, 2], "y": [0, 1, 3], "weights": [10, 20, 30] });
    let new_weight = |options| fit(with(&data, options)).settings().new_weight;
    assert_eq!(new_weight(json!({})), 20.0);
    assert_eq!(new_weight(json!({ "prior": { "sigma0Sq": 2 } })), 1.0);
    assert_eq!(new_weight(json!({ "newWeight": 7 })), 7.0);
}

#[test]
fn population_weights_give_a_smooth_line_and_a_band_for_a_usual_point() {
    let (x, line) = (sequence(200, |i| 60.0 + i / 5.0), |x: f64| 30.0 - 0.2 * x);
    let y = sequence(200, |i| line(x[i as usize]) + 5.0 * (i * i).sin());
    let weights = sequence(200, |i| (3e4 * (2.0 * i.powi(3).sin()).exp()).round());
    let model = fit(json!({ "x": x, "y": y, "weights": weights }));
    assert_follows(&model, line, &linspace(65.0, 95.0, 30), 1.0);
    // The noise has a standard deviation of 5/√2.
    assert_near(half_widths(&model, 80.0)[1], 1.96 * 5.0 / 2f64.sqrt(), 0.5, "the predictive band");
}

#[test]
fn a_few_outliers_leave_the_curve_smooth() {
    for (count, size) in [(100, 40.0), (300, 4.0), (3000, 4.0)] {
        let mut data = around(&Random::new(4).uniforms(count, 0.0, 10.0), f64::sin, 0.3);
        for i in (7..count).step_by(100) {
            data["y"][i] = json!(if i % 200 == 7 { size } else { -size });
        }
        let mean = fit(data).predict(&linspace(0.5, 9.5, 200), 0.95).unwrap().mean;
        let turns =
            mean.windows(3).filter(|three| (three[1] - three[0]) * (three[2] - three[1]) < 0.0).count();
        // The sine has three, and a gross outlier may add a hump.
        assert!(turns <= 7, "{turns} turns with {count} points");
    }
}

#[test]
fn a_true_gap_stays_uncertain() {
    let x = [linspace(0.0, 10.0, 80), linspace(20.0, 30.0, 80)].concat();
    let model = fit(around(&x, f64::sin, 0.1));
    assert!(half_widths(&model, 5.0)[0] < 0.15);
    assert!(half_widths(&model, 15.0)[0] > 1.0);
    assert!(half_widths(&model, 45.0)[0] > 1.0);
}

#[test]
fn a_narrow_kernel_carries_the_trend_through_the_margins() {
    let trend = |x: f64| 300.0 + 0.1 * x;
    let model = fit(around(&sequence(480, |i| i), |x| trend(x) + 3.0 * (PI * x / 6.0).sin(), 0.2));
    assert_follows(&model, trend, &[-24.0, -12.0, 491.0, 503.0], 6.0);
}

#[test]
fn the_bands_narrow_where_the_data_are_quiet() {
    let (x, mut random) = (linspace(0.0, 10.0, 150), Random::new(5));
    let y: Vec<f64> =
        x.iter().map(|&x| x.sin() + random.normal() * if x < 4.0 { 0.02 } else { 0.5 }).collect();
    let model = fit(json!({ "x": x, "y": y }));
    assert!(half_widths(&model, 1.5)[1] < 0.2 * half_widths(&model, 7.0)[1]);
}

#[test]
fn large_data_is_fitted_as_closely_as_its_size_allows() {
    let levels = sequence(22_000, |i| i % 11.0);
    for x in [Random::new(6).uniforms(22_000, 0.0, 10.0), levels] {
        // Ten or so parameters and a noise of 1 leave a standard error of about 0.02.
        let truth = |x: f64| (0.5 * x).sin();
        assert_follows(&fit(around(&x, truth, 1.0)), truth, &linspace(1.0, 9.0, 9), 0.07);
    }
}

#[test]
fn circles_and_surfaces_get_a_richer_curve_than_the_line() {
    let mut random = Random::new(7);
    let wave = |x: &[f64]| (PI * x[0] / 5.0).sin() + x.get(1).map_or(0.0, |second| second * second / 50.0);
    for (inputs, options) in [(1, json!({ "distance": "circular", "period": 10 })), (2, json!({}))] {
        let (rows, queries) =
            (random.uniforms(200 * inputs, 0.0, 10.0), random.uniforms(100 * inputs, 1.0, 9.0));
        let y: Vec<f64> = rows.chunks(inputs).map(|x| wave(x) + 0.1 * random.normal()).collect();
        let x = if inputs == 1 { json!(rows) } else { json!(rows.chunks(inputs).collect::<Vec<_>>()) };
        let data = with(&json!({ "x": x, "y": y }), options);
        let error = |model: Model| {
            let means = model.predict(&queries, 0.95).unwrap().mean;
            mean(means.iter().zip(queries.chunks(inputs)).map(|(mean, x)| (mean - wave(x)).powi(2)))
        };
        assert!(error(fit(data.clone())) < error(fit_line(data)), "{inputs} inputs");
    }
}

#[test]
fn giving_any_setting_leaves_a_plain_local_line_for_the_rest() {
    let data = around(&sequence(7, |i| 10f64.powf(i)).repeat(3), f64::ln, 0.1);
    for given in
        [json!({ "kernel": { "width": 2 } }), json!({ "prior": { "n0": 3 } }), json!({ "basis": {} })]
    {
        let model = fit(with(&data, given));
        let settings = model.settings();
        assert_eq!((settings.basis.degree(), settings.x_transform), (Some(1), XTransform::Linear));
        assert!(!settings.kernel.widens());
    }
}

#[test]
fn a_span_can_be_chosen_too() {
    let mut model =
        fit(with(&Random::new(8).wave(150, 0.1), json!({ "kernel": { "kind": "tricube", "span": 1 } })));
    model.choose(Free { reach: true, ..Free::default() }).unwrap();
    assert!(matches!(model.settings().kernel, Kernel::Local { reach: Reach::Span(0.03..0.4), .. }));
    assert_follows(&model, f64::sin, &[2.0, 5.0, 8.0], 0.15);
}

#[test]
fn the_slope_on_a_logarithmic_axis_is_in_the_units_of_x() {
    let data = around(&sequence(40, |i| 1.2f64.powf(i)), f64::ln, 0.0);
    let model = fit(with(&data, json!({ "xTransform": "log" })));
    for x in [20.0, 300.0] {
        assert_near(
            model.posterior(&[x]).unwrap().slope(&[x], 0).location * x,
            1.0,
            1e-3,
            "x times the slope of ln x",
        );
    }
}
