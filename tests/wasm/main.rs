//! The WebAssembly boundary, run in a browser by wasm-bindgen-test.
#![cfg(all(target_arch = "wasm32", feature = "web"))]

mod model;
