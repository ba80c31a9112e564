//! Leave-one-out scores, the evidence and calibration, against brute force.

use crate::support::*;
use localbayes::model::{Calibration, CalibrationPlan, Coverage, Kernel, Model, Reach, Shape, Truth};
use nalgebra::DMatrix;
use serde_json::json;
use statrs::distribution::{Continuous, StudentsT};
use statrs::function::gamma::ln_gamma;
use std::f64::consts::{PI, TAU};

#[test]
fn the_leave_one_out_score_equals_refitting_without_each_point() {
    let mut random = Random::new(2);
    let data = with(&random.wave(25, 0.3), json!({ "weights": random.uniforms(25, 0.2, 3.0) }));
    for kernel in
        [json!({ "kind": "none" }), json!({ "width": 0.7 }), json!({ "kind": "tricube", "width": 3 })]
    {
        let model = fit(with(&data, json!({ "kernel": kernel, "basis": { "degree": 2 } })));
        let density = |i: usize| {
            let mut others = model.clone();
            let point = others.remove_point(i).unwrap();
            let at = others.estimate(&point.x).unwrap();
            let scale = (at.sigma_sq * (at.leverage + 1.0 / point.weight)).sqrt();
            StudentsT::new(at.mean, scale, at.dof).unwrap().ln_pdf(point.y)
        };
        let score = model.leave_one_out(&model.settings().kernel, &model.held_out_points()).unwrap();
        assert_near(score, mean((0..25).map(density)), 1e-9, "score");
    }
}

#[test]
fn no_width_on_a_fine_grid_beats_the_automatic_one() {
    for (seed, count, noise) in [(0, 30, 0.3), (1, 100, 0.01), (2, 100, 1.0), (3, 250, 1e-5)] {
        let model = fit_line(Random::new(seed).wave(count, noise));
        let score = |kernel: &Kernel| model.leave_one_out(kernel, &model.held_out_points()).unwrap();
        let at = |ln: f64| {
            score(&Kernel::Local {
                shape: Shape::Gaussian,
                reach: Reach::Width(vec![ln.exp()]),
                widen: false,
            })
        };
        let best = linspace(-6.0, 2.9, 60).into_iter().map(at).fold(f64::MIN, f64::max);
        assert!(score(&model.settings().kernel) > best - 1e-3, "seed {seed}");
    }
}

#[test]
fn the_evidence_is_a_multivariate_t_or_normal_density() {
    let mut random = Random::new(4);
    let data = with(&random.wave(12, 0.3), json!({ "weights": random.uniforms(12, 0.2, 3.0) }));
    let [unknown, known] = [0, 1].map(|k| fit(with(&data, assorted_settings().remove(k))));
    // The squared Mahalanobis distance of y from the prior curve, and the log determinant.
    let quadratic = |model: &Model, covariance: DMatrix<f64>, sigma_sq: f64| {
        let points = model.points();
        let z = DMatrix::from_fn(12, covariance.nrows(), |i, j| model.basis_at(points.x(i))[j]);
        let noise = DMatrix::from_fn(12, 12, |i, j| if i == j { sigma_sq / points.weight(i) } else { 0.0 });
        let total = noise + &z * covariance * z.transpose();
        let r = DMatrix::from_fn(12, 1, |i, _| points.y(i) - model.prior_curve(points.x(i)));
        (r.dot(&(total.clone().try_inverse().unwrap() * &r)), total.determinant().ln())
    };

    let (distance, ln_det) =
        quadratic(&unknown, DMatrix::from_partial_diagonal(3, 3, &[4.0, 9.0, 2.0]) * 0.2, 0.2);
    let t =
        ln_gamma(7.5) - ln_gamma(1.5) - 6.0 * (3.0 * PI).ln() - 0.5 * ln_det - 7.5 * (distance / 3.0).ln_1p();
    assert_near(unknown.evidence().unwrap(), t, 1e-9, "unknown noise");

    let (distance, ln_det) = quadratic(&known, DMatrix::from_row_slice(2, 2, &[2.0, -0.9, -0.9, 0.7]), 0.1);
    assert_near(known.evidence().unwrap(), -0.5 * (12.0 * TAU.ln() + ln_det + distance), 1e-9, "known noise");
}

#[test]
fn the_evidence_needs_a_proper_global_model() {
    let global = json!({ "x": [], "y": [], "kernel": { "kind": "none" } });
    assert_near(fit(global.clone()).evidence().unwrap(), 0.0, 1e-14, "no data is certain");
    let refused = |changes| fit(with(&global, changes)).evidence().unwrap_err().option;
    assert_eq!(refused(json!({ "kernel": { "width": 1 } })), "kernel");
    assert_eq!(refused(json!({ "prior": { "sigmaBetaSq": [1, "flat"] } })), "prior");
    assert_eq!(refused(json!({ "noise": "outlier-tolerant" })), "noise");
}

fn calibrate(model: &Model, truth: fn(f64) -> f64, seed: u32, rounds: usize) -> Vec<Coverage> {
    let plan = CalibrationPlan { queries: vec![5.0], level: 0.95, seed, rounds };
    let mut job = Calibration::new(model, plan, &mut |x| Truth { mean: truth(x[0]), noise: 0.3 }).unwrap();
    while !job.is_done() {
        job.advance();
    }
    job.coverage().to_vec()
}

#[test]
fn calibration_finds_the_known_coverage_of_least_squares() {
    let flat = json!({ "n0": 0, "sigmaBetaSq": ["flat", "flat"] });
    let model = fit(
        json!({ "x": [0, 2, 3, 9], "y": [0, 0, 0, 0], "weights": [1, 4, 0.5, 2], "kernel": { "kind": "none" }, "prior": flat }),
    );
    let coverage = calibrate(&model, |x| 1.0 - x, 1, 6000);
    // P(|t₂| < z) = z/√(2 + z²) is what the normal's multiplier really covers.
    let plug_in = 1.959964 / (2.0 + 1.959964f64.powi(2)).sqrt();
    for (way, expected) in coverage.iter().zip([0.95, plug_in, 0.95, plug_in]) {
        for rate in [way.credible[0], way.predictive[0]] {
            assert_eq!(rate.trials, 6000);
            assert_near(rate.value(), expected, 4.0 * rate.error(), "coverage");
        }
    }
    assert_eq!(calibrate(&model, f64::sin, 2, 50), calibrate(&model, f64::sin, 2, 50));
}

#[test]
fn counting_every_point_makes_a_narrow_kernels_bands_too_narrow() {
    let model = fit(with(&Random::new(0).wave(400, 0.3), json!({ "kernel": { "width": 0.2 } })));
    let coverage = calibrate(&model, f64::sin, 1, 400);
    assert!(
        coverage[0].predictive[0].value() > 0.92 && coverage[2].predictive[0].value() < 0.6,
        "{coverage:?}"
    );
}

#[test]
fn the_automatic_width_of_large_data_is_not_left_to_luck() {
    use rand::{RngExt, SeedableRng};
    // For sin x on 0 to 10 with noise 0.3, the asymptotically best Gaussian width is (σ²·10/(2√π·N·½))^(1/5).
    let count = 20_000;
    let best = (0.9 / (std::f64::consts::PI.sqrt() * f64::from(count))).powf(0.2);
    for seed in 0..25 {
        let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
        let x: Vec<f64> = (0..count).map(|_| 10.0 * rng.random::<f64>()).collect();
        let y = x.iter().map(|x| x.sin() + 0.3 * rng.sample::<f64, _>(rand_distr::StandardNormal)).collect();
        let points = localbayes::model::Points::new(x, y).unwrap();
        let model =
            localbayes::model::Model::fit(points, &options(json!({ "basis": { "degree": 1 } }))).unwrap();
        let width = model.width_at(&[5.0]).unwrap()[0];
        assert!((best / 3.0..3.0 * best).contains(&width), "seed {seed}: {width} against {best}");
    }
}

#[test]
fn the_automatic_curve_runs_between_replicated_levels() {
    let x: Vec<f64> = (0..20).map(|i| f64::from(i % 5)).collect();
    let y: Vec<f64> = x.iter().zip(Random::new(3).uniforms(20, -0.1, 0.1)).map(|(x, e)| x * x + e).collect();
    let model = fit_line(json!({ "x": x, "y": y }));
    for level in [0.0, 1.0, 2.0, 3.0] {
        // The chord between two levels passes a quarter above the parabola.
        let halfway: f64 = level + 0.5;
        assert_near(model.estimate(&[halfway]).unwrap().mean, halfway.powi(2) + 0.25, 0.1, "halfway");
    }

    let groups = fit_line(json!({ "x": [0, 0, 0, 1, 1, 1], "y": [9.9, 10, 10.1, 19.9, 20, 20.1] }));
    assert_near(groups.estimate(&[0.25]).unwrap().mean, 12.5, 0.01, "a quarter of the way");
}

#[test]
fn the_automatic_curve_keeps_to_well_measured_levels() {
    let weekdays: Vec<_> = [10.0, 10.0, 10.0, 10.0, 10.0, 3.0, 2.0]
        .into_iter()
        .enumerate()
        .map(|(day, y)| (day as f64, y))
        .collect();
    let doses: Vec<_> = (0..7).map(|step| 2f64.powi(step)).map(|x| (x, 10.0 * x / (x + 4.0))).collect();
    for levels in [weekdays, doses] {
        let noise = Random::new(7).uniforms(7 * 20, -0.2, 0.2);
        let (x, y): (Vec<_>, Vec<_>) =
            levels.iter().cycle().zip(noise).map(|(&(x, y), e)| (x, y + e)).unzip();
        for kind in ["gaussian", "tricube", "uniform"] {
            let model = fit(json!({ "x": x, "y": y, "kernel": { "kind": kind } }));
            for &(x, y) in &levels {
                assert_near(model.estimate(&[x]).unwrap().mean, y, 0.1, &format!("{kind} at {x}"));
            }
        }
    }
}
