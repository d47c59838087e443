//! The fast paths. They never report an error: a line that they can't parse is left to the general
//! reader.

mod cards;
mod holdings;
mod layout;
mod letters;
pub(super) mod scan;

pub(super) use holdings::{BY_SUIT, DOTS, Dividers, PLAIN_HAND, dotted_hand, four_hands};
use layout::{GROUP, lines};

use super::format::InputFormat;
use crate::{SimdLevel, bridge::Hand, simd::dispatch};

/// Appends the hands of up to about `max` lines, and gives the bytes that they took.
pub(super) fn parse(
    level: SimdLevel,
    named: Option<InputFormat>,
    text: &[u8],
    hands: &mut Vec<Hand>,
    max: usize,
) -> usize {
    /// If the vector paths read fewer, the lines vary or too few are left, and the others go on.
    const MIN_VECTOR_HANDS: usize = 4;
    let before = hands.len();
    let mut taken = fixed_width(level, named, text, hands, max);
    if hands.len() - before >= MIN_VECTOR_HANDS.min(max) {
        return taken;
    }
    let full_len = before + max;
    if named.is_none() && letters::may_be_needed(&text[taken..]) {
        taken += with_tens_or_symbols(level, &text[taken..], hands, full_len - hands.len());
    }
    let room = full_len.saturating_sub(hands.len());
    let spellings = [
        (matches!(named, None | Some(InputFormat::Dotted)), &scan::DOTTED),
        (named.is_none(), &scan::SUITS_FIRST),
    ];
    let allowed = spellings.into_iter().filter(|&(is_allowed, _)| is_allowed);
    let mut lens = allowed.map(|(_, spelling)| spelling.lines(&text[taken..], hands, room));
    taken + lens.find(|&len| len > 0).unwrap_or(0)
}

/// Like [`parse`], for lines that have a fixed width once each card has only letters.
fn with_tens_or_symbols(level: SimdLevel, text: &[u8], hands: &mut Vec<Hand>, max: usize) -> usize {
    /// Room for the lines that a vector path loads ahead.
    const SLACK: usize = 2048;
    const MAX_WINDOW: usize = 8192;
    let (mut buffer, mut taken, full_len) = ([0; MAX_WINDOW + SLACK], 0, hands.len() + max);
    // The work is wasted beyond a line that fails, so the windows start small.
    for window in [MAX_WINDOW / 8].into_iter().chain(std::iter::repeat(MAX_WINDOW)) {
        let (rest, before) = (&text[taken..], hands.len());
        let (read, written) = dispatch!(level, simd => letters::to_letters(simd, rest, &mut buffer[..window]), else (0, 0));
        buffer[written] = 0;
        let parsed = fixed_width(level, None, &buffer, hands, usize::MAX);
        if parsed == 0 || buffer[parsed..written].contains(&b'\n') {
            let ends = memchr::memchr_iter(b'\n', rest).take(hands.len() - before);
            return taken + ends.last().map_or(0, |end| end + 1);
        }
        taken += memchr::memrchr(b'\n', &rest[..read]).map_or(0, |end| end + 1);
        if hands.len() >= full_len {
            break;
        }
    }
    taken
}

/// Like [`parse`], for lines that all have the width and the notation of the first.
#[inline(never)]
fn fixed_width(
    level: SimdLevel,
    named: Option<InputFormat>,
    text: &[u8],
    hands: &mut Vec<Hand>,
    max: usize,
) -> usize {
    let allows = |format| named.is_none_or(|named| named == format);
    dispatch!(level, simd => match text {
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
    }, else 0)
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
    dotted_hand(level, text)
        .or_else(|| scan::DOTTED.whole(text))
        .or_else(|| scan::SUITS_FIRST.whole(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scalar path reads most of these too, so only a direct call shows which path did.
    #[test]
    fn the_vector_paths_take_their_lines_without_the_scalar_one() {
        let cards = include_str!("../../../../tests/cases/bridge-every-rule.txt");
        let expected: Vec<Hand> = cards.lines().map(|line| line.parse().unwrap()).collect();
        let dotted: String = expected.iter().map(|hand| format!("{hand}\n")).collect();
        let by_suit = |line: &str| {
            format!("S{}\n", line.replacen('.', "H", 1).replacen('.', "D", 1).replace('.', "C"))
        };
        let by_suit: String = dotted.lines().map(by_suit).collect();
        let symbols = |text: &str| {
            text.replace('S', "♠").replace('H', "♡").replace('D', "♦").replace('C', "♧")
        };
        let padded = |text: &str| text.to_owned() + &" ".repeat(2048);
        for level in SimdLevel::supported().filter(|level| level.name() != "scalar") {
            for text in
                [cards, &cards.replace('\n', "\r\n"), &cards.to_lowercase(), &dotted, &by_suit]
            {
                let mut hands = Vec::new();
                let taken = fixed_width(level, None, padded(text).as_bytes(), &mut hands, 1 << 20);
                assert_eq!((taken, &hands), (text.len(), &expected), "{level}");

                let (text, mut hands) = (symbols(&text.replace('T', "10")), Vec::new());
                let taken =
                    with_tens_or_symbols(level, padded(&text).as_bytes(), &mut hands, 1 << 20);
                assert_eq!((taken, &hands), (text.len(), &expected), "{level}");
            }
        }
    }
}
