//! The WebAssembly boundary: the only code that knows about JavaScript or the browser.

mod model;
mod model_custom;
mod model_distributions;
mod table;

pub use model::ModelHandle;
