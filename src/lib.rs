//! Bayesian linear regression and locally weighted Bayesian regression, with exact Student-t bands.

pub mod analysis;
pub mod data;
pub mod editor;
pub mod export;
pub mod model;
pub mod plot;
pub mod scene;
pub mod text;
#[cfg(feature = "web")]
#[doc(hidden)] // Public only for its tests.
pub mod web;

/// Runs the manual's Rust examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
