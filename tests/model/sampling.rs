//! Sample curves.

use crate::support::*;
use localbayes::model::Stage;
use localbayes::model::inspect::posterior_at_stage;
use serde_json::json;

#[test]
fn curves_have_the_exact_marginals() {
    let (data, xs) = (Random::new(0).wave(12, 0.3), [-2.0, 3.0, 9.0]);
    for (seed, settings) in assorted_settings().into_iter().enumerate() {
        let model = fit(with(&data, settings));
        for stage in [Stage::Prior, Stage::Posterior] {
            let curves = model.sample_curves(stage, &xs, seed as u32, 6000).unwrap();
            for (q, x) in xs.into_iter().enumerate() {
                let marginal = posterior_at_stage(&model, stage, &[x]).unwrap().at(&[x]).curve();
                for p in [0.02, 0.3, 0.9] {
                    let quantile = marginal.quantile(p);
                    assert_share(curves.iter().map(|curve| curve[q] < quantile), p, "below the quantile");
                }
            }
        }
    }
}

#[test]
fn curves_move_smoothly_along_x_and_under_a_drag() {
    let xs = linspace(0.0, 10.0, 1001);
    for kernel in [json!({ "kind": "none" }), json!({ "width": 1 })] {
        let mut model = fit(with(&Random::new(1).wave(40, 0.3), json!({ "kernel": kernel })));
        let mut before = model.sample_curves(Stage::Posterior, &xs, 3, 8).unwrap();
        assert!(before.iter().all(|curve| curve.windows(3).all(|y| (y[0] - 2.0 * y[1] + y[2]).abs() < 1e-3)));
        let start = model.points().point(0);
        for step in 1..40 {
            model
                .move_point(0, &[start.x[0] + 0.01 * f64::from(step)], start.y + 0.01 * f64::from(step))
                .unwrap();
            let after = model.sample_curves(Stage::Posterior, &xs, 3, 8).unwrap();
            assert_all_near(&after.concat(), &before.concat(), 0.02, "one step of a drag");
            before = after;
        }
    }
}

#[test]
fn asking_for_more_curves_keeps_the_first() {
    for settings in assorted_settings() {
        let model = fit(with(&Random::new(1).wave(20, 0.3), settings));
        let curves = |seed, count| model.sample_curves(Stage::Posterior, &[1.0, 2.0], seed, count).unwrap();
        assert_eq!(curves(5, 3), curves(5, 7)[..3]);
        assert_ne!(curves(5, 3), curves(6, 3));
    }
}

#[test]
fn a_flat_prior_has_no_curves() {
    let model = fit(with(&Random::new(1).wave(20, 0.3), json!({ "prior": { "sigmaBetaSq": ["flat", 1] } })));
    assert!(model.sample_curves(Stage::Prior, &[1.0], 0, 2).unwrap().concat().iter().all(|y| y.is_nan()));
}
