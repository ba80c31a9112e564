//! A panic reaches JavaScript as a trap that says only "unreachable", so its message travels separately.
//!
//! The hook does not throw the message itself: Rust would believe that the hook was still running, and would
//! skip it for every later panic.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

thread_local! {
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

/// From now on, each panic is written to the console and kept, with its file and line.
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        log_error(&message);
        MESSAGE.set(Some(message));
    }));
}

/// The message of the latest panic, for the code that catches its trap.
#[wasm_bindgen(js_name = takePanicMessage)]
pub fn take_panic_message() -> Option<String> {
    MESSAGE.take()
}
