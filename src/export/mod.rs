//! The fit as text to take away: CSV tables, and scripts that compute it again.

mod script;
mod tables;
mod template;

pub use script::{Language, MOST_EMBEDDED_POINTS, script, script_data};
pub use tables::{curve_csv, points_csv};

/// The shortest text that reads back as `value`, which is finite.
fn exact(value: f64) -> String {
    let mut text = crate::model::to_json(&value);
    text.truncate(text.trim_end_matches(".0").len());
    text
}
