//! What came after each long context the last time. Compiled code repeats itself a great deal.

use alloc::{vec, vec::Vec};

const BITS: u32 = 20;

/// A sequel is a byte, with three bits above it for how far to trust it. Zero is none.
pub type Sequel = u16;
/// The other five bits of an entry come from the context's hash, and expose most collisions.
const CHECK: u16 = 0xf800;

pub struct Sequels(Vec<u16>);

impl Sequels {
    pub fn new() -> Self {
        Self(vec![0; 1 << BITS])
    }

    pub fn after(&self, hash: u32) -> Sequel {
        let entry = self.0[place(hash)] ^ check(hash);
        if entry & CHECK == 0 { entry } else { 0 }
    }

    pub fn record(&mut self, hash: u32, expected: Sequel, byte: u8) {
        let trust = match expected.to_be_bytes() {
            [0, _] => 2,
            [trust, sequel] if sequel == byte => (trust + 1).clamp(3, 7),
            _ => 1,
        };
        self.0[place(hash)] = check(hash) | u16::from_be_bytes([trust, byte]);
    }
}

fn place(hash: u32) -> usize {
    (hash >> (32 - BITS)) as usize
}

fn check(hash: u32) -> u16 {
    (hash << 4) as u16 & CHECK
}
