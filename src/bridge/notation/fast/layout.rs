//! The vector paths, for lines of one width.
//!
//! Each block of a vector holds one hand, so that no step has to add up across a vector. A
//! [`Layout`] turns each of the block's bytes into a bit number; then those bits are set and
//! counted. If none is missing, no card repeats and every byte is valid.

use fearless_simd::prelude::*;

use crate::{
    bridge::Hand,
    simd::{BLOCK, WIDEST, bit_sets, load, prefetch_ahead},
};

/// Hands of one width.
pub(super) trait Layout {
    /// A hand and what follows it.
    const STRIDE: usize;
    /// The hands on a line.
    const HANDS: usize = 1;
    /// How many bytes of a block are bit numbers. The others are [`INVALID`].
    const BITS: u32;
    /// The bits beside thirteen cards that must be set, so that each of those bytes has its own.
    const MARKS: u64 = 0;

    /// The bit numbers of one hand in each block, from `start` on. The loads may reach a vector
    /// past a hand's end.
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s;
}

/// The bit number of an invalid or unused byte. It is no card's, so it is masked off.
pub(super) const INVALID: u8 = 63;

/// How many hands take each step together.
pub(super) const GROUP: usize = 32;

/// Appends the hands of up to about `max` lines, and returns the bytes that they took.
#[inline(always)]
pub(super) fn lines<S: Simd, L: Layout>(
    simd: S,
    _: L,
    text: &[u8],
    hands: &mut Vec<Hand>,
    max: usize,
) -> usize {
    if text.get(L::HANDS * L::STRIDE - 1) != Some(&b'\n') {
        return 0;
    }
    // Each step is a loop of its own: as one, the chain of results is too long to overlap.
    let (per_vector, lanes) = (S::u8s::LEN / BLOCK, S::u64s::LEN);
    let mut numbers = [0; GROUP * BLOCK];
    let mut done = 0;
    while done < max
        && let Some(text) = text[done * L::STRIDE..].get(..GROUP * L::STRIDE + WIDEST)
    {
        for (index, numbers) in numbers.chunks_exact_mut(S::u8s::LEN).enumerate() {
            let start = index * per_vector * L::STRIDE;
            prefetch_ahead(&text[start..], per_vector * L::STRIDE);
            L::bit_numbers(simd, text, start).store_slice(numbers);
        }

        let (mut cards, mut valid) = ([0; GROUP], 0);
        for (index, numbers) in numbers.chunks_exact(2 * S::u8s::LEN).enumerate() {
            // Now each lane is a hand: its first eight numbers in one vector, the rest in another.
            let early: S::u64s = load(simd, numbers, 0).bitcast();
            let (front, back) =
                early.deinterleave(load(simd, numbers, S::u8s::LEN).bitcast::<S::u64s>());
            let bits = bit_sets(simd, front, 8) | bit_sets(simd, back, L::BITS - 8);
            let (hands, is_valid) = hands_of::<S, L, _>(bits);
            hands.store_slice(&mut cards[index * lanes..][..lanes]);
            valid |= is_valid.to_bitmask() << (index * lanes);
        }
        let good = valid.trailing_ones() as usize;
        hands.extend(cards.iter().map(|&cards| Hand::from_bits(cards)));
        if good < GROUP {
            hands.truncate(hands.len() - (GROUP - good));
            return (done + good) * L::STRIDE;
        }
        done += GROUP;
    }
    done * L::STRIDE
}

/// The cards among each lane's bits, and whether they are a hand.
#[inline(always)]
pub(super) fn hands_of<S: Simd, L: Layout, V: SimdInt<S, Element = u64>>(bits: V) -> (V, V::Mask) {
    let cards = bits & Hand::PACK;
    (cards, cards.count_ones().simd_eq(Hand::LEN as u64) & (bits & L::MARKS).simd_eq(L::MARKS))
}
