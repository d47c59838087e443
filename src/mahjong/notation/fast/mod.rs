//! The fast paths. They only ever say "yes" or "not mine".

pub(super) mod cell;
mod compact;
mod letters;
mod walls;
mod words;

use fearless_simd::{prelude::*, u8x16, u8x64};

use super::format::InputFormat;
use crate::{
    mahjong::{Hand, Tile, Wall, red::RedFives},
    simd::prefetch_ahead,
};

/// Appends the walls of up to about `max` lines, and gives the bytes that they took.
#[inline(always)]
pub(super) fn walls<S: Simd>(
    simd: S,
    named: Option<InputFormat>,
    text: &[u8],
    walls: &mut Vec<Wall>,
    max: usize,
) -> usize {
    match notation(text, named) {
        Some(InputFormat::Contest) => walls::parse::<S, walls::Contest>(simd, text, walls, max),
        Some(InputFormat::Mpsz) => walls::parse::<S, walls::Mpsz>(simd, text, walls, max),
        Some(InputFormat::Mjai) => walls::parse::<S, words::Mjai>(simd, text, walls, max),
        _ => 0,
    }
}

/// Appends the hands of up to `max` lines, and gives the bytes that they took.
#[inline(always)]
pub(super) fn hands<S: Simd>(
    simd: S,
    named: Option<InputFormat>,
    text: &[u8],
    hands: &mut Vec<Hand>,
    max: usize,
) -> usize {
    match notation(text, named) {
        Some(InputFormat::Contest) => hand_lines::<S, words::Contest>(simd, text, hands, max),
        Some(InputFormat::Mpsz) => hand_lines::<S, compact::Compact>(simd, text, hands, max),
        Some(InputFormat::Mjai) => hand_lines::<S, words::Mjai>(simd, text, hands, max),
        _ => 0,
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
    /// with its ending.
    fn line<S: Simd>(simd: S, text: &[u8]) -> Option<(u8x16<S>, usize, usize)>;
}

#[inline(always)]
fn hand_lines<S: Simd, H: HandSpelling>(
    simd: S,
    text: &[u8],
    hands: &mut Vec<Hand>,
    max: usize,
) -> usize {
    // Each step is a loop of its own: as one, the chain of results is too long to overlap.
    const GROUP: usize = 32;
    let (mut tiles, mut counts) = ([[0; 16]; GROUP], [[0; 64]; GROUP]);
    let mut lines = [(0, 0); GROUP];
    let mut taken = 0;
    for _ in 0..max.div_ceil(GROUP) {
        let (mut spelt, mut end) = (0, taken);
        while spelt < GROUP
            && let Some((found, count, len)) = H::line(simd, &text[end..])
        {
            let is_held = u8x16::from_fn(simd, |lane| lane as u8).simd_lt(count as u8);
            tiles[spelt] = is_held.select(found, u8x16::splat(simd, NO_TILE)).to_array();
            prefetch_ahead(&text[end..], 1);
            end += len;
            lines[spelt] = (count, end);
            spelt += 1;
        }
        for (counts, tiles) in counts.iter_mut().zip(&tiles[..spelt]) {
            counted(simd, tiles).store_array(counts);
        }
        for (counts, &(count, end)) in counts.iter().zip(&lines[..spelt]) {
            let hand = counts.first_chunk().and_then(|counts| Hand::from_slots(counts).ok());
            let Some(hand) = hand.filter(|hand| hand.len() == count) else { return taken };
            hands.push(hand);
            if let Some(hand) = hands.last_mut() {
                hand.red = RedFives([0, 1, 2].map(|suit| counts[RED_COUNTS + suit]));
            }
            taken = end;
        }
        if spelt < GROUP {
            break;
        }
    }
    taken
}

const NO_TILE: u8 = 63;

/// The first of the lanes that count each suit's red fives.
const RED_COUNTS: usize = 40;

/// Each lane has the count of its own kind.
#[inline(always)]
fn counted<S: Simd>(simd: S, tiles: &[u8; 16]) -> u8x64<S> {
    #[repr(align(64))]
    struct Aligned([[u8; 64]; 64]);
    static ONE_OF: Aligned = {
        let mut counts = [[0; 64]; 64];
        let mut kind = 0;
        while kind < Tile::KINDS {
            counts[kind][kind] = 1;
            if Tile::ALL[kind].number() == RedFives::NUMBER && Tile::ALL[kind].suit().is_numbered()
            {
                counts[kind + letters::RED as usize] = counts[kind];
                counts[kind + letters::RED as usize]
                    [RED_COUNTS + Tile::ALL[kind].suit() as usize] = 1;
            }
            kind += 1;
        }
        Aligned(counts)
    };
    let mut counts = u8x64::splat(simd, 0);
    for &tile in &tiles[..Hand::MOST] {
        counts += u8x64::load_array_ref(simd, &ONE_OF.0[usize::from(tile) % 64]);
    }
    counts
}
