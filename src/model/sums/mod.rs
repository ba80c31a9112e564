//! Fits whose cost does not grow with the number of points.
//!
//! A local polynomial of degree 3 or less in one input is summed from a tree of blocks, and a global fit
//! with any basis comes from [`Triangles`]. Both are built when first needed and kept current through edits.
//! Neither depends on the kernel or the prior. docs/performance.md explains the method.

mod chebyshev;
mod draft;
mod local;
mod moments;
mod nearest;
mod patchwork;
mod pool;
mod profile;
mod proxies;
mod quantiles;
mod regression;
mod routes;
mod sapling;
mod slack;
mod tree;
mod triangles;
mod walk;
mod weights;

pub(super) use local::LocalSolver;
pub(super) use quantiles::Quantiles;
pub(super) use routes::{Sums, Unfinished};
pub(super) use tree::Entry;
pub(super) use triangles::Triangles;
pub(super) use weights::Weights;
