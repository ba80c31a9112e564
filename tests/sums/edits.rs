//! The sums follow the points and the settings, and do not drift.

use crate::samples::{Inputs, Outputs, Random, sample};
use crate::support::{assert_agrees, grid, options};
use localbayes::model::{Model, Point, Points, select};
use serde_json::{Value, json};

fn local_and_global() -> [Value; 3] {
    [
        json!({ "kernel": { "width": 0.4 } }),
        json!({ "kernel": { "kind": "tricube", "span": 0.2 }, "basis": { "degree": 2 } }),
        json!({ "kernel": { "kind": "none" }, "basis": { "degree": 3 } }),
    ]
}

/// A model whose sums are built, so that the edits to come must keep them current.
fn warmed(points: Points, json: &Value) -> Model {
    let model = Model::fit(points, &options(json)).unwrap();
    model.predict(&[5.0], 0.95).unwrap();
    model
}

fn any_point(random: &mut Random) -> Point {
    let x = if random.below(4) == 0 { random.below(11) as f64 } else { 10.0 * random.uniform() };
    Point { x: vec![x], y: x.sin() + 1e-5 * random.normal(), weight: random.pick(&[1.0, 1.0, 0.0, 7.5]) }
}

#[test]
fn nothing_drifts_in_a_hundred_thousand_edits() {
    let mut random = Random::new(1);
    let json = json!({ "kernel": { "width": 0.1 }, "basis": { "degree": 2 } });
    let mut model = warmed(sample(3000, Inputs::Uniform, Outputs::NearlyNoiseless, &mut random), &json);
    for _ in 0..50_000 {
        // A running sum would keep the rounding error of this excursion for ever.
        let (i, x) = (random.below(3000), 10.0 * random.uniform());
        model.move_point(i, &[1e6 * random.normal()], 1e12 * random.normal()).unwrap();
        model.move_point(i, &[x], x.sin()).unwrap();
    }
    assert_agrees(&model, &grid(model.points(), 50, 0.05), "after the edits");
}

#[test]
fn any_mixture_of_edits() {
    for json in local_and_global() {
        let mut random = Random::new(2);
        let mut model = warmed(sample(2500, Inputs::Ties, Outputs::Noisy, &mut random), &json);
        for step in 0..4000 {
            let (i, point) = (random.below(model.points().len()), any_point(&mut random));
            match random.below(5) {
                0 => model.set_point(i, &point).unwrap(),
                1 => model.insert_point(i % 10, &point).unwrap(),
                2 => model.add_point(&point.x, point.y).unwrap(),
                3 => model.insert_point(i, &model.points().point(i)).unwrap(),
                _ => _ = model.remove_point(i).unwrap(),
            }
            if step % 400 == 399 {
                assert_agrees(&model, &grid(model.points(), 9, 0.1), &format!("{json}, step {step}"));
            }
        }
    }
}

#[test]
fn emptying_and_refilling_in_order() {
    let queries = [0.0, 0.3, 2.0, 7.0];
    for json in local_and_global() {
        let mut model = warmed(sample(1500, Inputs::Gap, Outputs::Noisy, &mut Random::new(3)), &json);
        for left in (0..1500).rev() {
            model.remove_point(0).unwrap();
            if left % 250 == 0 {
                assert_agrees(&model, &queries, &format!("{json}, {left} left"));
            }
        }
        for i in 1..=3000 {
            model.add_point(&[f64::from(i) / 300.0], f64::from(i % 7)).unwrap();
            if i % 300 == 0 {
                assert_agrees(&model, &queries, &format!("{json}, {i} added"));
            }
        }
    }
}

#[test]
fn a_small_edited_model_equals_a_new_one_to_the_bit() {
    for json in local_and_global() {
        let mut random = Random::new(4);
        let mut model = warmed(sample(500, Inputs::Uniform, Outputs::Noisy, &mut random), &json);
        for _ in 0..50 {
            model.set_point(random.below(500), &any_point(&mut random)).unwrap();
        }
        let fresh = Model::with_settings(model.points().clone(), model.settings().clone()).unwrap();
        let queries = grid(model.points(), 20, 0.0);
        let upper = |model: &Model| model.predict(&queries, 0.95).unwrap().predictive_upper;
        assert_eq!(upper(&model), upper(&fresh), "{json}");
    }
}

#[test]
fn changes_of_settings_between_edits() {
    let mut random = Random::new(5);
    let mut model = warmed(sample(1200, Inputs::Uniform, Outputs::Noisy, &mut random), &json!({}));
    for change in [
        json!({ "kernel": { "kind": "none" } }),
        json!({ "basis": { "kind": "fourier" } }),
        json!({ "xScale": { "center": 2, "halfRange": 9 } }),
        json!({ "noise": "outlier-tolerant" }),
        json!({ "kernel": { "kind": "epanechnikov", "width": 1 }, "basis": { "degree": 1 } }),
        json!({ "noise": "normal" }),
        json!({ "kernel": { "kind": "none" } }),
    ] {
        model.update(&options(&change)).unwrap();
        assert_agrees(&model, &[1.0, 6.0], &format!("after {change}"));
        model.move_point(random.below(1200), &[6.0], 40.0).unwrap();
        assert_agrees(&model, &[1.0, 6.0], &format!("after {change} and an edit"));
    }
}

#[test]
fn the_prior_suggested_from_an_edited_tree_is_that_of_its_points() {
    let mut random = Random::new(9);
    for inputs in Inputs::ALL {
        let mut model = warmed(sample(20_000, inputs, Outputs::Noisy, &mut random), &local_and_global()[0]);
        for _ in 0..50 {
            model.set_point(random.below(20_000), &any_point(&mut random)).unwrap();
        }
        let afresh = Model::fit(model.points().clone(), &options(&local_and_global()[0])).unwrap();
        assert_eq!(select::suggested_prior(&model), afresh.settings().prior, "{inputs:?}");
    }
}

#[test]
fn queries_between_the_slices_of_reweighting_do_not_change_its_outcome() {
    let mut random = Random::new(10);
    let plain = sample(40_000, Inputs::Uniform, Outputs::Noisy, &mut random);
    let spoiled = plain.ys().iter().enumerate().map(|(i, y)| if i % 10 == 0 { y + 5.0 } else { *y });
    let points = Points::new(plain.xs().to_vec(), spoiled.collect()).unwrap();
    for mut json in local_and_global() {
        json["noise"] = "outlier-tolerant".into();
        let mut model = Model::fit_deferred(points.clone(), &options(&json)).unwrap();
        while !model.is_settled() {
            model.reweight();
            model.predict(&[5.0], 0.95).unwrap();
        }
        let undisturbed = Model::fit(points.clone(), &options(&json)).unwrap();
        assert!(model.discounts() == undisturbed.discounts(), "{json}");
    }
}

#[test]
fn periodic_and_repeated_points_make_a_sound_tree() {
    let mut random = Random::new(11);
    for period in [1, 3, 256] {
        let x: Vec<f64> = (0..3 * 8192).map(|i| f64::from(i % period) / 25.0).collect();
        let y = x.iter().map(|_| random.below(2) as f64).collect();
        let mut model = warmed(Points::new(x, y).unwrap(), &local_and_global()[0]);
        for _ in 0..200 {
            model.set_point(random.below(3 * 8192), &any_point(&mut random)).unwrap();
        }
        assert_agrees(&model, &grid(model.points(), 9, 0.05), &format!("period {period}"));
    }
}
