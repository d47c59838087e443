//! `A2.KJT92.3.KQ743` and `SA2HKJT92D3CKQ743`, as lines and within deals.
//!
//! Thirteen ranks and the three dividers between their suits fill a block exactly. A rank's suit is
//! the number of dividers before it, and each divider sets a spare bit of the suit that it starts.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::{Layout, STRANGER, cards::RANKS, hands_of};
use crate::{
    SimdLevel,
    bridge::{Hand, Rank},
    simd::{BLOCK, dispatch, load_strided, repeat_block},
};

/// What stands before the hearts, the diamonds and the clubs.
pub(in super::super) type Dividers = [u8; 3];

pub(in super::super) const DOTS: Dividers = *b"...";
pub(in super::super) const BY_SUIT: Dividers = *b"HDC";

/// The bytes of thirteen ranks and three dividers.
pub(in super::super) const PLAIN_HAND: usize = BLOCK;

const DIVIDER: u8 = Rank::ALL.len() as u8;

pub(super) struct Dotted;

impl Layout for Dotted {
    const STRIDE: usize = BLOCK + 1;
    const BITS: u32 = BLOCK as u32;
    const MARKS: u64 = 0x0001_0001_0001_0000 << DIVIDER;

    #[inline(always)]
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s {
        let ending = load_strided(simd, text, start + BLOCK, Self::STRIDE);
        let is_line = ending.swizzle_dyn_within_blocks(0).simd_eq(b'\n');
        let numbers = bit_numbers(simd, load_strided(simd, text, start, Self::STRIDE), DOTS);
        is_line.select(numbers, S::u8s::splat(simd, STRANGER))
    }
}

pub(super) struct BySuit;

impl Layout for BySuit {
    const STRIDE: usize = BLOCK + 2;
    const BITS: u32 = Dotted::BITS;
    const MARKS: u64 = Dotted::MARKS;

    #[inline(always)]
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s {
        let front = load_strided(simd, text, start, Self::STRIDE);
        let back = load_strided(simd, text, start + BLOCK, Self::STRIDE);
        let is_line = front.swizzle_dyn_within_blocks(0).simd_eq(b'S')
            & back.swizzle_dyn_within_blocks(1).simd_eq(b'\n');
        let numbers = bit_numbers(simd, front.slide_within_blocks::<1>(back), BY_SUIT);
        is_line.select(numbers, S::u8s::splat(simd, STRANGER))
    }
}

/// The hands in four blocks of `text`, which lie `stride` bytes apart.
#[inline(always)]
pub(in super::super) fn four_hands(
    level: SimdLevel,
    text: &[u8],
    stride: usize,
    dividers: Dividers,
) -> Option<[Hand; 4]> {
    let text = text.get(..3 * stride + BLOCK)?;
    dispatch!(level, simd => four_hands_with(simd, text, stride, dividers), else None)
}

#[inline(always)]
fn four_hands_with<S: Simd>(
    simd: S,
    text: &[u8],
    stride: usize,
    dividers: Dividers,
) -> Option<[Hand; 4]> {
    let mut numbers = [0; 4 * BLOCK];
    for (index, numbers) in numbers.chunks_exact_mut(S::u8s::LEN).enumerate() {
        let bytes = load_strided(simd, text, index * S::u8s::LEN / BLOCK * stride, stride);
        bit_numbers(simd, bytes, dividers).store_slice(numbers);
    }
    let (early, late) = u8x64::load_array(simd, numbers).bitcast::<u64x8<S>>().split();
    let (hands, is_valid) = hands_of::<S, Dotted, _>(early, late);
    is_valid.all_true().then(|| hands.to_array().map(Hand::from_bits))
}

#[inline(always)]
fn bit_numbers<S: Simd>(simd: S, bytes: S::u8s, dividers: Dividers) -> S::u8s {
    let (zero, splat) = (S::u8s::splat(simd, 0), |byte| S::u8s::splat(simd, byte));
    let (ranks, not_ranks) = RANKS.look_up(simd, bytes);
    let is_rank = not_ranks.simd_eq(0);
    let mut suits = is_rank.select(zero, splat(1));
    suits += zero.slide_within_blocks::<15>(suits);
    suits += zero.slide_within_blocks::<14>(suits);
    suits += zero.slide_within_blocks::<12>(suits);
    suits += zero.slide_within_blocks::<8>(suits);

    // Beyond the clubs a divider would have to be a rank, which it is not.
    let mut expected = [Rank::LETTERS[0]; BLOCK];
    expected[1..=3].copy_from_slice(&dividers);
    let is_divider =
        repeat_block(simd, expected).swizzle_dyn_within_blocks(suits & 0x0f).simd_eq(bytes);
    let numbers = suits << Hand::SUIT_BITS.ilog2() | is_rank.select(ranks, splat(DIVIDER));
    (is_rank | is_divider).select(numbers, splat(STRANGER))
}
