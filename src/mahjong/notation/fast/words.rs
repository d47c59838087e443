//! Lines of any length with a word for each tile: `1m 5pr E` and `1N 9B EH`.
//!
//! Every byte is read as if a word started there, and the tiles of those that do are packed.

use fearless_simd::{prelude::*, u8x16};

use super::{super::format::MJAI_HONORS, HandSpelling, letters, walls::WallSpelling};
use crate::{
    mahjong::Wall,
    simd::{Alphabet, WIDEST, load, prefetch_ahead},
};

/// The longest word, and the byte that ends it.
const WORD: usize = 4;

trait Word {
    /// Given the bytes at each place of a word, the tiles and whether they are spelt right.
    /// `RED` is added to a red five.
    fn tiles<S: Simd, const RED: u8>(simd: S, bytes: [S::u8s; WORD]) -> (S::u8s, S::mask8s);
}

pub(super) struct Contest;

impl Word for Contest {
    #[inline(always)]
    fn tiles<S: Simd, const RED: u8>(
        simd: S,
        [names, suits, third, _]: [S::u8s; WORD],
    ) -> (S::u8s, S::mask8s) {
        let (tiles, wrong) = letters::contest(simd, names, suits);
        (tiles, wrong.simd_eq(0) & ends_word::<S>(third))
    }
}

pub(super) struct Mjai;

impl Word for Mjai {
    #[inline(always)]
    fn tiles<S: Simd, const RED: u8>(
        simd: S,
        [first, second, third, fourth]: [S::u8s; WORD],
    ) -> (S::u8s, S::mask8s) {
        const HONORS: Alphabet = Alphabet::new(&MJAI_HONORS, 1);
        let (honors, not_honors) = HONORS.look_up(simd, first);
        let (numbered, wrong) = letters::mpsz(simd, first, second);
        let is_red = first.simd_eq(b'5')
            & numbered.simd_lt(letters::FIRST_HONOR)
            & third.simd_eq(b'r')
            & ends_word::<S>(fourth);
        let is_numbered = wrong.simd_eq(0) & (ends_word::<S>(third) | is_red);
        let numbered = (is_red | first.simd_eq(b'0')).select(numbered + RED, numbered);
        let is_honor = not_honors.simd_eq(0) & ends_word::<S>(second);
        (is_honor.select(honors + letters::FIRST_HONOR, numbered), is_honor | is_numbered)
    }
}

#[inline(always)]
fn ends_word<S: Simd>(bytes: S::u8s) -> S::mask8s {
    bytes.simd_eq(b' ') | bytes.simd_eq(b'\n')
}

/// Fills in the tiles of a line, and gives their number and the line's length with its ending.
/// `kinds` has a vector's worth of room to spare.
#[inline(always)]
fn line<S: Simd, W: Word, const RED: u8>(
    simd: S,
    text: &[u8],
    kinds: &mut [u8],
) -> Option<(usize, usize)> {
    let lanes = S::u8s::LEN;
    let (mut start, mut count, mut after_space) = (0, 0, 1);
    loop {
        let block = text.get(start..start + lanes + WORD)?;
        let bytes = [
            load(simd, block, 0),
            load(simd, block, 1),
            load(simd, block, 2),
            load(simd, block, 3),
        ];
        let (tiles, is_tile) = W::tiles::<S, RED>(simd, bytes);
        let (spaces, ends) =
            (bytes[0].simd_eq(b' ').to_bitmask(), bytes[0].simd_eq(b'\n').to_bitmask());
        let in_line = (ends ^ ends.wrapping_sub(1)) & u64::MAX >> (64 - lanes);
        let starts = (spaces << 1 | after_space) & in_line;
        if starts & !is_tile.to_bitmask() != 0 {
            return None;
        }
        let packed = tiles.compress(S::mask8s::from_bitmask(simd, starts));
        packed.store_slice(kinds.get_mut(count..count + lanes)?);
        count += starts.count_ones() as usize;
        if ends != 0 {
            return Some((count, start + ends.trailing_zeros() as usize + 1));
        }
        (start, after_space) = (start + lanes, spaces >> (lanes - 1));
    }
}

impl<W: Word> HandSpelling for W {
    #[inline(always)]
    fn line<S: Simd>(simd: S, text: &[u8]) -> Option<(u8x16<S>, usize, usize)> {
        let mut kinds = [0; 16 + WIDEST];
        let (count, len) = line::<S, W, { letters::RED }>(simd, text, &mut kinds)?;
        Some((u8x16::from_slice(simd, &kinds[..16]), count, len))
    }
}

impl WallSpelling for Mjai {
    #[inline(always)]
    fn line<S: Simd>(simd: S, text: &[u8], kinds: &mut [u8; Wall::LEN]) -> Option<usize> {
        prefetch_ahead(text, 3 * Wall::LEN);
        let mut found = [0; Wall::LEN + WIDEST];
        let (count, len) = line::<S, Self, 0>(simd, text, &mut found)?;
        kinds.copy_from_slice(&found[..Wall::LEN]);
        (count == Wall::LEN).then_some(len)
    }
}
