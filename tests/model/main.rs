//! The model against independent computations.

mod reference;
mod support;
