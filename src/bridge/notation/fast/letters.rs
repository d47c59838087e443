//! Gives cards a fixed width again: `10` becomes `T`, and a suit's symbol becomes its letter.

use fearless_simd::prelude::*;

use crate::{
    bridge::Suit,
    simd::{load, prefetch_ahead, repeat_block},
};

/// The UTF-8 of `♠♡♢♣♤♥♦♧` is these two bytes, and then one of the eight from [`FIRST_SYMBOL`] on.
pub(super) const SYMBOL_START: [u8; 2] = [0xe2, 0x99];
pub(super) const FIRST_SYMBOL: u8 = 0xa0;

/// Whether the first few lines may have anything to replace.
pub(super) fn may_be_needed(text: &[u8]) -> bool {
    memchr::memchr2(b'1', SYMBOL_START[0], &text[..text.len().min(256)]).is_some()
}

/// Copies as much of `text` as fits into `out`, a whole vector at a time, with one letter for each
/// ten and each symbol. Returns how many bytes it read, and how many it wrote.
#[inline(always)]
pub(super) fn to_letters<S: Simd>(simd: S, text: &[u8], out: &mut [u8]) -> (usize, usize) {
    let (lanes, suits) = (S::u8s::LEN, std::array::from_fn(|index| Suit::LETTERS[index % 4]));
    let (mut read, mut written, mut carry) = (0, 0, 0);
    while let (Some(bytes), Some(out)) =
        (text.get(read..read + lanes + 2), out.get_mut(written..written + lanes))
    {
        prefetch_ahead(&text[read..], lanes);
        let [first, second, third] =
            [load(simd, bytes, 0), load(simd, bytes, 1), load(simd, bytes, 2)];
        let is_ten = first.simd_eq(b'1') & second.simd_eq(b'0');
        let is_symbol = first.simd_eq(SYMBOL_START[0])
            & second.simd_eq(SYMBOL_START[1])
            & (third & !7).simd_eq(FIRST_SYMBOL);
        let suit = repeat_block(simd, suits).swizzle_dyn_within_blocks(third & 7);
        let letters = is_ten.select(S::u8s::splat(simd, b'T'), is_symbol.select(suit, first));

        // The first byte has become the letter. The others go, even if they are in the next vector.
        let (tens, symbols) = (u128::from(is_ten.to_bitmask()), u128::from(is_symbol.to_bitmask()));
        let dropped = (tens | symbols) << 1 | symbols << 2 | carry;
        let kept = !(dropped as u64) & u64::MAX >> (64 - lanes);
        letters.compress(S::mask8s::from_bitmask(simd, kept)).store_slice(out);
        (read, written, carry) =
            (read + lanes, written + kept.count_ones() as usize, dropped >> lanes);
    }
    (read, written)
}
