#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;
use lzma_rust2::{LzmaOptions, LzmaWriter, Write};
use packer::{CONTEXT_BITS, DICTIONARY_SIZE, STREAMS, input, output, walk};

/// `effort` is an LZMA preset, from 0 to 9.
#[unsafe(no_mangle)]
extern "C" fn run(effort: u32) {
    let module = input();
    let mut bytes = module.iter().copied();
    let mut streams = [const { Vec::new() }; STREAMS];
    walk(module.len(), |stream| {
        let byte = bytes.next().unwrap();
        streams[stream as usize].push(byte);
        byte
    });

    let (lc, lp, pb) = CONTEXT_BITS;
    let options = LzmaOptions { lc, lp, pb, dict_size: DICTIONARY_SIZE, ..LzmaOptions::with_preset(effort) };
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, true).unwrap();
    for stream in streams {
        writer.write_all(&stream.len().to_le_bytes()).unwrap();
        writer.write_all(&stream).unwrap();
    }
    output(&writer.finish().unwrap());
}
