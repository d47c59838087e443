use std::{array, cmp::Reverse, hint::select_unpredictable};

use super::{
    ByForm, Shanten,
    classes::{Part, SuitClass},
};
use crate::mahjong::{Counts, Form, Hand, Suit, Tile, TileSet, keys::SplitKey, rules::COPIES};

/// The tiles whose draw lowers a hand's shanten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Useful {
    /// The kinds, even those that have no live copy.
    pub tiles: TileSet,
    /// Their live copies: four of each, less those in the hand, its melds and the discard.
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

impl Hand {
    /// The useful tiles of a hand of 3n+1 tiles; `None` for one that must discard first.
    ///
    /// ```
    /// use handmill::mahjong::Hand;
    ///
    /// let useful = "1112345678999m".parse::<Hand>()?.useful().unwrap();
    /// assert_eq!((useful.tiles.to_string().as_str(), useful.copies), ("123456789m", 23));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn useful(&self) -> Option<Useful> {
        (!self.must_discard()).then(|| Outlook::new(self).useful(None).1)
    }

    /// The discard that leaves the least shanten, then the most live copies, then comes first in
    /// mpsz order. `None` for a hand of 3n+1 tiles, and for a win.
    pub fn best_discard(&self) -> Option<Discard> {
        let shanten = Some(self.shanten())
            .filter(|&shanten| self.must_discard() && shanten != Shanten::WIN)?;
        // Some discard always keeps the shanten, so the others need no closer look.
        let outlook = Outlook::new(self);
        let others = others(outlook.suits.map(|suit| suit.now));
        let keepers = self.counts().kinds().iter().fold(0, |keepers, tile| {
            let rest = SuitClass::of(self.key_without(tile)).into();
            let after = ByForm::of_halves(others[tile.suit() as usize], rest, self.melds_wanted());
            keepers | u64::from(after.least() == shanten) << tile.0
        });
        let discards = TileSet(keepers).iter().map(|tile| outlook.discard(tile));
        discards.reduce(|best, next| {
            select_unpredictable(next.useful.copies > best.useful.copies, next, best)
        })
    }

    /// Every discard, in that order. Empty for a hand of 3n+1 tiles.
    pub fn discards(&self) -> Vec<Discard> {
        let outlook = Outlook::new(self);
        let tiles = self.counts().kinds().iter().filter(|_| self.must_discard());
        let mut discards: Vec<_> = tiles.map(|tile| outlook.discard(tile)).collect();
        discards
            .sort_by_key(|discard| (discard.shanten, Reverse(discard.useful.copies), discard.tile));
        discards
    }

    #[inline(always)]
    fn key_without(&self, tile: Tile) -> SplitKey {
        self.keys[tile.suit() as usize].without(usize::from(tile.number()) - 1)
    }
}

/// For each suit, the other three together.
#[inline(always)]
fn others([a, b, c, d]: [SuitClass; 4]) -> [Part; 4] {
    let (front, back) = (Part::from(a).with(b), Part::from(c).with(d));
    [back.with(b), back.with(a), front.with(d), front.with(c)]
}

/// One suit of a hand, and the distances that each draw would give it.
#[derive(Clone, Copy)]
struct SuitOutlook {
    now: SuitClass,
    drawn: [u8; Suit::MOST_KINDS],
}

impl SuitOutlook {
    /// A fifth copy, an eighth honor or a fifteenth tile makes a meaningless key, which is never
    /// asked about.
    #[inline(always)]
    fn new(key: SplitKey) -> Self {
        let drawn = array::from_fn(|place| SuitClass::of(key.with(place)).distances);
        Self { now: SuitClass::of(key), drawn }
    }
}

/// What the useful tiles depend on. A discard changes one suit, so its rivals share the others.
struct Outlook<'h> {
    hand: &'h Hand,
    seen: Counts,
    suits: [SuitOutlook; 4],
    /// The kinds that are held once or more, up to four times.
    held: [u64; COPIES as usize],
}

impl<'h> Outlook<'h> {
    #[inline(always)]
    fn new(hand: &'h Hand) -> Self {
        let [a, b, c, d] = hand.keys;
        let held = |count| hand.counts().at_least(count).0;
        Self {
            hand,
            seen: hand.seen(),
            suits: [
                SuitOutlook::new(a),
                SuitOutlook::new(b),
                SuitOutlook::new(c),
                SuitOutlook::new(d),
            ],
            held: [held(1), held(2), held(3), held(4)],
        }
    }

    #[inline(always)]
    fn discard(&self, tile: Tile) -> Discard {
        let (shanten, useful) = self.useful(Some(tile));
        Discard { tile, shanten, useful }
    }

    /// The shanten and the useful tiles, after the `discard`.
    #[inline(always)]
    fn useful(&self, discard: Option<Tile>) -> (Shanten, Useful) {
        let (mut suits, melds) = (self.suits, self.hand.melds_wanted());
        if let Some(tile) = discard {
            suits[tile.suit() as usize] = SuitOutlook::new(self.hand.key_without(tile));
        }
        let others = others([suits[0].now, suits[1].now, suits[2].now, suits[3].now]);
        let by_form = ByForm::of_halves(others[0], suits[0].now.into(), melds);
        let now = by_form.least();

        let mut tiles = 0;
        for suit in Suit::ALL {
            let missing = others[suit as usize].missing_with(melds);
            let helpful =
                suits[suit as usize].drawn[..suit.len()].iter().rev().fold(0, |helpful, &drawn| {
                    2 * helpful + u64::from(missing[usize::from(drawn)] < now.missing)
                });
            tiles |= helpful << (suit as usize * Suit::MOST_KINDS);
        }

        let [one, two, three, four] = self.held;
        let discarded = discard.map_or(0, |tile| 1 << tile.0);
        if let Some(special) = by_form.special {
            let (held, paired) = (one & !(discarded & !two), two & !(discarded & !three));
            let pairs =
                !paired & select_unpredictable(special.missing_kinds() > 0, ALL_KINDS, held);
            let orphans =
                ORPHANS & select_unpredictable(special.has_paired_orphan(), !held, ALL_KINDS);
            for (form, helpful) in [(Form::SevenPairs, pairs), (Form::ThirteenOrphans, orphans)] {
                tiles |= select_unpredictable(by_form.get(form) == Some(now), helpful, 0);
            }
        }
        let tiles = TileSet(tiles & (!four | discarded));
        (now, Useful { tiles, copies: self.seen.missing_of(tiles) })
    }
}

const ALL_KINDS: u64 = (1 << Tile::KINDS) - 1;

const ORPHANS: u64 = {
    let (mut bits, mut index) = (0, 0);
    while index < Tile::KINDS {
        bits |= (Tile::ALL[index].is_orphan() as u64) << index;
        index += 1;
    }
    bits
};
