//! The parts of a regression, against textbook formulas, finite differences and numerical integration.

use crate::support::*;
use localbayes::model::inspect::posterior_at_stage;
use localbayes::model::{Model, Stage};
use nalgebra::DMatrix;
use serde_json::json;
use std::f64::consts::TAU;

fn models() -> Vec<Model> {
    let mut random = Random::new(11);
    let data = with(&random.wave(30, 0.3), json!({ "weights": random.uniforms(30, 0.2, 3.0) }));
    let mut models: Vec<Model> =
        assorted_settings().into_iter().map(|settings| fit(with(&data, settings))).collect();
    models.push(fit(with(&data, json!({ "distance": "circular", "period": 7, "kernel": { "width": 1 } }))));
    models
}

fn matrix(rows: &[Vec<f64>]) -> DMatrix<f64> {
    DMatrix::from_fn(rows.len(), rows.len(), |i, j| rows[i][j])
}

fn column(values: &[f64]) -> DMatrix<f64> {
    DMatrix::from_column_slice(values.len(), 1, values)
}

#[test]
fn moores_equations_on_the_matrices_give_the_posterior() {
    for model in models() {
        let (sums, posterior) = (model.matrices(&[6.0]).unwrap(), model.posterior(&[6.0]).unwrap());
        let (gram, p, moment) = (matrix(&sums.gram), matrix(&sums.prior_precision), column(&sums.moment));
        let beta0 = column(model.settings().prior.mean());
        let v = (&gram + &p).try_inverse().unwrap();
        let beta = &v * (&moment + &p * &beta0);
        let residual = sums.square + beta.dot(&(&gram * &beta)) - 2.0 * beta.dot(&moment);
        let penalty = (&beta - &beta0).dot(&(&p * (&beta - &beta0)));
        assert_all_near(&posterior.beta(), beta.as_slice(), 1e-9, "β");
        assert_all_near(&posterior.v().concat(), v.as_slice(), 1e-9, "V");
        assert_near(posterior.sum_of_squares(), residual + penalty, 1e-9, "S");
        assert_near(posterior.count(), sums.count, 1e-9, "count");

        let natural = model.natural_parameters(&[6.0], 30).unwrap();
        assert_all_near(&natural.to_moments().unwrap().0, beta.as_slice(), 1e-9, "μ");
        let prior = model.prior_belief(&[6.0]).unwrap();
        assert_all_near(&prior.v.concat(), p.try_inverse().unwrap().as_slice(), 1e-7, "prior V");
        let likelihood = model.likelihood(&[6.0], 1.0).unwrap();
        assert_all_near((gram * column(&likelihood.beta)).as_slice(), &sums.moment, 1e-8, "least squares");
    }
}

#[test]
fn the_slope_is_the_derivative_of_the_local_curve() {
    for model in models() {
        let (posterior, step) = (model.posterior(&[2.0]).unwrap(), 1e-4);
        let (ahead, behind) = (model.basis_at(&[2.5 + step]), model.basis_at(&[2.5 - step]));
        let derivative: Vec<f64> = ahead.iter().zip(&behind).map(|(a, b)| (a - b) / (2.0 * step)).collect();
        let (slope, expected) =
            (posterior.slope(&[2.5], 0), posterior.belief().at(&derivative).unwrap().curve());
        let rise = posterior.at(&[2.5 + step]).mean - posterior.at(&[2.5 - step]).mean;
        assert_near(slope.location, rise / (2.0 * step), 1e-7, "slope");
        assert_near(slope.scale, expected.scale, 1e-7, "its scale");
    }
}

#[test]
fn influence_is_how_the_mean_moves_with_each_y() {
    for model in models() {
        let mean = |model: &Model| model.estimate(&[6.0]).unwrap().mean;
        for (i, influence) in model.influence(&[6.0], &Vec::from_iter(0..30)).unwrap().into_iter().enumerate()
        {
            let mut nudged = model.clone();
            nudged.move_point(i, model.points().x(i), model.points().y(i) + 1.0).unwrap();
            assert_near(influence, mean(&nudged) - mean(&model), 1e-9, "influence");
        }
    }
}

#[test]
fn marginals_match_numerical_integration_of_prior_times_likelihood() {
    let y = [1.2, 0.4, 2.0];
    let prior = json!({ "n0": 5, "sigma0Sq": 0.5, "beta0": [0.3], "sigmaBetaSq": [2] });
    let model = fit(
        json!({ "x": [0, 1, 2], "y": y, "basis": { "degree": 0 }, "kernel": { "kind": "none" }, "prior": prior }),
    );
    let joint = |beta: f64, variance: f64| {
        let squares =
            5.0 * 0.5 + (beta - 0.3).powi(2) / 2.0 + y.iter().map(|y| (y - beta).powi(2)).sum::<f64>();
        variance.powf(-(5.0 / 2.0 + 1.0) - 4.0 / 2.0) * (-squares / (2.0 * variance)).exp()
    };
    let over_beta = |f: &dyn Fn(f64) -> f64| {
        linspace(-30.0, 30.0, 1201).into_iter().map(|beta| f(beta) * 0.05).sum::<f64>()
    };
    let over_variance = |f: &dyn Fn(f64) -> f64| {
        linspace(-6.0, 9.0, 151).into_iter().map(|s| f(s.exp()) * s.exp() * 0.1).sum::<f64>()
    };
    let total = over_beta(&|beta| over_variance(&|variance| joint(beta, variance)));
    let belief = model.posterior(&[0.0]).unwrap().belief();
    for at in [0.4, 1.0, 2.5] {
        let of_beta = over_variance(&|variance| joint(at, variance));
        assert_near(belief.coefficient(0).unwrap().density(at), of_beta / total, 1e-8, "β");
        assert_near(
            belief.noise().unwrap().density(at),
            over_beta(&|beta| joint(beta, at)) / total,
            1e-8,
            "σ²",
        );
        let normal = |beta: f64, variance: f64| {
            (-(at - beta).powi(2) / (2.0 * variance)).exp() / (TAU * variance).sqrt()
        };
        let of_new =
            over_beta(&|beta| over_variance(&|variance| joint(beta, variance) * normal(beta, variance)));
        assert_near(
            model.estimate(&[0.0]).unwrap().new_point(1.0).density(at),
            of_new / total,
            1e-8,
            "new point",
        );
    }
}

#[test]
fn a_contour_holds_its_share_of_the_draws() {
    for (model, stage) in models().iter().zip([Stage::Prior, Stage::Posterior].into_iter().cycle()) {
        let distribution = posterior_at_stage(model, stage, &[8.0]).unwrap();
        let ellipse = distribution.belief().contour(1, 0, 0.8).unwrap();
        let to_circle = DMatrix::from_fn(2, 2, |i, j| ellipse.axes[j][i]).try_inverse().unwrap();
        let radius =
            |[a, b]: [f64; 2]| (&to_circle * column(&[a - ellipse.center[0], b - ellipse.center[1]])).norm();
        assert_near(radius(ellipse.point(2.0)), 1.0, 1e-9, "on the contour");
        let draws = distribution.draws(1, 5000).unwrap();
        assert_share(draws.iter().map(|draw| radius([draw.beta[1], draw.beta[0]]) < 1.0), 0.8, "inside");
    }
}

#[test]
fn a_flat_coefficient_leaves_the_others_their_prior() {
    let prior = json!({ "n0": 3, "sigma0Sq": 2, "beta0": [0, 1], "sigmaBetaSq": ["flat", 8] });
    let belief = fit(json!({ "x": [], "y": [], "kernel": { "kind": "none" }, "prior": prior }))
        .prior_belief(&[0.0])
        .unwrap();
    let slope = belief.coefficient(1).unwrap();
    assert_eq!((belief.coefficient(0), belief.contour(0, 1, 0.5)), (None, None));
    assert_all_near(&[slope.location, slope.scale, slope.dof], &[1.0, 4.0, 3.0], 1e-14, "eq. 6");
}

#[test]
fn the_likelihood_of_one_point_is_a_strip() {
    let model = fit(
        json!({ "x": [2], "y": [3], "xScale": { "center": 0, "halfRange": 1 }, "kernel": { "kind": "none" } }),
    );
    let ellipse = model.likelihood(&[0.0], 1.0).unwrap().contour(0, 1, 1.0 - (-0.5f64).exp()).unwrap();
    let outline: Vec<[f64; 2]> =
        linspace(0.0, TAU, 1000).into_iter().map(|angle| ellipse.point(angle)).collect();
    let furthest = |of: &dyn Fn(&[f64; 2]) -> f64| outline.iter().map(of).fold(0.0, f64::max);
    assert_near(furthest(&|[a, b]| (a + 2.0 * b - 3.0).abs()), 1.0, 1e-2, "one σ from the point");
    assert!(furthest(&|[a, _]| *a) > 1e5);
}
