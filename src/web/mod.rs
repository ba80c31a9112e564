//! The WebAssembly boundary: the only code that knows about JavaScript or the browser.

mod canvas;
mod clock;
mod editor;
mod editor_numbers;
mod export;
mod held;
mod homework;
mod long_text;
mod memory;
mod model;
mod model_custom;
mod model_distributions;
mod panic;
mod pieces;
mod scene;
mod share;
mod simulation;
mod table;
mod thumbnail;

pub use model::ModelHandle;
