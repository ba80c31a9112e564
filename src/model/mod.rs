//! The mathematics. It imports no sibling module.
//!
//! [`Model`] fits numeric inputs and [`CustomModel`] fits any type that has a [`Metric`] and a [`Basis`].
//! Both feed one solver. Equation numbers are those of Andrew W. Moore, "Locally Weighted Bayesian
//! Regression", unless they name Drew Bagnell, "Bayesian Linear Regression".

mod basis;
mod belief;
mod calibration;
mod cells;
mod chi_squared;
mod columns;
mod custom;
mod edits;
mod error;
mod fitted;
mod framed_basis;
mod householder;
mod inspect;
mod job;
mod json;
mod kernel;
mod lanes;
mod leave_one_out;
mod metric;
mod names;
mod natural;
mod options;
mod outliers;
mod points;
mod posterior;
mod predict;
mod prior;
mod resolve;
mod resolve_prior;
mod sample;
mod scores;
mod settings;
mod solution;
mod solver;
mod student_t;
mod suggest;
mod sums;
mod ties;
mod width;
mod window;

pub use basis::{Basis, BasisFamily, Frame, Functions, MAX_COEFFICIENTS, MAX_DEGREE, Scale};
pub use belief::{Belief, Ellipse};
pub use calibration::{Calibration, CalibrationPlan, Coverage, Quantile, Rate, Truth};
pub use chi_squared::ScaledInverseChiSquared;
pub use custom::CustomModel;
pub use error::{Error, Improper};
pub use fitted::Model;
pub use inspect::{Matrices, Stage};
pub use job::{Goal, PredictionJob};
pub use json::{from_json, to_json};
pub use kernel::{Kernel, Reach, Shape};
pub use metric::{Distance, Metric};
pub use natural::NaturalParameters;
pub use options::{
    BasisKind, BasisOptions, DistanceKind, KernelKind, KernelOptions, Options, PerInput, PriorKind,
    PriorOptions,
};
pub use points::{MAX_INPUTS, MAX_POINTS, Point, Points};
pub use posterior::Posterior;
pub use predict::Prediction;
pub use prior::{Prior, Variance};
pub use sample::{Draw, MAX_DRAWS, Sampler};
pub use settings::{Count, Noise, Settings};
pub use solution::{Estimate, Statistics};
pub use student_t::StudentT;
pub use window::Footprint;
