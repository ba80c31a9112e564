//! The distributions against tests/reference/distributions.py.

use crate::support::{assert_near, numbers};
use localbayes::model::{ScaledInverseChiSquared, StudentT};
use serde_json::Value;

fn table(name: &str) -> Vec<[f64; 4]> {
    let tables: Value = serde_json::from_str(include_str!("../reference/distributions.json")).unwrap();
    tables[name].as_array().unwrap().iter().map(|row| numbers(row).try_into().unwrap()).collect()
}

#[test]
fn the_t_quantile_has_ten_digits() {
    for [dof, level, quantile, _] in table("studentT") {
        let t = StudentT { location: 0.0, scale: 1.0, dof };
        assert_near(t.interval(level).1 / quantile, 1.0, 1e-10, &format!("ν = {dof}, level {level}"));
    }
}

#[test]
fn the_t_density_and_cdf_match() {
    for [dof, level, quantile, density] in table("studentT") {
        let (t, what) = (StudentT { location: 0.0, scale: 2.0, dof }, format!("ν = {dof}, level {level}"));
        assert_near(2.0 * t.density(2.0 * quantile) / density, 1.0, 1e-10, &what);
        assert_near(t.cdf(-2.0 * quantile), 0.5 - 0.5 * level, 1e-9, &what);
        assert_near(t.cdf(2.0 * quantile), 0.5 + 0.5 * level, 1e-9, &what);
        assert_near(t.quantile(0.5 - 0.5 * level) / quantile, -2.0, 1e-9, &what);
    }
}

#[test]
fn infinite_degrees_of_freedom_give_the_normal() {
    let normal = StudentT { location: 1.0, scale: 1.0, dof: f64::INFINITY };
    assert_near(normal.quantile(0.975), 2.959963984540054, 1e-12, "quantile");
    assert_near(normal.cdf(2.0), 0.8413447460685429, 1e-10, "cdf");
    assert_near(normal.density(1.0), 0.3989422804014327, 1e-15, "density");
}

#[test]
fn the_noise_distribution_matches() {
    for [dof, p, quantile, density] in table("inverseChiSquared") {
        let (noise, what) = (ScaledInverseChiSquared::new(dof, 3.0).unwrap(), format!("ν = {dof}, p = {p}"));
        assert_near(noise.quantile(p) / quantile, 3.0, 3e-7, &what);
        assert_near(noise.cdf(3.0 * quantile), p, 1e-7, &what);
        assert_near(3.0 * noise.density(3.0 * quantile) / density, 1.0, 1e-7, &what);
    }
}

#[test]
fn the_noise_has_a_mean_only_above_two_degrees_of_freedom() {
    let noise = |dof| ScaledInverseChiSquared::new(dof, 3.0).unwrap();
    assert_eq!((noise(4.0).mean(), noise(4.0).mode(), noise(1.5).mean()), (6.0, 2.0, f64::INFINITY));
}

#[test]
fn quantiles_rise_with_p_for_any_degrees_of_freedom() {
    let ps = [0.0, 1e-300, 1e-17, 1e-3, 0.5, 0.999, 1.0 - 1e-16, 1.0];
    for dof in [1e-300, 1e-9, 0.004, 0.7, 30.0, 3e4, 1e100] {
        let t = StudentT { location: 0.0, scale: 1.0, dof };
        let noise = ScaledInverseChiSquared::new(dof, 1.0).unwrap();
        for quantiles in [ps.map(|p| t.quantile(p)), ps.map(|p| noise.quantile(p))] {
            assert!(quantiles.is_sorted(), "ν = {dof}: {quantiles:?}");
        }
    }
}

#[test]
fn an_interval_of_no_scale_is_a_point_even_where_the_quantile_overflows() {
    assert_eq!(StudentT { location: 5.0, scale: 0.0, dof: 1e-3 }.interval(0.95), (5.0, 5.0));
}
