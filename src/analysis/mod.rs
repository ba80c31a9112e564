//! The numbers behind every picture, readout and export. Each is computed when first asked for and kept
//! while it is in use, so a hidden view costs nothing.

mod beliefs;
mod cache;
mod context;
mod coverage;
mod curve;
mod experiment;
mod fresh_fits;
mod grid;
mod jobs;
mod local;
mod map;
mod maximum;
mod names;
mod noise;
mod outliers;
mod precisions;
mod process;
mod report;
mod stepping;
mod sums;
mod sweep;
mod thinning;
mod working;

pub use beliefs::Beliefs;
pub use cache::{Cache, Job, JobSlot, Progressive, Slot};
pub use context::{Analysis, FitKey, MOST_REFITTED};
pub use coverage::{ROUNDS, Simulation};
pub use curve::{CURVE_SAMPLES, Curve, CurveKind};
pub use experiment::{Place, Score};
pub use fresh_fits::{FRESH_SAMPLES, FreshFits, LARGEST_FRESH_SAMPLE};
pub use grid::Grid;
pub use local::{LocalPosterior, MOST_MARKS};
pub use map::Map;
pub use maximum::{Maximum, varied};
pub use names::{axis_title, coefficient_names, coefficient_unit, feature_formulas, unit_in};
pub use noise::NoiseBand;
pub use process::{ProcessUpdate, ProcessWorking};
pub use report::Report;
pub use stepping::{LEAST_STEPPED, RunningSum};
pub use sweep::{Setting, Sweep, swept_basis};
pub use thinning::Thinned;
pub use working::Working;
