//! Works out useful tiles, for a hand as it is or after some of its discards.
//!
//! A draw is useful if it brings its suit nearer to one of that suit's best aims. Tables give both: a
//! suit's helpful draws for each aim, and which aims are best, given the other three suits.

use std::{array, hint::select_unpredictable};

use fearless_simd::{prelude::*, u16x16};

use super::{
    ByForm, Shanten,
    classes::{BestAims, CLASSES, HelpfulDraws, Part, SPECIAL_MISSING, SPECIAL_NEEDS, SuitClass},
};
use crate::mahjong::{
    Hand, Players, Suit, Tile, TileSet,
    keys::SplitKey,
    rules::{SpecialCounts, SuitMeld},
};

/// The tiles whose draw lowers a hand's shanten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Useful {
    /// The kinds, even those that have no live copy.
    pub tiles: TileSet,
    /// Their live copies: four of each, less those in the hand, its melds, the discard and the
    /// [visible](Hand::seeing) tiles.
    pub copies: u8,
}

/// A tile to discard, and what that leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discard {
    /// The tile.
    pub tile: Tile,
    /// The shanten afterwards.
    pub shanten: Shanten,
    /// The useful tiles afterwards.
    pub useful: Useful,
}

/// What all the discards of a hand share, as each changes only one suit.
pub(super) struct Outlook<S> {
    simd: S,
    keys: [SplitKey; 4],
    players: Players,
    melds_wanted: u8,
    /// All ones if the hand has too few tiles for the special forms, and otherwise 0.
    too_short: u8,
    /// For each suit, the other three.
    others: [Others; 4],
    /// The suits in order, and then again, so that the three after any suit lie together.
    suits: [(&'static BestAims, HelpfulDraws); 7],
    /// For seven pairs and for thirteen orphans, the tiles that meet each of the [`SPECIAL_NEEDS`].
    special_draws: [[u64; 4]; 2],
    /// The kinds that have at least one live copy, at least two, and so on.
    live: [u64; 4],
    pub held: TileSet,
    /// Before any discard.
    pub shanten: Shanten,
}

/// The three suits after some suit.
struct Others {
    together: Part,
    /// The tiles that the hand lacks, by the distances of that suit.
    missing: &'static [u8; CLASSES],
    /// For each of the three, the [joins](Part::joined) of the other two.
    without: [&'static [u8; CLASSES]; 3],
}

/// A hand of 3n+1 tiles that differs from the outlook's in one suit at most.
#[derive(Clone, Copy)]
struct Variation {
    suit: Suit,
    key: SplitKey,
    class: SuitClass,
    special: SpecialCounts,
    /// The tiles that are missing for the standard form, and for the nearer special one.
    missing: [u8; 2],
}

impl Variation {
    #[inline(always)]
    fn shanten(&self) -> Shanten {
        Shanten { missing: self.missing[0].min(self.missing[1]) }
    }
}

impl<S: Simd> Outlook<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, hand: &Hand) -> Self {
        let (keys, melds_wanted) =
            (hand.shanten_keys(), hand.melds_wanted().min(SuitMeld::IN_A_HAND));
        let classes @ [a, b, c, d] = SuitClass::of_each(keys);
        let join = |first, second| Part::from(first).with(second);
        let (ab, ac, ad) = (join(a, b), join(a, c), join(a, d));
        let (bc, bd, cd) = (join(b, c), join(b, d), join(c, d));
        let others = |together: Part, [x, y, z]: [Part; 3]| Others {
            together,
            missing: together.missing_with(melds_wanted),
            without: [x.joined(), y.joined(), z.joined()],
        };
        let suit =
            |suit: usize| (classes[suit].best_aims(melds_wanted), HelpfulDraws::of(keys[suit]));
        let suits = [suit(0), suit(1), suit(2), suit(3)];

        let (held, paired) =
            (hand.counts().at_least_with(simd, 1).0, hand.counts().at_least_with(simd, 2).0);
        let (seen, orphans) = (hand.seen(), TileSet::ORPHANS.0);
        Self {
            simd,
            keys,
            players: hand.players(),
            melds_wanted,
            too_short: if melds_wanted == SuitMeld::IN_A_HAND { 0 } else { u8::MAX },
            others: [
                others(cd.with(b), [cd, bd, bc]),
                others(cd.with(a), [ad, ac, cd]),
                others(ab.with(d), [ab, bd, ad]),
                others(ab.with(c), [bc, ac, ab]),
            ],
            suits: array::from_fn(|index| suits[index % 4]),
            special_draws: [
                [0, held & !paired, hand.players().kinds().0 & !paired, 0],
                [0, orphans & !held, orphans, 0],
            ],
            live: [
                !seen.at_least_with(simd, 4).0,
                !seen.at_least_with(simd, 3).0,
                !seen.at_least_with(simd, 2).0,
                !seen.at_least_with(simd, 1).0,
            ],
            held: TileSet(held),
            shanten: ByForm::of_halves(ab, cd, melds_wanted).least(),
        }
    }

    /// For a hand that is waiting for a draw.
    #[inline(always)]
    pub(super) fn useful(&self) -> Useful {
        self.count_live(self.useful_tiles(&self.variation(Suit::ALL[0], self.keys[0])))
    }

    /// The hand must hold `tile`.
    #[inline(always)]
    pub(super) fn shanten_without(&self, tile: Tile) -> Shanten {
        self.without(tile).shanten()
    }

    /// The hand must hold `tile`.
    #[inline(always)]
    pub(super) fn discard(&self, tile: Tile) -> Discard {
        let rest = &self.without(tile);
        let shanten = rest.shanten();
        // Drawing the same tile again gives the hand back.
        let tiles =
            self.useful_tiles(rest) & !(1 << tile.0) | u64::from(shanten > self.shanten) << tile.0;
        Discard { tile, shanten, useful: self.count_live(tiles) }
    }

    #[inline(always)]
    fn without(&self, tile: Tile) -> Variation {
        let (suit, key) = SplitKey::after_discard(&self.keys, tile, self.players);
        self.variation(suit, key)
    }

    #[inline(always)]
    fn variation(&self, suit: Suit, key: SplitKey) -> Variation {
        let (class, others) = (SuitClass::of(key), &self.others[suit as usize]);
        let special = others.together.special + Part::from(class).special;
        let missing = [
            others.missing[usize::from(class.distances)],
            SPECIAL_MISSING[usize::from(special.0)] | self.too_short,
        ];
        Variation { suit, key, class, special, missing }
    }

    /// A bit for each useful tile. That of a discarded tile may be wrong.
    #[inline(always)]
    fn useful_tiles(&self, hand: &Variation) -> u64 {
        let [pairs, orphans] = SPECIAL_NEEDS.as_chunks().0[usize::from(hand.special.0)];
        let special = self.special_draws[0][usize::from(pairs) % 4]
            | self.special_draws[1][usize::from(orphans) % 4];
        let [to_standard, to_special] = hand.missing;
        select_unpredictable(to_standard <= to_special, self.toward_standard(hand), 0)
            | select_unpredictable(to_special <= to_standard, special, 0)
    }

    #[inline(always)]
    fn toward_standard(&self, hand: &Variation) -> u64 {
        let (simd, first) = (self.simd, hand.suit as usize);
        let others = &self.others[first];
        let aims = hand.class.best_aims(self.melds_wanted)[usize::from(others.together.distances)];
        let a = HelpfulDraws::of(hand.key).toward(simd, aims);
        let (b, c, d) =
            (self.in_other_suit(hand, 1), self.in_other_suit(hand, 2), self.in_other_suit(hand, 3));
        let useless =
            a.combine(b).simd_eq(0).to_bitmask() | c.combine(d).simd_eq(0).to_bitmask() << 32;
        let tiles = nine_of_sixteen(!useless.rotate_left(16 * first as u32));
        if self.players == Players::Three { with_only_terminal_characters(tiles) } else { tiles }
    }

    /// The helpful draws in the suit that comes `later` than the one that differs.
    #[inline(always)]
    fn in_other_suit(&self, hand: &Variation, later: usize) -> u16x16<S> {
        let (best_aims, helpful) = self.suits[hand.suit as usize + later];
        let rest =
            self.others[hand.suit as usize].without[later - 1][usize::from(hand.class.distances)];
        helpful.toward(self.simd, best_aims[usize::from(rest)])
    }

    #[inline(always)]
    fn count_live(&self, tiles: u64) -> Useful {
        let copies: u32 = self.live.iter().map(|live| (tiles & live).count_ones()).sum();
        Useful { tiles: TileSet(tiles), copies: copies as u8 }
    }
}

/// Keeps the low nine bits of each sixteen, and closes the gaps.
#[inline(always)]
fn nine_of_sixteen(bits: u64) -> u64 {
    const EVERY_OTHER: u64 = 0x1ff | 0x1ff << 32;
    let halves = bits & EVERY_OTHER | (bits >> 16 & EVERY_OTHER) << 9;
    halves & 0x3_ffff | halves >> 32 << 18
}

/// With three players, 1m and 9m were looked up as the first two honors.
#[cold]
#[inline(never)]
fn with_only_terminal_characters(tiles: u64) -> u64 {
    tiles & !0b1_1111_1110 | (tiles & 0b10) << 7
}
