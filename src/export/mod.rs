//! The fit as text to take away: CSV tables, and scripts that compute it again.

mod language;
mod script;
mod tables;

pub use language::Language;
pub use script::{MOST_EMBEDDED_POINTS, script, script_data};
pub use tables::{curve_csv, points_csv};

/// The shortest text that reads back as `value`, which is finite.
fn exact(value: f64) -> String {
    zmij::Buffer::new().format_finite(value).trim_end_matches(".0").to_owned()
}
