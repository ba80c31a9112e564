#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec;
use lzma_rust2::{LzmaReader, Read};
use packer::{CONTEXT_BITS, DICTIONARY_SIZE, STREAMS, input, output, walk};

#[unsafe(no_mangle)]
extern "C" fn run() {
    const UNTIL_END_MARKER: u64 = u64::MAX;
    let packed = input();
    let (lc, lp, pb) = CONTEXT_BITS;
    let mut reader = LzmaReader::new(&*packed, UNTIL_END_MARKER, lc, lp, pb, DICTIONARY_SIZE, None).unwrap();
    let mut streams: [_; STREAMS] = core::array::from_fn(|_| {
        let mut length = [0; 4];
        reader.read_exact(&mut length).unwrap();
        let mut stream = vec![0; usize::from_le_bytes(length)];
        reader.read_exact(&mut stream).unwrap();
        stream.into_iter()
    });

    let mut module = vec![0; streams.iter().map(ExactSizeIterator::len).sum()];
    let length = module.len();
    let mut places = module.iter_mut();
    walk(length, |stream| {
        let byte = streams[stream as usize].next().unwrap();
        *places.next().unwrap() = byte;
        byte
    });
    output(&module);
}
