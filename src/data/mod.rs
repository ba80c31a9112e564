//! Where points come from: tables, classic data sets and seeded generators.

mod calendar;
mod dataset;
mod examples;
mod simulated;

pub use calendar::{date_ticks, format_date};
pub use dataset::{Axis, Dataset, MAX_ROWS};
pub use examples::{EXAMPLES, Example, Group};
pub use simulated::Truth;
