//! Hands such as `123m406p789s1122z`, with or without a space after a letter.
//!
//! The digits are packed into one vector, and the other bytes into another. A digit that moves
//! back by n places has n other bytes before it, so the n-th of those is its suit.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::{HandSpelling, letters};

pub(super) struct Compact;

impl HandSpelling for Compact {
    #[inline(always)]
    fn line<S: Simd>(simd: S, text: &[u8]) -> Option<(u8x16<S>, usize, usize)> {
        let bytes = u8x32::load_array_ref(simd, text.first_chunk()?);
        let len = bytes.simd_eq(b'\n').to_bitmask().trailing_zeros() as usize;
        let in_line = !u64::MAX.checked_shl(len as u32)?;
        let is_digit = (bytes - b'0').simd_le(9);
        let digits = is_digit.to_bitmask() & in_line;
        let spaces = bytes.simd_eq(b' ').to_bitmask();
        // What follows a digit is checked as its suit. Anything else must be a space.
        if in_line & !(digits | digits << 1 | spaces) != 0 {
            return None;
        }

        let lanes = u8x32::from_fn(simd, |lane| lane as u8);
        let moved = lanes.compress(is_digit) - lanes;
        let suits = bytes.compress(!is_digit).swizzle_dyn(moved);
        let (tiles, wrong) =
            letters::mpsz_of_hand(simd, bytes.compress(is_digit).split().0, suits.split().0);
        let count = digits.count_ones();
        (wrong.simd_eq(0).to_bitmask().trailing_ones() >= count).then_some((
            tiles,
            count as usize,
            len + 1,
        ))
    }
}
