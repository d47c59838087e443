//! The fast paths. They only ever say "yes" or "not mine".

mod compact;
mod letters;
mod walls;
mod words;

use fearless_simd::{prelude::*, u8x16, u8x64};

use super::InputFormat;
use crate::mahjong::{Hand, Wall};

/// Appends the walls of up to about `most` lines, and gives the bytes that they took.
#[inline(always)]
pub(super) fn walls<S: Simd>(
    simd: S,
    named: Option<InputFormat>,
    text: &[u8],
    walls: &mut Vec<Wall>,
    most: usize,
) -> usize {
    match notation(text, named) {
        Some(InputFormat::Contest) => walls::parse::<S, walls::Contest>(simd, text, walls, most),
        Some(InputFormat::Mpsz) => walls::parse::<S, walls::Mpsz>(simd, text, walls, most),
        Some(InputFormat::Mjai) => walls::parse::<S, words::Mjai>(simd, text, walls, most),
        None => 0,
    }
}

/// Appends the hands of up to `most` lines, and gives the bytes that they took.
#[inline(always)]
pub(super) fn hands<S: Simd>(
    simd: S,
    named: Option<InputFormat>,
    text: &[u8],
    hands: &mut Vec<Hand>,
    most: usize,
) -> usize {
    match notation(text, named) {
        Some(InputFormat::Contest) => hand_lines::<S, words::Contest>(simd, text, hands, most),
        Some(InputFormat::Mpsz) => hand_lines::<S, compact::Compact>(simd, text, hands, most),
        Some(InputFormat::Mjai) => hand_lines::<S, words::Mjai>(simd, text, hands, most),
        None => 0,
    }
}

/// A guess from the first bytes, unless another notation was named.
#[inline(always)]
fn notation(text: &[u8], named: Option<InputFormat>) -> Option<InputFormat> {
    let guess = match text {
        [_, b'A'..=b'Z', b' ', ..] => InputFormat::Contest,
        [_, b' ', ..]
        | [_, _, b' ', _, _, b' ', ..]
        | [_, _, b' ', _, b' ', ..]
        | [_, _, b'r', ..]
        | [_, _, b' ', _, _, b'r', ..] => InputFormat::Mjai,
        _ => InputFormat::Mpsz,
    };
    named.is_none_or(|named| named == guess).then_some(guess)
}

/// A way to spell a hand on a line.
trait HandSpelling {
    /// The first tiles of the line that `text` starts with, how many tiles it has, and its length
    /// with its ending. What is no tile may come as a number that no tile has.
    fn line<S: Simd>(simd: S, text: &[u8]) -> Option<(u8x16<S>, usize, usize)>;
}

#[inline(always)]
fn hand_lines<S: Simd, H: HandSpelling>(
    simd: S,
    text: &[u8],
    hands: &mut Vec<Hand>,
    most: usize,
) -> usize {
    let mut taken = 0;
    for _ in 0..most {
        let Some((tiles, count, len)) = H::line(simd, &text[taken..]) else { break };
        let Some(hand) = counted(simd, tiles, count) else { break };
        hands.push(hand);
        taken += len;
    }
    taken
}

/// The hand of the first `count` tiles. Each lane counts the tiles of its own kind.
#[inline(always)]
fn counted<S: Simd>(simd: S, tiles: u8x16<S>, count: usize) -> Option<Hand> {
    let is_held = u8x16::from_fn(simd, |lane| lane as u8).simd_lt(count as u8);
    let tiles = u8x64::block_splat(is_held.select(tiles, u8x16::splat(simd, u8::MAX)));
    let kinds = u8x64::from_fn(simd, |lane| lane as u8);
    let mut counts = u8x64::splat(simd, 0);
    for place in 0..Hand::MOST as u8 {
        counts = tiles.swizzle_dyn_within_blocks(place).simd_eq(kinds).select(counts + 1, counts);
    }
    Hand::from_slots(counts.as_array().first_chunk()?).ok().filter(|hand| hand.len() == count)
}
