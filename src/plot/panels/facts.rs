//! Rows of numbers for the page to show as a table.

use serde::Serialize;

use super::query_line;
use crate::model::{StudentT, to_json};
use crate::plot::stage::Stage;
use crate::text::{percent, significant, to_resolution};

/// A name, a value and its interval.
type Fact = [String; 3];

/// A value, and the ends of its interval.
type Estimate = [f64; 3];

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
struct Facts {
    /// The query's place along the main plot.
    query: String,
    level: String,
    rows: Vec<[String; 3]>,
}

/// The readout of a panel that shows `rows` about the query.
pub fn table(stage: &Stage, rows: Vec<Fact>) -> String {
    let scene = stage.scene();
    to_json(&Facts { query: query_line::written(scene), level: percent(scene.display().level), rows })
}

/// A number with no interval. NaN shows as a dash.
pub fn plain(stage: &Stage, key: &str, value: f64) -> Fact {
    [stage.text.get(key).to_owned(), significant(value, 3), String::new()]
}

/// Rows in the same units, all with the digits that the tightest interval warrants.
pub fn uncertain(stage: &Stage, rows: &[(&str, Option<Estimate>)]) -> Vec<Fact> {
    let step_for =
        |[value, low, high]: Estimate| ((high - value).min(value - low) / 25.0).max(1e-12 * value.abs());
    let step = rows.iter().filter_map(|(_, estimate)| estimate.map(step_for)).fold(f64::INFINITY, f64::min);
    let written = |number: f64| {
        // The far end of a heavy tail would fill the row with digits.
        let text = if step.is_normal() && number.abs() < 1e13 * step {
            to_resolution(number, step)
        } else {
            significant(number, 3)
        };
        text.replace('-', "−")
    };
    let row = |&(key, estimate): &(&str, Option<Estimate>)| {
        let Some([value, low, high]) = estimate.map(|numbers| numbers.map(written)) else {
            return plain(stage, key, f64::NAN);
        };
        [
            stage.text.get(key).to_owned(),
            value,
            stage.text.fill("facts.range", &[("low", &low), ("high", &high)]),
        ]
    };
    rows.iter().map(row).collect()
}

/// The centre of a t distribution, and its interval at the level on show.
pub fn central(stage: &Stage, t: Option<StudentT>) -> Option<Estimate> {
    let (low, high) = t?.interval(stage.scene().display().level);
    Some([t?.location, low, high])
}
