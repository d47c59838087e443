//! How far each holding of one suit is from each number of melds, with and without a pair.

use crate::{
    rules::{COPIES, KEY_BASE, MAX_IN_A_HAND, Suit, SuitCounts, SuitMeld},
    targets::targets,
};

const MELDS: usize = SuitMeld::IN_A_HAND as usize + 1;

/// The tiles that are missing, by melds and then by pairs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Distances([[u8; 2]; MELDS]);

impl Distances {
    /// What two sets of suits lack between them for this many melds and pairs.
    pub fn toward(&self, other: &Self, melds: usize, pairs: usize) -> u8 {
        let mut least = u8::MAX;
        for our_melds in 0..=melds {
            for our_pairs in 0..=pairs {
                least = least.min(
                    self.0[our_melds][our_pairs] + other.0[melds - our_melds][pairs - our_pairs],
                );
            }
        }
        least
    }

    /// Our aims by which we and the `rest` of a hand get `melds` and a pair soonest.
    pub fn best_aims(&self, rest: &Self, melds: usize) -> Aims {
        let least = self.toward(rest, melds, 1);
        aims_where(|ours, pairs| {
            ours <= melds && self.0[ours][pairs] + rest.0[melds - ours][1 - pairs] == least
        })
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|melds| [0, 1].map(|pairs| self.toward(other, melds, pairs))))
    }
}

/// The distances of each holding of `suit`, by key; `None` if it has more tiles than a hand.
pub fn distances(suit: Suit) -> Vec<Option<Distances>> {
    let mut is_part_of = vec![[[false; 2]; MELDS]; KEY_BASE.pow(suit.len() as u32) as usize];
    for target in targets(suit) {
        let (melds, pairs) = (target.melds.len(), usize::from(target.pair.is_some()));
        mark_parts(target.counts, &mut |key| {
            !std::mem::replace(&mut is_part_of[key][melds][pairs], true)
        });
    }

    let mut table: Vec<Option<Distances>> = Vec::new();
    for (counts, is_part_of) in SuitCounts::all(suit).zip(is_part_of) {
        let tiles = counts.len();
        if tiles > MAX_IN_A_HAND {
            table.push(None);
            continue;
        }
        // A holding that is no part of a target has a useless tile, and is as far away without it.
        let smaller: Vec<_> = counts.less_one().filter_map(|less| table[less.key()]).collect();
        let distance = |melds: usize, pairs: usize| match is_part_of[melds][pairs] {
            true => (3 * melds + 2 * pairs - tiles) as u8,
            false => smaller.iter().fold(u8::MAX, |least, less| least.min(less.0[melds][pairs])),
        };
        table.push(Some(Distances(std::array::from_fn(|melds| {
            [distance(melds, 0), distance(melds, 1)]
        }))));
    }
    table
}

/// A suit's *aim* is the number of melds that it is to give to the hand, with or without the pair.
/// This is a set of aims.
pub type Aims = u16;

/// For each tile of a suit, the aims that drawing it brings nearer.
pub type HelpfulDraws = [Aims; Suit::MAX_KINDS];

/// The aims whose melds and pairs pass `test`.
fn aims_where(test: impl Fn(usize, usize) -> bool) -> Aims {
    (0..2 * MELDS).map(|aim| Aims::from(test(aim / 2, aim % 2)) << aim).sum()
}

/// The helpful draws of each holding of `suit`, by key.
pub fn helpful_draws(suit: Suit, distances: &[Option<Distances>]) -> Vec<HelpfulDraws> {
    let of_holding = |(counts, before): (SuitCounts, &Option<Distances>)| {
        std::array::from_fn(|index| {
            if index >= suit.len() || counts.0[index] == COPIES {
                return 0;
            }
            let after = distances[counts.key() + KEY_BASE.pow(index as u32) as usize];
            before.zip(after).map_or(0, |(before, after)| {
                aims_where(|melds, pairs| after.0[melds][pairs] < before.0[melds][pairs])
            })
        })
    };
    SuitCounts::all(suit).zip(distances).map(of_holding).collect()
}

/// Marks `counts` and all its parts. `mark` says whether a key is new.
fn mark_parts(counts: SuitCounts, mark: &mut impl FnMut(usize) -> bool) {
    if mark(counts.key()) {
        counts.less_one().for_each(|less| mark_parts(less, mark));
    }
}
