//! Outlier-tolerant noise.

use crate::support::*;
use localbayes::model::Model;
use serde_json::{Value, json};

/// 200 points on a sine. If `spoiled`, every tenth is thrown 3 to 8 away from it.
fn data(seed: u64, spoiled: bool) -> Value {
    let mut random = Random::new(seed);
    let data = random.wave(200, 0.3);
    let mut y = numbers(&data["y"]);
    for y in y.iter_mut().step_by(10).filter(|_| spoiled) {
        *y += random.uniform(3.0, 8.0).copysign(random.normal());
    }
    with(&data, json!({ "y": y }))
}

fn tolerant(data: &Value) -> Model {
    fit(with(data, json!({ "noise": "outlier-tolerant" })))
}

/// The tolerant fit's RMSE over the plain fit's, each with its own suggested settings, over several data sets.
fn error_ratio(spoiled: bool) -> f64 {
    let xs = linspace(0.0, 10.0, 101);
    let square_error = |model: Model| {
        mean(xs.iter().zip(model.predict(&xs, 0.95).unwrap().mean).map(|(x, y)| (x.sin() - y).powi(2)))
    };
    let sets = || (0..30).map(|seed| data(seed, spoiled));
    let ratio = (mean(sets().map(|data| square_error(tolerant(&data))))
        / mean(sets().map(|data| square_error(fit(data)))))
    .sqrt();
    println!("RMSE ratio: {ratio:.3}");
    ratio
}

#[test]
fn gross_outliers_do_at_most_half_the_harm() {
    assert!(error_ratio(true) <= 0.5);
}

#[test]
fn clean_data_is_fitted_within_five_percent() {
    assert!(error_ratio(false) <= 1.05);
}

#[test]
fn the_discounts_are_a_fixed_point_of_a_weighted_fit() {
    let data = data(0, true);
    let model = tolerant(&data);
    let discounts = model.discounts().unwrap();
    let settings =
        with(&json!(model.settings().to_options()), json!({ "noise": "normal", "weights": discounts }));
    let weighted = fit(with(&data, settings));
    for (i, &discount) in discounts.iter().enumerate() {
        let at = weighted.estimate(model.points().x(i)).unwrap();
        let residual = model.points().y(i) - at.mean;
        assert_near(
            discount,
            (5.0 / (3.0 + residual * residual / at.sigma_sq + at.leverage)).min(1.0),
            1e-3,
            "λ",
        );
        assert_eq!(discount < 0.2, i % 10 == 0, "point {i}");
    }
}

#[test]
fn deferred_reweighting_reaches_the_same_fit() {
    let mut eager = tolerant(&data(1, true));
    let mut deferred = eager.clone();
    deferred.defer_reweighting();
    for model in [&mut eager, &mut deferred] {
        model.insert_point(5, &localbayes::model::Point { x: vec![4.0], y: 9.0, weight: 1.0 }).unwrap();
    }
    assert!(eager.is_settled() && !deferred.is_settled());
    while !deferred.is_settled() {
        deferred.reweight();
    }
    assert_all_near(deferred.discounts().unwrap(), eager.discounts().unwrap(), 1e-3, "λ");
    assert!(eager.discounts().unwrap()[5] < 0.05);
}

#[test]
fn shared_fits_judge_many_points_as_their_own_fits_would() {
    let mut random = Random::new(5);
    let data = random.wave(3000, 0.3);
    let mut y = numbers(&data["y"]);
    y.iter_mut().step_by(10).for_each(|y| *y += 5.0);
    for kernel in [json!({ "kind": "gaussian", "width": 0.15 }), json!({ "kind": "tricube", "span": 0.1 })] {
        let model = tolerant(&with(&data, json!({ "y": y, "kernel": kernel })));
        for (i, &discount) in model.discounts().unwrap().iter().enumerate() {
            let own = model.estimate(model.points().x(i)).unwrap();
            let surprise = (y[i] - own.mean).powi(2) / own.sigma_sq + own.leverage;
            let exact = (5.0 / (3.0 + surprise)).min(1.0);
            assert!((discount / exact - 1.0).abs() < 0.15, "point {i}: {discount} for {exact}");
        }
    }
}
