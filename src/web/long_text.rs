//! Texts that cross the boundary a piece at a time, because copying one whole would freeze the page.

use wasm_bindgen::prelude::*;

/// One on its way in.
#[wasm_bindgen]
pub struct LongText(String);

#[wasm_bindgen]
impl LongText {
    /// With room for about `length` characters.
    #[wasm_bindgen(constructor)]
    pub fn new(length: usize) -> Self {
        // A few of them may take several bytes.
        Self(String::with_capacity(length + length / 32))
    }

    pub fn push(&mut self, piece: &str) {
        self.0.push_str(piece);
    }

    pub fn of(whole: String) -> Self {
        Self(whole)
    }
}

impl From<LongText> for String {
    fn from(text: LongText) -> Self {
        text.0
    }
}

/// One on its way out.
#[wasm_bindgen]
pub struct TextPieces(Box<dyn Iterator<Item = String>>);

impl TextPieces {
    pub(super) fn new(pieces: impl Iterator<Item = String> + 'static) -> Self {
        Self(Box::new(pieces))
    }
}

#[wasm_bindgen]
impl TextPieces {
    #[wasm_bindgen(js_name = nextPiece)]
    pub fn next_piece(&mut self) -> Option<String> {
        self.0.next()
    }
}
