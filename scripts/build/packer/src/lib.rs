//! A small WebAssembly module that packs the large one in the build, and unpacks it in the browser.
//! www/packer.ts runs it.
//!
//! General compressors leave the script over its budget, because they see only bytes. This one knows what each
//! byte is for ([`roles`]), picks the earlier bytes that bear on it ([`contexts`]), learns from those how likely
//! each value is ([`predictor`]), and spends bits to match ([`rans`]). Unpacking learns the same in step.

#![no_std]

extern crate alloc;

mod contexts;
mod predictor;
mod rans;
mod roles;
mod runtime;
mod sequels;

use alloc::vec::Vec;
use contexts::History;
use predictor::{Frequencies, Predictor};

#[unsafe(no_mangle)]
extern "C" fn pack() {
    let module = runtime::input();
    let mut nibbles = module.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    let mut encoder = rans::Encoder::default();
    follow(module.len(), |frequencies| {
        let nibble = nibbles.next().unwrap();
        encoder.put(frequencies, nibble);
        nibble
    });
    runtime::output(&[&module.len().to_le_bytes(), &encoder.finish()[..]].concat());
}

#[unsafe(no_mangle)]
extern "C" fn unpack() {
    let packed = runtime::input();
    let (length, code) = packed.split_first_chunk().unwrap();
    let mut decoder = rans::Decoder::new(code);
    runtime::output(&follow(usize::from_le_bytes(*length), |frequencies| decoder.take(frequencies)));
}

/// Predicts each half byte of a module in turn, and has `reveal` say what it was. Returns the module.
fn follow(length: usize, mut reveal: impl FnMut(&Frequencies) -> u8) -> Vec<u8> {
    let (mut history, mut predictor) = (History::new(), Predictor::new());
    let mut module = Vec::with_capacity(length);
    roles::walk(length, |role| {
        let byte = history.next(role, |contexts| predictor.byte(contexts, &mut reveal));
        module.push(byte);
        byte
    });
    module
}
