//! The fast paths for walls: `1N 9B EH ...` and `1m9p1z...`.
//!
//! In scalar terms: a tile is two characters, which are looked up and added. A vector takes as
//! many tiles as it has lanes; the last vector of a wall overlaps the one before it.

use fearless_simd::prelude::*;

use super::{CONTEST_HONORS, CONTEST_SUITS, InputFormat};
use crate::{
    mahjong::{Suit, Tile, Wall},
    simd::{Alphabet, Triples, load, prefetch_ahead},
};

#[inline(always)]
pub(super) fn parse<S: Simd>(
    simd: S,
    named: Option<InputFormat>,
    text: &[u8],
    walls: &mut Vec<Wall>,
    most: usize,
) -> usize {
    match (named, text.get(2)) {
        (None | Some(InputFormat::Contest), Some(b' ')) => {
            parse_lines::<S, Contest>(simd, text, walls, most)
        }
        (None | Some(InputFormat::Mpsz), _) => parse_lines::<S, Mpsz>(simd, text, walls, most),
        _ => 0,
    }
}

#[inline(always)]
fn parse_lines<S: Simd, T: Spelling>(
    simd: S,
    text: &[u8],
    walls: &mut Vec<Wall>,
    most: usize,
) -> usize {
    let mut taken = 0;
    for _ in 0..most.div_ceil(GROUP) {
        // Reading tiles straight after storing them would stall, so a few walls go in between.
        let mut group = [([0; Wall::LEN], 0); GROUP];
        let mut spelt = 0;
        let mut end = taken;
        while spelt < GROUP
            && let Some(len) = parse_line::<S, T>(simd, &text[end..], &mut group[spelt].0)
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

/// Fills in `kinds`, and gives the length of the line with its ending.
#[inline(always)]
fn parse_line<S: Simd, T: Spelling>(
    simd: S,
    text: &[u8],
    kinds: &mut [u8; Wall::LEN],
) -> Option<usize> {
    let ending = match text.get(T::LINE..)? {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    prefetch_ahead(text, T::LINE);
    let mut wrong = S::u8s::splat(simd, 0);
    for round in 0..Wall::LEN.div_ceil(S::u8s::LEN) {
        let first = (round * S::u8s::LEN).min(Wall::LEN - S::u8s::LEN);
        let (tiles, strangers) = T::tiles(simd, &text[..=T::LINE], first);
        tiles.store_slice(&mut kinds[first..first + S::u8s::LEN]);
        wrong |= strangers;
    }
    wrong.simd_eq(0).all_true().then_some(T::LINE + ending)
}

trait Spelling {
    /// A line without its ending.
    const LINE: usize;

    /// The tiles from the `first` on, and a vector that is zero if they are all spelt right.
    /// `line` includes the first byte of its ending.
    fn tiles<S: Simd>(simd: S, line: &[u8], first: usize) -> (S::u8s, S::u8s);
}

const FIRST_HONOR: u8 = Suit::Honors as u8 * Tile::SUIT_STEP;

struct Contest;

impl Spelling for Contest {
    const LINE: usize = 3 * Wall::LEN - 1;

    #[inline(always)]
    fn tiles<S: Simd>(simd: S, line: &[u8], first: usize) -> (S::u8s, S::u8s) {
        const SUITS: Alphabet = Alphabet::new(&CONTEST_SUITS, 0, Tile::SUIT_STEP);
        const HONORS: Alphabet = Alphabet::new(&CONTEST_HONORS, 0, 1);
        let lanes = S::u8s::LEN;
        let runs = [
            load(simd, line, 3 * first),
            load(simd, line, 3 * first + lanes),
            load(simd, line, 3 * first + 2 * lanes),
        ];
        let in_order = S::u8s::from_fn(simd, |tile| (3 * tile % lanes) as u8);

        let names = Triples::new(simd, lanes, 0).pick(runs);
        let suits = Triples::new(simd, lanes, 1).pick(runs).rotate_elements_left::<1>();
        let (suits, not_suits) = SUITS.look_up(simd, suits);
        let (honors, not_honors) = HONORS.look_up(simd, names);
        let numbers = names - b'1';
        let is_honor = suits.simd_eq(FIRST_HONOR);
        let not_names = is_honor.select(not_honors, numbers.saturating_sub(Tile::SUIT_STEP - 1));

        // The last separator of all is the line's ending, which the caller has checked.
        let checked = S::u8s::from_fn(simd, |lane| {
            if first + lanes == Wall::LEN && lane == lanes - 1 { 0 } else { 0xff }
        });
        let not_spaces = (Triples::new(simd, lanes, 2).pick(runs) ^ b' ') & checked;
        (
            (suits + is_honor.select(honors, numbers)).swizzle_dyn(in_order),
            not_suits | not_names | not_spaces,
        )
    }
}

struct Mpsz;

impl Spelling for Mpsz {
    const LINE: usize = 2 * Wall::LEN;

    #[inline(always)]
    fn tiles<S: Simd>(simd: S, line: &[u8], first: usize) -> (S::u8s, S::u8s) {
        const SUITS: Alphabet = Alphabet::new(&Suit::LETTERS, 0, Tile::SUIT_STEP);
        let (digits, suits) =
            load(simd, line, 2 * first).deinterleave(load(simd, line, 2 * first + S::u8s::LEN));
        let (suits, not_suits) = SUITS.look_up(simd, suits | 0x20);
        let is_red_five = digits.simd_eq(b'0') & suits.simd_ne(FIRST_HONOR);
        let numbers = is_red_five.select(S::u8s::splat(simd, b'5'), digits) - b'1';
        let tiles = suits + numbers;
        let not_numbers = numbers.saturating_sub(Tile::SUIT_STEP - 1);
        (tiles, not_suits | not_numbers | tiles.saturating_sub(Tile::KINDS as u8 - 1))
    }
}
