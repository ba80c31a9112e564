//! Ticks for axes on which equal distances are equal ratios.

use std::f64::consts::LN_10;

use crate::scene::{Interval, Scale};
use crate::text::{significant, with_superscript};

/// Round factors, the most wanted first.
const FACTORS: [f64; 9] = [2.0, 10.0, 1.1, 1.01, 1.001, 1e3, 1e6, 1e12, 1.0001];

/// Zero, powers of ten and, where there is room, round multiples of them, on an axis that is linear below
/// `threshold`. They are at least 1/`at_most` of the axis apart.
pub fn decades(scale: Scale, threshold: f64, at_most: usize) -> Vec<(f64, String)> {
    let least_ratio = scale.positions().width() / at_most as f64;
    let multiples: &[f64] = match least_ratio.exp() {
        ..=2.0 => &[1.0, 5.0, 2.0],
        ..=3.0 => &[1.0, 3.0],
        _ => &[1.0],
    };
    let stride = (least_ratio / LN_10).ceil() as i32;
    let mut wanted = vec![0.0];
    for &multiple in multiples {
        let exponents = exponents(scale.range(), threshold).filter(|exponent| exponent % stride == 0);
        wanted.extend(exponents.flat_map(|exponent| either_sign(multiple, exponent)));
    }
    let values = spaced(scale, wanted, at_most);
    let is_plain = values.iter().all(|value| *value == 0.0 || (1e-4..1e6).contains(&value.abs()));
    values.into_iter().map(|value| (value, label(value, is_plain).replace('-', "−"))).collect()
}

/// The unlabelled marks by which a logarithmic axis is known at a glance, as many as `length` pixels can hold.
pub fn minor(scale: Scale, threshold: f64, length: f64) -> Vec<f64> {
    let multiples = match length * LN_10 / scale.positions().width() {
        60.0.. => 9,
        8.0.. => 1,
        _ => 0,
    };
    let decade = |exponent| (1..=multiples).flat_map(move |multiple| either_sign(multiple.into(), exponent));
    let values = exponents(scale.range(), threshold).flat_map(decade);
    values.filter(|&value| value.abs() >= threshold && scale.range().contains(value)).collect()
}

/// For an axis of lengths along a logarithmic one: those over which x grows by a round factor.
pub fn factors(scale: Scale, at_most: usize) -> Vec<(f64, String)> {
    let tick = |length: f64| (length, format!("×{}", label(length.exp(), length < 10.0)));
    spaced(scale, FACTORS.map(f64::ln).into(), at_most).into_iter().map(tick).collect()
}

/// Each of `wanted` that is on the axis and leaves room for those before it, from left to right.
pub fn spaced(scale: Scale, wanted: Vec<f64>, at_most: usize) -> Vec<f64> {
    let mut kept: Vec<f64> = Vec::new();
    for value in wanted.into_iter().filter(|&value| scale.range().contains(value)) {
        let distance = |other: f64| (scale.fraction(value) - scale.fraction(other)).abs();
        if kept.iter().all(|&other| distance(other) * at_most as f64 > 0.8) {
            kept.insert(kept.partition_point(|&other| other < value), value);
        }
    }
    kept
}

/// From the largest in `range` down to that of the threshold.
fn exponents(range: Interval, threshold: f64) -> impl Iterator<Item = i32> {
    let largest = range.high().max(-range.low());
    (threshold.log10().floor() as i32..=largest.log10().floor() as i32).rev()
}

fn either_sign(multiple: f64, exponent: i32) -> [f64; 2] {
    [multiple, -multiple].map(|multiple| multiple * 10f64.powi(exponent))
}

/// 0.002, or else 2×10⁻³.
pub fn label(value: f64, is_plain: bool) -> String {
    let exponent = (value.abs().log10() + 1e-9).floor();
    if is_plain || value == 0.0 || exponent == 0.0 {
        return significant(value, 6);
    }
    let power = match exponent {
        -1.0 => "10⁻¹".to_owned(),
        ..0.0 => with_superscript("10⁻", -exponent as usize),
        _ => with_superscript("10", exponent as usize),
    };
    match (value / 10f64.powf(exponent)).round() {
        1.0 => power,
        -1.0 => format!("-{power}"),
        multiple => format!("{multiple}×{power}"),
    }
}
