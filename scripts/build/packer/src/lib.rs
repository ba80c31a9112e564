//! What two small WebAssembly programs share. `pack` deals the main module's bytes into streams and compresses
//! them with LZMA, in the build. `unpack` restores the module in the browser. www/packer.ts runs both.

#![no_std]

extern crate alloc;

mod runtime;
mod streams;

pub use runtime::{input, output};
pub use streams::{STREAMS, walk};

pub const DICTIONARY_SIZE: u32 = 1 << 20;
/// LZMA's lc, lp and pb. Nothing in a module is aligned, so a byte's position predicts nothing.
pub const CONTEXT_BITS: (u32, u32, u32) = (4, 0, 0);
