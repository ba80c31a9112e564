//! CSV, with every number in full.

use super::exact;
use crate::analysis::Analysis;
use crate::data::{Axis, format_date};
use crate::scene::Scene;
use crate::text::percent;

/// Every point: its inputs, its output and, if any point has one, its weight.
pub fn points_csv(scene: &Scene) -> String {
    let (points, source) = (scene.points(), scene.source());
    let mut axes = source.inputs.clone();
    axes.push(source.output.clone());
    axes.extend(points.weights().map(|_| Axis::titled("weight")));
    csv(&axes, points.len(), &|row, column| match column.checked_sub(points.inputs()) {
        None => points.x(row)[column],
        Some(0) => points.y(row),
        Some(_) => points.weight(row),
    })
}

/// The mean and both bands across the main plot. Their cells are empty where the posterior is improper.
pub fn curve_csv(analysis: &Analysis) -> String {
    let (curve, source) = (analysis.curve(), analysis.scene.source());
    let (queries, bands) = (analysis.queries_along(&curve.x), &curve.bands);
    let level = percent(analysis.scene.display().level);
    let columns = [
        ("", "mean", &bands.mean),
        (&*level, " credible lower", &bands.credible_lower),
        (&*level, " credible upper", &bands.credible_upper),
        (&*level, " predictive lower", &bands.predictive_lower),
        (&*level, " predictive upper", &bands.predictive_upper),
    ];
    let (mut axes, inputs) = (source.inputs.clone(), source.inputs.len());
    for (level, name, _) in columns {
        axes.push(Axis { title: level.to_owned() + name, dates: source.output.dates });
    }
    csv(&axes, curve.x.len(), &|row, column| match column.checked_sub(inputs) {
        None => queries[row * inputs + column],
        Some(band) => columns[band].2[row],
    })
}

/// A column for each of `axes`, and `rows` rows of `value(row, column)`.
pub(super) fn csv(axes: &[Axis], rows: usize, value: &dyn Fn(usize, usize) -> f64) -> String {
    let headings: Vec<String> = axes.iter().map(|axis| heading(&axis.title)).collect();
    let mut text = headings.join(",");
    if !text.is_ascii() {
        // Without a byte order mark, Excel assumes an older encoding.
        text.insert(0, '\u{feff}');
    }
    for row in 0..rows {
        for (column, axis) in axes.iter().enumerate() {
            text.push(if column == 0 { '\n' } else { ',' });
            match value(row, column) {
                value if !value.is_finite() => {}
                value if axis.dates => text += &format_date(value),
                value => text += &exact(value),
            }
        }
    }
    text + "\n"
}

/// A quoted cell that no spreadsheet takes for a formula, even one that splits cells at semicolons.
fn heading(title: &str) -> String {
    let (mut cell, mut starts_cell) = (String::from('"'), true);
    for character in title.chars().map(|character| if character.is_control() { ' ' } else { character }) {
        match character {
            '=' | '+' | '-' | '@' if starts_cell => cell.push('\''),
            '"' => cell.push('"'),
            _ => {}
        }
        cell.push(character);
        starts_cell = character == ';' || (starts_cell && (character.is_whitespace() || character == '"'));
    }
    cell + "\""
}
