//! CSV, with every number in full.

use csv::{QuoteStyle, Writer, WriterBuilder};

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
    csv(&axes, points.len(), |row, column| match column.checked_sub(points.inputs()) {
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
    csv(&axes, curve.x.len(), |row, column| match column.checked_sub(inputs) {
        None => queries[row * inputs + column],
        Some(band) => columns[band].2[row],
    })
}

/// A column for each of `axes`, and `rows` rows of `value(row, column)`.
pub(super) fn csv(axes: &[Axis], rows: usize, value: impl Fn(usize, usize) -> f64) -> String {
    let headings: Vec<String> = axes.iter().map(|axis| heading(&axis.title)).collect();
    // Without a byte order mark, Excel assumes an older encoding.
    let mark = if headings.iter().all(|heading| heading.is_ascii()) { "" } else { "\u{feff}" };
    let cell = |value: f64, axis: &Axis| match value {
        _ if !value.is_finite() => String::new(),
        _ if axis.dates => format_date(value),
        _ => exact(value),
    };
    let mut bytes = Vec::from(mark);
    let mut write = || -> csv::Result<()> {
        WriterBuilder::new()
            .quote_style(QuoteStyle::Always)
            .from_writer(&mut bytes)
            .write_record(&headings)?;
        let mut body = Writer::from_writer(&mut bytes);
        for row in 0..rows {
            body.write_record(axes.iter().enumerate().map(|(column, axis)| cell(value(row, column), axis)))?;
        }
        Ok(())
    };
    write().expect("rows of one length are written to memory");
    String::from_utf8(bytes).expect("every cell is text")
}

/// A title that no spreadsheet takes for a formula, even one that splits cells at semicolons.
fn heading(title: &str) -> String {
    let (mut cell, mut starts_cell) = (String::new(), true);
    for character in title.chars().map(|character| if character.is_control() { ' ' } else { character }) {
        if starts_cell && matches!(character, '=' | '+' | '-' | '@') {
            cell.push('\'');
        }
        cell.push(character);
        starts_cell = character == ';' || (starts_cell && (character.is_whitespace() || character == '"'));
    }
    cell
}
