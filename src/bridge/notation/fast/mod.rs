//! The fast paths. They only ever say "yes" or "not mine".
//!
//! The vector ones work alike. Each block of a vector holds one hand, so that no step has to add
//! up across a vector. A [`Layout`] turns each of the block's bytes into a bit number; then those
//! bits are set and counted. If none is missing, no card repeats and nothing is out of place.

mod cards;
mod holdings;
pub(super) mod scan;

use fearless_simd::prelude::*;
pub(super) use holdings::{BY_SUIT, DOTS, Dividers, PLAIN_HAND, four_hands};

use super::format::InputFormat;
use crate::{
    SimdLevel,
    bridge::{Hand, Seat},
    simd::{BLOCK, WIDEST, bit_sets, dispatch, load, prefetch_ahead},
};

/// Appends the hands of up to about `most` lines, and gives the bytes that they took.
pub(super) fn parse(
    level: SimdLevel,
    named: Option<InputFormat>,
    text: &[u8],
    hands: &mut Vec<Hand>,
    most: usize,
) -> usize {
    /// Where a vector path gets no further, the lines differ too much for it.
    const A_FEW: usize = 4;
    let allows = |format| named.is_none_or(|named| named == format);
    let before = hands.len();
    let mut taken = dispatch!(level, simd => match text {
        [_, _, b' ', ..] if allows(InputFormat::Cards) && cards::is_usual(text) => {
            match text.get(cards::LINE) {
                Some(b'\r') => lines(simd, cards::Usual::<2>, text, hands, most),
                _ => lines(simd, cards::Usual::<1>, text, hands, most),
            }
        }
        [_, _, b' ', ..] if allows(InputFormat::Cards) => lines(simd, cards::Any, text, hands, most),
        [b'S', ..] if allows(InputFormat::BySuit) => lines(simd, holdings::BySuit, text, hands, most),
        _ if allows(InputFormat::Dotted) => lines(simd, holdings::Dotted::<1>, text, hands, most),
        _ => 0,
    }, else 0);
    if hands.len() - before < A_FEW.min(most) {
        let most = most - (hands.len() - before);
        let spellings =
            [(allows(InputFormat::Dotted), &scan::DOTTED), (named.is_none(), &scan::SUITS_FIRST)];
        let allowed = spellings.into_iter().filter(|&(is_allowed, _)| is_allowed);
        let mut lens = allowed.map(|(_, spelling)| spelling.lines(&text[taken..], hands, most));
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

/// Hands of one width.
trait Layout {
    /// A hand and what follows it.
    const STRIDE: usize;
    /// The hands on a line.
    const HANDS: usize = 1;
    /// How many bytes of a block are bit numbers. The others are [strangers](STRANGER).
    const BITS: u32;
    /// The bits beside thirteen cards that must be set, so that each of those bytes has its own.
    const MARKS: u64 = 0;

    /// The bit numbers of one hand in each block, from `start` on. The loads may reach a vector
    /// past a hand's end.
    fn bit_numbers<S: Simd>(simd: S, text: &[u8], start: usize) -> S::u8s;
}

/// A bit that does not count. It stands for a byte that is out of place.
const STRANGER: u8 = 63;

/// How many hands take each step together.
const GROUP: usize = 32;

#[inline(always)]
fn lines<S: Simd, L: Layout>(
    simd: S,
    _: L,
    text: &[u8],
    hands: &mut Vec<Hand>,
    most: usize,
) -> usize {
    if text.get(L::HANDS * L::STRIDE - 1) != Some(&b'\n') {
        return 0;
    }
    // Each step is a loop of its own: as one, the chain of results is too long to overlap.
    let (per_vector, lanes) = (S::u8s::LEN / BLOCK, S::u64s::LEN);
    let mut numbers = [0; GROUP * BLOCK];
    let mut done = 0;
    while done < most
        && let Some(text) = text[done * L::STRIDE..].get(..GROUP * L::STRIDE + WIDEST)
    {
        for (index, numbers) in numbers.chunks_exact_mut(S::u8s::LEN).enumerate() {
            let start = index * per_vector * L::STRIDE;
            prefetch_ahead(&text[start..], per_vector * L::STRIDE);
            L::bit_numbers(simd, text, start).store_slice(numbers);
        }

        let (mut cards, mut valid) = ([0; GROUP], 0);
        for (index, numbers) in numbers.chunks_exact(2 * S::u8s::LEN).enumerate() {
            // Now each lane is a hand: its first eight numbers in one vector, the rest in another.
            let early: S::u64s = load(simd, numbers, 0).bitcast();
            let (front, back) =
                early.deinterleave(load(simd, numbers, S::u8s::LEN).bitcast::<S::u64s>());
            let bits = bit_sets(simd, front, 8) | bit_sets(simd, back, L::BITS - 8);
            let (hands, is_valid) = hands_of::<S, L, _>(bits);
            hands.store_slice(&mut cards[index * lanes..][..lanes]);
            valid |= is_valid.to_bitmask() << (index * lanes);
        }
        let good = valid.trailing_ones() as usize;
        hands.extend(cards.map(Hand::from_bits));
        if good < GROUP {
            hands.truncate(hands.len() - (GROUP - good));
            return (done + good) * L::STRIDE;
        }
        done += GROUP;
    }
    done * L::STRIDE
}

/// The cards among each lane's bits, and whether they are a hand.
#[inline(always)]
fn hands_of<S: Simd, L: Layout, V: SimdInt<S, Element = u64>>(bits: V) -> (V, V::Mask) {
    let cards = bits & Hand::PACK;
    (cards, cards.count_ones().simd_eq(Hand::LEN as u64) & (bits & L::MARKS).simd_eq(L::MARKS))
}
