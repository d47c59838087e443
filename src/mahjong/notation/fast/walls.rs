//! Walls, and their two spellings of a fixed width: `1N 9B EH ...` and `1m9p1z...`.
//!
//! A vector takes as many tiles as it has lanes; the last vector of a wall overlaps the one before
//! it.

use fearless_simd::prelude::*;

use super::letters;
use crate::{
    mahjong::Wall,
    simd::{Triples, load, prefetch_ahead},
};

/// A way to spell a wall on a line.
pub(super) trait WallSpelling {
    /// Fills in `kinds`, and gives the length of the line with its ending.
    fn line<S: Simd>(simd: S, text: &[u8], kinds: &mut [u8; Wall::LEN]) -> Option<usize>;
}

#[inline(always)]
pub(super) fn parse<S: Simd, W: WallSpelling>(
    simd: S,
    text: &[u8],
    walls: &mut Vec<Wall>,
    max: usize,
) -> usize {
    let mut taken = 0;
    for _ in 0..max.div_ceil(GROUP) {
        // Reading tiles straight after storing them would stall, so a few walls go in between.
        let mut group = [([0; Wall::LEN], 0); GROUP];
        let mut spelt = 0;
        let mut end = taken;
        while spelt < GROUP
            && let Some(len) = W::line(simd, &text[end..], &mut group[spelt].0)
        {
            end += len;
            group[spelt].1 = end;
            spelt += 1;
        }
        for (kinds, end) in &group[..spelt] {
            let Some(wall) = Wall::from_kinds(simd, kinds) else { return taken };
            walls.push(wall);
            taken = *end;
        }
        if spelt < GROUP {
            break;
        }
    }
    taken
}

const GROUP: usize = 4;

impl<T: FixedWidth> WallSpelling for T {
    #[inline(always)]
    fn line<S: Simd>(simd: S, text: &[u8], kinds: &mut [u8; Wall::LEN]) -> Option<usize> {
        let ending = match text.get(T::LINE..)? {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        prefetch_ahead(text, T::LINE);
        for round in 0..Wall::LEN.div_ceil(S::u8s::LEN) {
            let first = (round * S::u8s::LEN).min(Wall::LEN - S::u8s::LEN);
            let (tiles, wrong) = T::tiles(simd, &text[..=T::LINE], first);
            tiles.store_slice(&mut kinds[first..first + S::u8s::LEN]);
            // Testing only at the end would keep more vectors alive than there are registers.
            if !wrong.simd_eq(0).all_true() {
                return None;
            }
        }
        Some(T::LINE + ending)
    }
}

pub(super) trait FixedWidth {
    /// A line without its ending.
    const LINE: usize;

    /// The tiles from the `first` on, and a vector that is zero if they are all spelt right.
    /// `line` includes the first byte of its ending.
    fn tiles<S: Simd>(simd: S, line: &[u8], first: usize) -> (S::u8s, S::u8s);
}

pub(super) struct Contest;

impl FixedWidth for Contest {
    const LINE: usize = 3 * Wall::LEN - 1;

    #[inline(always)]
    fn tiles<S: Simd>(simd: S, line: &[u8], first: usize) -> (S::u8s, S::u8s) {
        let lanes = S::u8s::LEN;
        let runs = [
            load(simd, line, 3 * first),
            load(simd, line, 3 * first + lanes),
            load(simd, line, 3 * first + 2 * lanes),
        ];
        let in_order = S::u8s::from_fn(simd, |tile| (3 * tile % lanes) as u8);

        let names = Triples::new(simd, lanes, 0).pick(runs);
        let suits = Triples::new(simd, lanes, 1).pick(runs).rotate_elements_left::<1>();
        let (tiles, wrong) = letters::contest(simd, names, suits);

        // The last separator of all is the line's ending, which the caller has checked.
        let checked = S::u8s::from_fn(simd, |lane| {
            if first + lanes == Wall::LEN && lane == lanes - 1 { 0 } else { 0xff }
        });
        let not_spaces = (Triples::new(simd, lanes, 2).pick(runs) ^ b' ') & checked;
        (tiles.swizzle_dyn(in_order), wrong | not_spaces)
    }
}

pub(super) struct Mpsz;

impl FixedWidth for Mpsz {
    const LINE: usize = 2 * Wall::LEN;

    #[inline(always)]
    fn tiles<S: Simd>(simd: S, line: &[u8], first: usize) -> (S::u8s, S::u8s) {
        let (digits, suits) =
            load(simd, line, 2 * first).deinterleave(load(simd, line, 2 * first + S::u8s::LEN));
        letters::mpsz(simd, digits, suits)
    }
}
