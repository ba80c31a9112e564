//! Range asymmetric numeral systems (Jarek Duda, "Asymmetric numeral systems"): a value of probability p
//! takes −log₂ p bits. The state is kept from 2¹⁶ to below 2³², and passes 16 bits at a time to the code.

use crate::predictor::{Frequencies, TOTAL};
use alloc::vec::Vec;

const LOWEST_STATE: u32 = 1 << 16;

#[derive(Default)]
pub struct Encoder {
    /// Each value's start and frequency. They are encoded last first, so as to be decoded first first.
    ranges: Vec<[u16; 2]>,
}

impl Encoder {
    pub fn put(&mut self, frequencies: &Frequencies, value: u8) {
        let (before, rest) = frequencies.split_at(value.into());
        self.ranges.push([before.iter().sum(), rest[0]]);
    }

    pub fn finish(self) -> Vec<u8> {
        let (mut state, mut words) = (LOWEST_STATE, Vec::new());
        for range in self.ranges.iter().rev() {
            let [start, frequency] = range.map(u32::from);
            if state / frequency > u32::MAX / TOTAL {
                words.push(state as u16);
                state >>= 16;
            }
            state = state / frequency * TOTAL + state % frequency + start;
        }
        words.extend([state as u16, (state >> 16) as u16]);
        words.into_iter().rev().flat_map(u16::to_be_bytes).collect()
    }
}

pub struct Decoder<'a> {
    state: u32,
    rest: &'a [u8],
}

impl<'a> Decoder<'a> {
    pub fn new(code: &'a [u8]) -> Self {
        let (state, rest) = code.split_first_chunk().unwrap();
        Self { state: u32::from_be_bytes(*state), rest }
    }

    pub fn take(&mut self, frequencies: &Frequencies) -> u8 {
        let (mut value, mut within) = (0, self.state % TOTAL);
        while let Some(beyond) = within.checked_sub(frequencies[value].into()) {
            (value, within) = (value + 1, beyond);
        }
        self.state = self.state / TOTAL * u32::from(frequencies[value]) + within;
        if self.state < LOWEST_STATE {
            let (word, rest) = self.rest.split_first_chunk().unwrap();
            (self.state, self.rest) = (self.state << 16 | u32::from(u16::from_be_bytes(*word)), rest);
        }
        value as u8
    }
}
