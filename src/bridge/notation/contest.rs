//! The fast path for `SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3`.
//!
//! In scalar terms: check the separators, turn each suit and rank into a bit number, set those
//! bits, and count them. Thirteen set bits prove that no card repeats.
//!
//! Each block of a vector holds one hand, so that no step has to add up across a vector.

use fearless_simd::prelude::*;

use crate::{
    bridge::{Hand, Rank, Suit},
    simd::{Alphabet, BLOCK, Triples, load, load_strided, prefetch_ahead, repeat_block},
};

/// A line without its ending.
const LINE: usize = 3 * Hand::LEN - 1;

const SUITS: Alphabet = Alphabet::new(&Suit::LETTERS, 0, Hand::SUIT_BITS);
const RANKS: Alphabet = Alphabet::new(&Rank::LETTERS, 0, 1);

#[inline(always)]
pub(super) fn parse<S: Simd>(simd: S, text: &[u8], hands: &mut Vec<Hand>, most: usize) -> usize {
    match text.get(LINE) {
        Some(b'\n') => parse_lines::<S, { LINE + 1 }>(simd, text, hands, most),
        Some(b'\r') => parse_lines::<S, { LINE + 2 }>(simd, text, hands, most),
        _ => 0,
    }
}

#[inline(always)]
fn parse_lines<S: Simd, const STRIDE: usize>(
    simd: S,
    text: &[u8],
    hands: &mut Vec<Hand>,
    most: usize,
) -> usize {
    // Each step is a loop of its own: as one, the chain of results is too long to overlap.
    let (per_vector, lanes) = (S::u8s::LEN / BLOCK, S::u64s::LEN);
    let mut cards = [0; GROUP * BLOCK];
    let mut lines = 0;
    while lines < most {
        // The loads of the last line reach a little past its end.
        let Some(text) = text[lines * STRIDE..].get(..(GROUP - 1) * STRIDE + 3 * BLOCK) else {
            break;
        };
        for (index, cards) in cards.chunks_exact_mut(S::u8s::LEN).enumerate() {
            prefetch_ahead(&text[index * per_vector * STRIDE..], per_vector * STRIDE);
            card_bits::<S, STRIDE>(simd, text, index * per_vector * STRIDE).store_slice(cards);
        }

        let mut masks = [0; GROUP];
        let mut valid = 0;
        for (index, cards) in cards.chunks_exact(2 * S::u8s::LEN).enumerate() {
            let hands = set_bits(
                load(simd, cards, 0).bitcast::<S::u64s>(),
                load(simd, cards, S::u8s::LEN).bitcast(),
            );
            hands.store_slice(&mut masks[index * lanes..][..lanes]);
            valid |= (hands & Hand::PACK).count_ones().simd_eq(Hand::LEN as u64).to_bitmask()
                << (index * lanes);
        }
        let good = valid.trailing_ones() as usize;
        hands.extend(masks.map(Hand::from_bits));
        if good < GROUP {
            hands.truncate(hands.len() - (GROUP - good));
            return (lines + good) * STRIDE;
        }
        lines += GROUP;
    }
    lines * STRIDE
}

const GROUP: usize = 32;

/// The masks of the hands in the blocks of two vectors.
#[inline(always)]
fn set_bits<S: Simd, V: SimdInt<S, Element = u64>>(early: V, late: V) -> V {
    // Now each lane is a hand: its first eight cards in one vector, the others in another.
    let (front, back) = early.deinterleave(late);
    let one = V::splat(early.token(), 1);
    let mut masks = [one << (front & 63), one << (back & 63)];
    for card in 1..8 {
        masks[0] |= one << ((front >> (8 * card)) & 63);
    }
    for card in 1..Hand::LEN as u32 - 8 {
        masks[1] |= one << ((back >> (8 * card)) & 63);
    }
    masks[0] | masks[1]
}

/// A bit that is no card's. It stands for a card with something out of place.
const STRANGER: u8 = 63;

/// For one line in each block, the bit number of each card, in order. The last one repeats.
#[inline(always)]
fn card_bits<S: Simd, const STRIDE: usize>(simd: S, text: &[u8], start: usize) -> S::u8s {
    let runs = [
        load_strided(simd, text, start, STRIDE),
        load_strided(simd, text, start + BLOCK, STRIDE),
        load_strided(simd, text, start + 2 * BLOCK, STRIDE),
    ];
    let (suits, not_suits) = SUITS.look_up(simd, column(simd, runs, 0));
    let (ranks, not_ranks) = RANKS.look_up(simd, column(simd, runs, 1));

    let is_crlf = STRIDE > LINE + 1;
    let mut separators = [if is_crlf { b'\r' } else { b'\n' }; BLOCK];
    separators[..Hand::LEN - 1].fill(b' ');
    let mut wrong =
        not_suits | not_ranks | (column(simd, runs, 2) ^ repeat_block(simd, separators));
    if is_crlf {
        wrong |= runs[2].swizzle_dyn_within_blocks(((STRIDE - 1) % BLOCK) as u8) ^ b'\n';
    }
    wrong.simd_eq(0).select(suits | ranks, S::u8s::splat(simd, STRANGER))
}

/// Byte `phase` of each card and its separator, in order.
#[inline(always)]
fn column<S: Simd>(simd: S, runs: [S::u8s; 3], phase: usize) -> S::u8s {
    let lanes = std::array::from_fn(|card| ((3 * card.min(Hand::LEN - 1) + phase) % BLOCK) as u8);
    Triples::new(simd, BLOCK, phase).pick(runs).swizzle_dyn_within_blocks(repeat_block(simd, lanes))
}
