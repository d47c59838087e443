//! `A2.KJT92.3.KQ743` and `SA2HKJT92D3CKQ743`, as lines and within deals.
//!
//! Thirteen ranks and the three dividers between their suits fill a block exactly. A rank's suit is
//! the number of dividers before it, and each divider sets a spare bit of the suit that it starts.

use fearless_simd::{prelude::*, u8x32, u64x8};

use super::{
    cards::RANKS,
    layout::{INVALID, Layout, hands_of},
};
use crate::{
    SimdLevel,
    bridge::{Hand, Rank, Seat},
    simd::{BLOCK, bit_sets, dispatch, load_strided, repeat_block},
};

/// What stands before each suit but the first.
#[derive(Clone, Copy)]
pub(in super::super) struct Dividers([u8; BLOCK]);

pub(in super::super) const DOTS: &Dividers = &Dividers::new(*b"...");
pub(in super::super) const BY_SUIT: &Dividers = &Dividers::new(*b"HDC");

impl Dividers {
    /// Beyond the clubs a divider would have to be a rank, which it is not.
    const fn new(dividers: [u8; 3]) -> Self {
        let mut by_suit = [Rank::LETTERS[0]; BLOCK];
        [by_suit[1], by_suit[2], by_suit[3]] = dividers;
        Self(by_suit)
    }
}

/// The bytes of thirteen ranks and three dividers.
pub(in super::super) const PLAIN_HAND: usize = BLOCK;

const DIVIDER: u8 = Rank::ALL.len() as u8;

/// This many hands on each line, with spaces between them.
pub(super) struct Dotted<const HANDS: usize>;

impl<const HANDS: usize> Layout for Dotted<HANDS> {
    const STRIDE: usize = BLOCK + 1;
    const HANDS: usize = HANDS;
    const BITS: u32 = BLOCK as u32;
    const MARKS: u64 = 0x0001_0001_0001_0000 << DIVIDER;

    #[inline(always)]
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s {
        let ending = load_strided(simd, text, start + BLOCK, Self::STRIDE);
        let is_last = |lane: usize| (start / Self::STRIDE + lane / BLOCK + 1).is_multiple_of(HANDS);
        let expected = S::u8s::from_fn(simd, |lane| if is_last(lane) { b'\n' } else { b' ' });
        let is_line = ending.swizzle_dyn_within_blocks(0).simd_eq(expected);
        let numbers = bit_numbers(simd, load_strided(simd, text, start, Self::STRIDE), DOTS);
        is_line.select(numbers, S::u8s::splat(simd, INVALID))
    }
}

pub(super) struct BySuit;

impl Layout for BySuit {
    const STRIDE: usize = BLOCK + 2;
    const BITS: u32 = Dotted::<1>::BITS;
    const MARKS: u64 = Dotted::<1>::MARKS;

    #[inline(always)]
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s {
        let front = load_strided(simd, text, start, Self::STRIDE);
        let back = load_strided(simd, text, start + BLOCK, Self::STRIDE);
        let is_line = front.swizzle_dyn_within_blocks(0).simd_eq(b'S')
            & back.swizzle_dyn_within_blocks(1).simd_eq(b'\n');
        let numbers = bit_numbers(simd, front.slide_within_blocks::<1>(back), BY_SUIT);
        is_line.select(numbers, S::u8s::splat(simd, INVALID))
    }
}

/// The hand that is all of `text`, if that is thirteen ranks and three dots.
#[inline(always)]
pub(in super::super) fn dotted_hand(level: SimdLevel, text: &[u8]) -> Option<Hand> {
    let text: [u8; PLAIN_HAND] = text.try_into().ok()?;
    let bits = dispatch!(level, simd => {
        let halves = bit_sets(simd, bit_numbers(simd, repeat_block(simd, text), DOTS).bitcast(), 8);
        let bits = halves.as_slice()[0] | halves.as_slice()[1];
        let is_whole = bits & BySuit::MARKS == BySuit::MARKS && (bits & Hand::PACK).count_ones() == Hand::LEN as u32;
        if is_whole { bits & Hand::PACK } else { 0 }
    }, else 0);
    (bits != 0).then(|| Hand::from_bits(bits))
}

/// The cards of the hands in four blocks of `text`, which lie `stride` bytes apart. They come by
/// seat, and the first block is that of `first`.
#[inline(always)]
pub(in super::super) fn four_hands(
    level: SimdLevel,
    text: &[u8],
    stride: usize,
    dividers: &Dividers,
    first: Seat,
) -> Option<[u64; 4]> {
    let text = text.get(..3 * stride + BLOCK)?;
    dispatch!(level, simd => four_hands_with(simd, text, stride, dividers, first), else None)
}

#[inline(always)]
fn four_hands_with<S: Simd>(
    simd: S,
    text: &[u8],
    stride: usize,
    dividers: &Dividers,
    first: Seat,
) -> Option<[u64; 4]> {
    let mut halves = [0; 8];
    for (index, halves) in halves.chunks_exact_mut(S::u64s::LEN).enumerate() {
        let bytes = load_strided(simd, text, index * S::u8s::LEN / BLOCK * stride, stride);
        bit_sets(simd, bit_numbers(simd, bytes, dividers).bitcast(), 8).store_slice(halves);
    }
    let (early, late) = u64x8::load_array(simd, halves).split();
    let (front, back) = early.deinterleave(late);
    let (hands, is_valid) = hands_of::<S, BySuit, _>(front | back);
    let by_seat = (u8x32::from_fn(simd, |lane| lane as u8) - 8 * first as u8) & 31;
    is_valid.all_true().then_some(hands.swizzle_dyn(by_seat).to_array())
}

#[inline(always)]
fn bit_numbers<S: Simd>(simd: S, bytes: S::u8s, dividers: &Dividers) -> S::u8s {
    let (zero, splat) = (S::u8s::splat(simd, 0), |byte| S::u8s::splat(simd, byte));
    let (ranks, not_ranks) = RANKS.look_up(simd, bytes);
    let is_rank = not_ranks.simd_eq(0);
    let mut suits = is_rank.select(zero, splat(1));
    suits += zero.slide_within_blocks::<15>(suits);
    suits += zero.slide_within_blocks::<14>(suits);
    suits += zero.slide_within_blocks::<12>(suits);
    suits += zero.slide_within_blocks::<8>(suits);

    let is_divider =
        repeat_block(simd, dividers.0).swizzle_dyn_within_blocks(suits & 0x0f).simd_eq(bytes);
    let numbers = suits << Hand::SUIT_BITS.ilog2() | is_rank.select(ranks, splat(DIVIDER));
    (is_rank | is_divider).select(numbers, splat(INVALID))
}
