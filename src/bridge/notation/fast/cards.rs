//! `SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3`, also in lower case or with the ranks first.

use fearless_simd::prelude::*;

use super::layout::{INVALID, Layout};
use crate::{
    bridge::{Hand, Rank, Suit},
    simd::{Alphabet, BLOCK, Triples, load_strided, repeat_block},
};

/// A line without its ending.
pub(super) const LINE: usize = 3 * Hand::LEN - 1;

/// Capitals, with the suits first and a line ending of one or two bytes.
pub(super) struct Usual<const ENDING: usize>;

/// Whether a line starts like the [`Usual`] ones.
pub(super) fn is_usual(line: &[u8]) -> bool {
    line.first().is_some_and(|first| Suit::LETTERS.contains(first))
}

impl<const ENDING: usize> Layout for Usual<ENDING> {
    const STRIDE: usize = LINE + ENDING;
    const BITS: u32 = Hand::LEN as u32;

    #[inline(always)]
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s {
        let ([suits, ranks], wrong) = letters(simd, text, start, Self::STRIDE);
        cards(simd, suits, ranks, wrong)
    }
}

/// Either letter case, and either order within a card.
pub(super) struct Any;

impl Layout for Any {
    const STRIDE: usize = LINE + 1;
    const BITS: u32 = Hand::LEN as u32;

    #[inline(always)]
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s {
        let ([first, second], wrong) = letters(simd, text, start, Self::STRIDE);
        let (first, second) = (capitals::<S>(first), capitals::<S>(second));
        let is_suit_first = SUITS.look_up(simd, first).1.simd_eq(0);
        cards(simd, is_suit_first.select(first, second), is_suit_first.select(second, first), wrong)
    }
}

const SUITS: Alphabet = Alphabet::new(&Suit::LETTERS, Hand::SUIT_BITS);
pub(super) const RANKS: Alphabet = Alphabet::new(&Rank::LETTERS, 1);

#[inline(always)]
fn capitals<S: Simd>(letters: S::u8s) -> S::u8s {
    letters.simd_ge(b'a').select(letters - (b'a' - b'A'), letters)
}

#[inline(always)]
fn cards<S: Simd>(simd: S, suits: S::u8s, ranks: S::u8s, wrong: S::u8s) -> S::u8s {
    let (suits, not_suits) = SUITS.look_up(simd, suits);
    let (ranks, not_ranks) = RANKS.look_up(simd, ranks);
    let is_card = (wrong | not_suits | not_ranks).simd_eq(0);
    is_card.select(suits | ranks, S::u8s::splat(simd, INVALID))
}

/// The two letters of each card, and a vector that is zero where the right separator follows.
#[inline(always)]
fn letters<S: Simd>(simd: S, text: &[u8], start: usize, stride: usize) -> ([S::u8s; 2], S::u8s) {
    let runs = [
        load_strided(simd, text, start, stride),
        load_strided(simd, text, start + BLOCK, stride),
        load_strided(simd, text, start + 2 * BLOCK, stride),
    ];
    let is_crlf = stride > LINE + 1;
    let mut separators = [if is_crlf { b'\r' } else { b'\n' }; BLOCK];
    separators[..Hand::LEN - 1].fill(b' ');
    // The spare lanes are made zero, so that they are always wrong.
    let used =
        repeat_block(simd, std::array::from_fn(|card| if card < Hand::LEN { !0 } else { 0 }));
    let mut wrong = (column(simd, runs, 2) & used) ^ repeat_block(simd, separators);
    if is_crlf {
        wrong |= runs[2].swizzle_dyn_within_blocks(((stride - 1) % BLOCK) as u8) ^ b'\n';
    }
    ([column(simd, runs, 0), column(simd, runs, 1)], wrong)
}

/// Byte `phase` of each card and its separator, in order.
#[inline(always)]
fn column<S: Simd>(simd: S, runs: [S::u8s; 3], phase: usize) -> S::u8s {
    let lanes = std::array::from_fn(|card| ((3 * card.min(Hand::LEN - 1) + phase) % BLOCK) as u8);
    Triples::new(simd, BLOCK, phase).pick(runs).swizzle_dyn_within_blocks(repeat_block(simd, lanes))
}
