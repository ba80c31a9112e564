//! The WebAssembly boundary: the only code that knows about JavaScript or the browser.

mod table;
