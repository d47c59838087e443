//! A tile is two characters, which are looked up and added. Each function gives a vector of tiles,
//! and one that is zero where they are spelt right.

use fearless_simd::prelude::*;

use super::super::format::{CONTEST_HONORS, CONTEST_SUITS};
use crate::{
    mahjong::{Suit, Tile, red::RedFives},
    simd::{Alphabet, Bytes},
};

pub(super) const FIRST_HONOR: u8 = Suit::Honors as u8 * Tile::SUIT_STEP;

/// In a hand, a red five is its kind plus this.
pub(super) const RED: u8 = 36;

/// `1N`, `9B` or `EH`.
#[inline(always)]
pub(super) fn contest<S: Simd, V: Bytes<S>>(simd: S, names: V, suits: V) -> (V, V) {
    const SUITS: Alphabet = Alphabet::new(&CONTEST_SUITS, Tile::SUIT_STEP);
    const HONORS: Alphabet = Alphabet::new(&CONTEST_HONORS, 1);
    let (suits, not_suits) = SUITS.look_up(simd, suits);
    let (honors, not_honors) = HONORS.look_up(simd, names);
    let numbers = names - b'1';
    let is_honor = suits.simd_eq(FIRST_HONOR);
    let not_names = is_honor.select(not_honors, numbers.saturating_sub(Tile::SUIT_STEP - 1));
    (suits + is_honor.select(honors, numbers), not_suits | not_names)
}

/// Like [`mpsz`], but for hands: red fives are marked, and the honors may have `h`.
#[inline(always)]
pub(super) fn mpsz_of_hand<S: Simd, V: Bytes<S>>(simd: S, digits: V, suits: V) -> (V, V) {
    let (tiles, wrong) =
        mpsz(simd, digits, suits.simd_eq(b'h').select(V::splat(simd, b'z'), suits));
    (digits.simd_eq(b'0').select(tiles + RED, tiles), wrong)
}

/// `1m`, `0p` or `7z`. A suit's letter may be a capital.
#[inline(always)]
pub(super) fn mpsz<S: Simd, V: Bytes<S>>(simd: S, digits: V, suits: V) -> (V, V) {
    const SUITS: Alphabet = Alphabet::new(&Suit::LETTERS, Tile::SUIT_STEP);
    let (suits, not_suits) = SUITS.look_up(simd, suits | 0x20);
    let is_red_five = digits.simd_eq(b'0') & suits.simd_ne(FIRST_HONOR);
    let numbers = is_red_five.select(V::splat(simd, b'0' + RedFives::NUMBER), digits) - b'1';
    let tiles = suits + numbers;
    let not_numbers = numbers.saturating_sub(Tile::SUIT_STEP - 1);
    (tiles, not_suits | not_numbers | tiles.saturating_sub(Tile::KINDS as u8 - 1))
}
