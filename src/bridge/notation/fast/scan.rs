//! The scalar path for hands of any width, dotted or with their suits first, such as
//! `a2.kj1092.-.kq7432`, `SA S10 ...` and `♠A2 ♥KJ1092 ♦3 ♣KQ743`.
//!
//! Each byte has a table entry: a rank's bit, a change of suit, and the classes of byte that may
//! follow. So nothing branches on the text, except at its end.

use super::letters::{FIRST_SYMBOL, SYMBOL_START};
use crate::bridge::{Hand, Rank, Suit};

#[derive(Clone, Copy)]
#[repr(align(8))]
struct Entry {
    rank: u16,
    class: u16,
    followers: u16,
    /// The suit's shift in a hand's bits becomes `shift & keep + add`.
    keep: u8,
    add: u8,
}

const RANK: u16 = 1 << 0;
const ONE: u16 = 1 << 1;
const ZERO: u16 = 1 << 2;
const DASH: u16 = 1 << 3;
const DOT: u16 = 1 << 4;
const SUIT: u16 = 1 << 5;
const SYMBOL: [u16; 2] = [1 << 6, 1 << 7];
const SYMBOL_END: u16 = 1 << 8;
const SPACE: u16 = 1 << 9;
const END: u16 = 1 << 10;

/// One spelling's entries.
pub(in super::super) struct Spelling {
    entries: [Entry; 256],
    first: u16,
    /// Where the shift ends up, if that is fixed.
    last_shift: Option<u32>,
}

pub(in super::super) static DOTTED: Spelling = {
    let mut dotted = Spelling::new(DOT | END, RANK | ONE | DASH | DOT);
    dotted.entries[b'.' as usize] =
        Entry { add: Hand::SUIT_BITS, ..entry(DOT, dotted.first | END) };
    dotted.last_shift = Some(3 * Hand::SUIT_BITS as u32);
    dotted
};

pub(in super::super) static SUITS_FIRST: Spelling = {
    const NEXT_SUIT: u16 = SUIT | SYMBOL[0] | SPACE | END;
    const fn suit(class: u16, index: usize) -> Entry {
        Entry {
            keep: 0,
            add: index as u8 * Hand::SUIT_BITS,
            ..entry(class, RANK | ONE | DASH | NEXT_SUIT)
        }
    }
    let mut spelling = Spelling::new(NEXT_SUIT, SUIT | SYMBOL[0]);
    let mut index = 0;
    while index < Suit::ALL.len() {
        spelling.entries[Suit::LETTERS[index] as usize] = suit(SUIT, index);
        spelling.entries[Suit::LETTERS[index].to_ascii_lowercase() as usize] = suit(SUIT, index);
        spelling.entries[FIRST_SYMBOL as usize + index] = suit(SYMBOL_END, index);
        spelling.entries[FIRST_SYMBOL as usize + 4 + index] = suit(SYMBOL_END, index);
        index += 1;
    }
    spelling.entries[b' ' as usize] = entry(SPACE, SUIT | SYMBOL[0]);
    spelling.entries[SYMBOL_START[0] as usize] = entry(SYMBOL[0], SYMBOL[1]);
    spelling.entries[SYMBOL_START[1] as usize] = entry(SYMBOL[1], SYMBOL_END);
    spelling
};

const fn entry(class: u16, followers: u16) -> Entry {
    Entry { rank: 0, class, followers, keep: u8::MAX, add: 0 }
}

impl Spelling {
    /// Ranks and voids, after which `next_suit` may come. Every other byte ends the hand.
    const fn new(next_suit: u16, first: u16) -> Self {
        let mut entries = [entry(END, 0); 256];
        let after_rank = RANK | ONE | next_suit;
        let mut index = 0;
        while index < Rank::ALL.len() {
            let rank = Entry { rank: 1 << index, ..entry(RANK, after_rank) };
            entries[Rank::LETTERS[index] as usize] = rank;
            entries[Rank::LETTERS[index].to_ascii_lowercase() as usize] = rank;
            index += 1;
        }
        entries[b'1' as usize] = Entry { rank: 1 << Rank::Ten as u8, ..entry(ONE, ZERO) };
        entries[b'0' as usize] = entry(ZERO, after_rank);
        entries[b'-' as usize] = entry(DASH, next_suit);
        Self { entries, first, last_shift: None }
    }

    /// The hand at the start of `text`, and its length.
    #[inline(always)]
    fn scan(&self, text: &[u8]) -> Option<(Hand, usize)> {
        /// Longer hands are left to the general reader.
        const MAX_BYTES: usize = 96;
        let (mut bits, mut sum, mut shift, mut allowed, mut len) =
            (0u64, 0u64, 0u32, self.first, 0);
        for &byte in &text[..text.len().min(MAX_BYTES)] {
            let entry = &self.entries[usize::from(byte)];
            if entry.class & allowed & !END == 0 {
                break;
            }
            shift = (shift & i32::from(entry.keep as i8) as u32) + u32::from(entry.add);
            let card = u64::from(entry.rank).wrapping_shl(shift);
            // The two differ if a card comes twice.
            (bits, sum) = (bits | card, sum.wrapping_add(card));
            (allowed, len) = (entry.followers, len + 1);
        }
        let is_whole =
            allowed & END != 0 && self.last_shift.is_none_or(|last| last == shift) && bits == sum;
        (is_whole && bits.count_ones() as usize == Hand::LEN).then(|| (Hand::from_bits(bits), len))
    }

    /// The hand that is all of `text`.
    #[inline(always)]
    pub(in super::super) fn whole(&self, text: &[u8]) -> Option<Hand> {
        self.scan(text).filter(|&(_, len)| len == text.len()).map(|(hand, _)| hand)
    }

    /// Appends the hands of up to `max` lines, and gives the bytes that they took.
    pub(super) fn lines(&self, text: &[u8], hands: &mut Vec<Hand>, max: usize) -> usize {
        let mut rest = text;
        for _ in 0..max {
            let Some((hand, len)) = self.scan(rest) else { break };
            let ([b'\n', later @ ..] | [b'\r', b'\n', later @ ..]) = &rest[len..] else { break };
            hands.push(hand);
            rest = later;
        }
        text.len() - rest.len()
    }
}
