//! The fast paths. They never report an error: a line that they can't parse is left to the general
//! reader.

mod cards;
mod holdings;
mod layout;
pub(super) mod scan;

pub(super) use holdings::{BY_SUIT, DOTS, Dividers, PLAIN_HAND, four_hands};
use layout::{GROUP, lines};

use super::format::InputFormat;
use crate::{
    SimdLevel,
    bridge::{Hand, Seat},
    simd::dispatch,
};

/// Appends the hands of up to about `max` lines, and gives the bytes that they took.
pub(super) fn parse(
    level: SimdLevel,
    named: Option<InputFormat>,
    text: &[u8],
    hands: &mut Vec<Hand>,
    max: usize,
) -> usize {
    /// If a vector path reads fewer, the lines vary or too few are left, and the scalar path goes on.
    const MIN_VECTOR_HANDS: usize = 4;
    let allows = |format| named.is_none_or(|named| named == format);
    let before = hands.len();
    let mut taken = dispatch!(level, simd => match text {
        [_, _, b' ', ..] if allows(InputFormat::Cards) && cards::is_usual(text) => {
            match text.get(cards::LINE) {
                Some(b'\r') => lines(simd, cards::Usual::<2>, text, hands, max),
                _ => lines(simd, cards::Usual::<1>, text, hands, max),
            }
        }
        [_, _, b' ', ..] if allows(InputFormat::Cards) => lines(simd, cards::Any, text, hands, max),
        [b'S', ..] if allows(InputFormat::BySuit) => lines(simd, holdings::BySuit, text, hands, max),
        _ if allows(InputFormat::Dotted) => lines(simd, holdings::Dotted::<1>, text, hands, max),
        _ => 0,
    }, else 0);
    if hands.len() - before < MIN_VECTOR_HANDS.min(max) {
        let max = max - (hands.len() - before);
        let spellings =
            [(allows(InputFormat::Dotted), &scan::DOTTED), (named.is_none(), &scan::SUITS_FIRST)];
        let allowed = spellings.into_iter().filter(|&(is_allowed, _)| is_allowed);
        let mut lens = allowed.map(|(_, spelling)| spelling.lines(&text[taken..], hands, max));
        taken += lens.find(|&len| len > 0).unwrap_or(0);
    }
    taken
}

/// Appends the hands of a few lines with four dotted hands each. The last may be left unfinished.
pub(super) fn deal_lines(level: SimdLevel, text: &[u8], hands: &mut Vec<Hand>) {
    dispatch!(level, simd => lines(simd, holdings::Dotted::<4>, text, hands, 4 * GROUP), else 0);
}

/// The length of such a line, with its ending.
pub(super) const PLAIN_DEAL: usize = 4 * (PLAIN_HAND + 1);

/// The hand that is all of `text`.
#[inline(always)]
pub(super) fn one_hand(level: SimdLevel, text: &[u8]) -> Option<Hand> {
    let plain =
        (text.len() == PLAIN_HAND).then(|| four_hands(level, text, 0, DOTS, Seat::North)).flatten();
    plain
        .map(|[cards, ..]| Hand::from_bits(cards))
        .or_else(|| scan::DOTTED.whole(text))
        .or_else(|| scan::SUITS_FIRST.whole(text))
}
