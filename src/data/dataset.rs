//! Points together with what their axes mean.

use serde::{Deserialize, Serialize};

use super::Truth;

/// The most rows that a table, and the most points that a simulated data set, may have.
pub const MAX_ROWS: usize = 5_000_000;

/// What the numbers along one axis mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Axis {
    /// With units: "Time after impact (ms)".
    pub title: String,
    /// Whether the values are Unix seconds, UTC, to be shown as dates.
    pub dates: bool,
}

impl Axis {
    /// An axis of plain numbers.
    pub fn titled(title: &str) -> Self {
        Self { title: title.into(), dates: false }
    }
}

/// Points to fit. Every number is finite, and no weight is negative.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dataset {
    pub inputs: Vec<Axis>,
    pub output: Axis,
    /// Row-major: `inputs.len()` values a point.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub weights: Option<Vec<f64>>,
    /// The length of one turn, if the input is circular. The inputs then lie in `0..period`.
    pub period: Option<f64>,
    /// Who collected or published the data.
    pub credit: String,
    /// The curve that the points were drawn from, if they are simulated.
    pub truth: Option<Truth>,
}
