//! Writes hands.

use std::io::Write;

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64};

use crate::{
    SimdLevel,
    bridge::{Hand, Holding, Rank, Suit},
    bulk::{Cases, Cursor, Error, ROOM_FOR_A_CASE, Render, Short, Snippet, Summary},
    simd::dispatch,
};

/// How single hands are written, one on each line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HandFormat {
    /// `SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3`
    #[default]
    Cards,
    /// `A2.KJT92.3.KQ743`
    Dotted,
}

/// Writes each hand in order.
///
/// # Errors
/// If `out` fails, and at the first input that can't be read or is invalid.
pub fn write_hands(
    hands: Cases<'_, Hand>,
    format: HandFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    match format {
        HandFormat::Cards => {
            hands.write_each(("", ROOM_FOR_A_CASE), out, |_, &hand, row| cards(hand, row))
        }
        HandFormat::Dotted => hands.write_each(("", ROOM_FOR_A_CASE), out, |_, &hand, row| {
            dotted(hand, row);
            row.write(b"\n");
        }),
    }
}

impl Render for Hand {
    const LEN: Option<usize> = Some(DOTTED_LEN);

    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        dotted(*self, text);
    }

    fn render_short(level: SimdLevel, hands: &[Self], shorts: &mut [Short]) -> bool {
        dispatch!(level, simd => write_all_dotted(simd, hands, shorts));
        true
    }
}

/// Each holding's ranks, from the top down. The padding starts with a dot.
static RANKS: [Snippet<16>; Holding::COUNT] = {
    let mut table = [Snippet::EMPTY; Holding::COUNT];
    let mut bits = 1;
    while bits < Holding::COUNT {
        let top = bits.ilog2() as usize;
        table[bits] =
            Snippet::EMPTY.with(&[Rank::LETTERS[top]]).with(table[bits ^ 1 << top].as_bytes());
        bits += 1;
    }
    while bits > 0 {
        bits -= 1;
        table[bits].0[table[bits].len() as usize] = b'.';
    }
    table
};

#[inline(always)]
pub(super) fn ranks(hand: Hand, suit: Suit) -> &'static Snippet<16> {
    &RANKS[usize::from(hand.holding(suit).0) % Holding::COUNT]
}

/// Thirteen ranks and three dots.
const DOTTED_LEN: usize = Hand::LEN + 3;

#[inline(always)]
pub(in crate::bridge) fn dotted(hand: Hand, row: &mut Cursor<'_>) {
    row.write_with(|text| {
        look_up_dotted(hand, &mut text.as_chunks_mut().0[0]);
        DOTTED_LEN as u8
    });
}

#[inline(always)]
fn look_up_dotted(hand: Hand, text: &mut [u8; 32]) {
    let mut len = 0;
    for suit in Suit::ALL {
        let ranks = ranks(hand, suit);
        text[usize::from(len.min(16))..][..16].copy_from_slice(&ranks.0);
        len += ranks.len() + 1;
    }
}

/// With vectors of 64 bytes, a hand's bits pick its letters out of the whole pack, last first.
#[inline(always)]
fn write_all_dotted<S: Simd>(simd: S, hands: &[Hand], shorts: &mut [Short]) {
    const DOTS: u64 = 0x0000_8000_8000_8000;
    let pack = u8x64::from_fn(simd, |lane| *Rank::LETTERS.get(lane % 16).unwrap_or(&b'.'));
    let backwards = u8x16::from_fn(simd, |lane| 15 - lane as u8);
    // Some processors make each `compress` wait for the last one into the same register.
    let (fours, _) = if S::u8s::LEN == 64 { hands.as_chunks::<4>() } else { (&[][..], hands) };
    for (hands, shorts) in fours.iter().zip(shorts.as_chunks_mut::<4>().0) {
        let mut letters = [pack; 4];
        for (letters, &hand) in letters.iter_mut().zip(hands) {
            *letters = pack.compress(mask8x64::from_bitmask(simd, clubs_first(hand) | DOTS));
        }
        for (letters, short) in letters.into_iter().zip(shorts) {
            let dotted = letters.split().0.split().0.swizzle_dyn_within_blocks(backwards);
            dotted.store_slice(&mut short.0[..DOTTED_LEN]);
            short.0[Short::MAX_LEN] = DOTTED_LEN as u8;
        }
    }
    for (&hand, short) in hands[4 * fours.len()..].iter().zip(&mut shorts[4 * fours.len()..]) {
        look_up_dotted(hand, &mut short.0);
        short.0[Short::MAX_LEN] = DOTTED_LEN as u8;
    }
}

/// A hand's bits, with the suits in reverse.
#[inline(always)]
fn clubs_first(hand: Hand) -> u64 {
    const EVERY_OTHER_SUIT: u64 = 0x0000_ffff_0000_ffff;
    let bits = hand.bits().rotate_left(32);
    (bits & EVERY_OTHER_SUIT) << Hand::SUIT_BITS | bits >> Hand::SUIT_BITS & EVERY_OTHER_SUIT
}

#[inline(always)]
fn cards(hand: Hand, row: &mut Cursor<'_>) {
    /// Each card and a space, by its bit when the suits are in reverse.
    static CARDS: [[u8; 4]; 64] = {
        let mut table = [[0; 4]; 64];
        let mut bit = 0;
        while bit < table.len() {
            table[bit] =
                [Suit::LETTERS[3 - bit / 16], Rank::LETTERS[bit % 16 % Rank::ALL.len()], b' ', 0];
            bit += 1;
        }
        table
    };
    // The lowest set bit is the cheapest to find, so the line is written from its end.
    let mut left = clubs_first(hand);
    let line = row.next::<{ 3 * Hand::LEN }>();
    for card in line.as_chunks_mut::<3>().0.iter_mut().rev() {
        card.copy_from_slice(&CARDS[left.trailing_zeros() as usize % 64][..3]);
        left &= left.wrapping_sub(1);
    }
    line[3 * Hand::LEN - 1] = b'\n';
}
