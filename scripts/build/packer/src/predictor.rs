//! Softmax regression, learnt online. Each context has a score for each of the 16 values of a half byte, and a
//! value's probability is in proportion to 2 to the sum of its scores.

use crate::contexts::CONTEXTS;
use alloc::{vec, vec::Vec};
use core::arch::wasm32::*;
use core::array::from_fn;

/// Probabilities in units of 1/[`TOTAL`]. None is zero, and their sum is at most `TOTAL`.
pub type Frequencies = [u16; 16];
pub const TOTAL: u32 = 1 << 15;

/// Sixteen numbers of 16 bits.
type Lanes = [v128; 2];

/// More slots pack tighter and unpack slower. It is a multiple of 256.
const SLOTS: usize = 3 << 17;
/// Scores are fixed-point numbers with this many bits after the point.
const FRACTION_BITS: u32 = 9;
const FIRST_RATE: u32 = 530;
/// Most values are foreseen so well that there is little to learn from them, and much time to save.
const SMALL_ERROR: u16 = 1024;

pub struct Predictor {
    /// By a context's hash: its scores, and the sum of its errors in quarters. Collisions only cost bits.
    scores: Vec<Lanes>,
    errors: Vec<u8>,
    /// The learning rate for each sum of errors. As in AdaGrad, it falls as the inverse square root.
    rates: [i16; 256],
}

impl Predictor {
    pub fn new() -> Self {
        Self {
            scores: vec![[i16x8_splat(0); 2]; SLOTS],
            errors: vec![0; SLOTS],
            rates: from_fn(|quarters| (FIRST_RATE.pow(2) * 4 / (quarters as u32 + 4)).isqrt() as i16),
        }
    }

    /// Has `reveal` say what each half of a byte is, given its probabilities.
    #[inline(always)]
    pub fn byte(&mut self, contexts: [u32; CONTEXTS], reveal: &mut impl FnMut(&Frequencies) -> u8) -> u8 {
        // The leading 1 tells the two halves apart, and is shifted out in the end. Their slots are near each
        // other, because most of the time goes in waiting for memory.
        let mut known = 1;
        while known < 256 {
            let slots =
                contexts.map(|hash| ((u64::from(hash) * SLOTS as u64) >> 32) as usize ^ known as usize);
            let prediction = self.predict(&slots);
            // SAFETY: both types are 32 plain bytes.
            let frequencies = unsafe { core::mem::transmute::<Lanes, Frequencies>(prediction) };
            let value = reveal(&frequencies);
            let error = TOTAL as u16 - frequencies[usize::from(value)];
            if error > SMALL_ERROR {
                self.learn(&slots, prediction, value, error);
            }
            known = known << 4 | u32::from(value);
        }
        known as u8
    }

    #[inline(always)]
    fn predict(&self, slots: &[usize; CONTEXTS]) -> Lanes {
        let add = |sums: Lanes, &slot: &usize| from_fn(|i| i16x8_add_sat(sums[i], self.scores[slot][i]));
        let [low, high] = slots.iter().fold([i16x8_splat(0); 2], add);

        // A number added to a float's exponent gives 2 to that power, near enough.
        let power = |sums| i32x4_add(i32x4_shl(sums, 23 - FRACTION_BITS), f32x4_splat(1.0));
        let powers = |sums| [power(i32x4_extend_low_i16x8(sums)), power(i32x4_extend_high_i16x8(sums))];
        let ([a, b], [c, d]) = (powers(low), powers(high));
        let total = f32x4_add(f32x4_add(a, b), f32x4_add(c, d));
        let total = f32x4_add(total, i32x4_shuffle::<2, 3, 0, 1>(total, total));
        let total = f32x4_add(total, i32x4_shuffle::<1, 0, 3, 2>(total, total));

        // Adding 2²³ + 1 leaves a float's rounded value, plus one, in its low bits. Each may so gain 1½.
        let scale = f32x4_div(f32x4_splat((TOTAL - 25) as f32), total);
        let shifted = |power| f32x4_add(f32x4_mul(power, scale), f32x4_splat(8_388_609.0));
        let low_bits = |a, b| i16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>(shifted(a), shifted(b));
        [low_bits(a, b), low_bits(c, d)]
    }

    /// One step down the gradient of the log loss.
    #[inline(always)]
    fn learn(&mut self, slots: &[usize; CONTEXTS], prediction: Lanes, value: u8, error: u16) {
        let values = [i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8(8, 9, 10, 11, 12, 13, 14, 15)];
        let truth = values.map(|values| u16x8_shr(i16x8_eq(values, i16x8_splat(value.into())), 1));
        let gradient: Lanes = from_fn(|i| i16x8_sub(truth[i], prediction[i]));
        let quarters = ((u32::from(error) * 4 + TOTAL / 2) / TOTAL) as u8;
        for &slot in slots {
            let (scores, errors) = (&mut self.scores[slot], &mut self.errors[slot]);
            let rate = i16x8_splat(self.rates[usize::from(*errors)]);
            *scores = from_fn(|i| i16x8_add_sat(scores[i], i16x8_q15mulr_sat(gradient[i], rate)));
            *errors = errors.saturating_add(quarters);
        }
    }
}
