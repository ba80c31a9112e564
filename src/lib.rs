//! Bayesian linear regression and locally weighted Bayesian regression, with exact Student-t bands.

pub mod data;
pub mod model;
#[cfg(feature = "web")]
#[doc(hidden)] // Public only for its tests.
pub mod web;
