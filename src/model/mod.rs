//! The mathematics. It imports no sibling module.
//!
//! [`Model`] fits numeric inputs and [`CustomModel`] fits any type that has a [`Metric`] and a [`Basis`].
//! Both feed one solver. Equation numbers are those of Andrew W. Moore, "Locally Weighted Bayesian
//! Regression", unless they name Drew Bagnell, "Bayesian Linear Regression".
//!
//! Each group of modules below imports only from the groups above it.

// Plumbing and plain mathematics.
mod chebyshev;
mod distributions;
mod error;
mod json;
mod numeric;
mod once;
mod per_input;
pub mod slices;

// The data, and the choices that a fit depends on.
mod basis;
mod kernel;
mod metric;
mod points;
mod prior;
mod settings;
mod transform;

// One regression, the ways to gather its sums, and a fit that makes one at any query.
mod fit;
mod index;
mod solver;

// What is done with a fit.
mod indexing;
pub mod inspect;
mod job;
mod robust;
pub mod select;

// The two public models.
mod checkpoint;
mod custom;
mod editable;

pub use basis::{
    Basis, BasisFamily, BasisKind, BasisOptions, Bumps, Centres, Fourier, Frame, Functions, MAX_BUMPS,
    MAX_COEFFICIENTS, MAX_DEGREE, Polynomial, Process, Scale, Steps, Term, monomial, variable,
};
pub use checkpoint::Checkpoint;
pub use custom::CustomModel;
pub use distributions::{ScaledInverseChiSquared, StudentT};
pub use editable::Model;
pub(crate) use error::allowed_variance;
pub use error::{Error, Improper};
pub use fit::Fit;
pub use indexing::Indexing;
pub use inspect::{
    Coefficient, Draw, Expansion, MAX_DRAWS, Matrices, Regression, Ridge, Sampler, Stage, Update,
};
pub use job::{Goal, PredictionJob, local_queries_per_slice};
pub use json::{from_json, to_json};
pub use kernel::{Footprint, Kernel, KernelKind, KernelOptions, Reach, SHARE_OF_SPACING, Shape};
pub use metric::{Distance, DistanceKind, Metric};
pub use per_input::PerInput;
pub(crate) use points::spread_evenly;
pub use points::{MAX_INPUTS, MAX_POINTS, Point, Points};
pub(crate) use prior::{BasisChange, N0};
pub use prior::{PerCoefficient, Prior, PriorKind, PriorOptions, Variance};
pub use select::{
    Calibration, CalibrationPlan, Coverage, EvidenceSearch, Free, Quantile, Rate, ScoredPrior, Truth, Vary,
};
pub(crate) use settings::Suggest;
pub use settings::{Count, Noise, Options, Settings};
pub use solver::{Belief, Ellipse, Estimate, NaturalParameters, Posterior, Prediction, Statistics};
pub use transform::{XTransform, XTransformKind};
