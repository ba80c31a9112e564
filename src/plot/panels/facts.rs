//! Rows of numbers for the page to show as a table.

use serde::Serialize;

use super::query_line;
use crate::model::{StudentT, to_json};
use crate::plot::stage::Stage;
use crate::text::{percent, significant, to_resolution};

/// A name, a value and its interval.
pub type Fact = [String; 3];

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

/// A value and its interval, with the digits that the interval warrants.
pub fn uncertain(stage: &Stage, key: &str, estimate: Option<(f64, (f64, f64))>) -> Fact {
    let Some((value, (low, high))) = estimate else { return plain(stage, key, f64::NAN) };
    let step = ((high - value).min(value - low) / 50.0).max(1e-12 * value.abs());
    let [value, low, high] = [value, low, high].map(|number| {
        let text = if step.is_normal() { to_resolution(number, step) } else { significant(number, 3) };
        text.replace('-', "−")
    });
    [stage.text.get(key).to_owned(), value, stage.text.fill("facts.range", &[("low", &low), ("high", &high)])]
}

/// The centre of a t distribution, and its interval at the level on show.
pub fn central(stage: &Stage, key: &str, t: Option<StudentT>) -> Fact {
    uncertain(stage, key, t.map(|t| (t.location, t.interval(stage.scene().display().level))))
}
