use std::cmp::Reverse;

use super::{
    ByForm, Shanten,
    classes::{Part, SuitClass},
};
use crate::mahjong::{
    Counts, Form, Hand, Suit, Tile, TileSet,
    keys::{Direction, Key, Step},
    rules::{COPIES, KEY_BASE},
};

/// The tiles whose draw lowers a hand's shanten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Useful {
    /// The kinds that have a live copy.
    pub tiles: TileSet,
    /// Their live copies: four of each, less those in the hand and the discard.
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

impl Discard {
    /// The least shanten comes first, then the most live copies, then mpsz order.
    fn rank(&self) -> impl Ord + use<> {
        (self.shanten, Reverse(self.useful.copies), self.tile)
    }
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
        (!self.must_discard()).then(|| useful(self.keys, self.counts(), None, self.melds()))
    }

    /// The discard that leaves the least shanten, then the most live copies, then comes first in
    /// mpsz order. `None` for a hand of 3n+1 tiles, and for a win.
    pub fn best_discard(&self) -> Option<Discard> {
        let shanten = Some(self.shanten())
            .filter(|&shanten| self.must_discard() && shanten != Shanten::WIN)?;
        // Some discard always keeps the shanten, so the others need no closer look.
        let others = others(self.keys.map(SuitClass::of));
        let keeps_shanten = |&tile: &Tile| {
            let suit = tile.suit() as usize;
            ByForm::of_halves(
                others[suit],
                SuitClass::of(self.keys_without(tile)[suit]).into(),
                self.melds(),
            )
            .least()
                == shanten
        };
        let keepers: TileSet = self.counts().kinds().iter().filter(keeps_shanten).collect();
        keepers.iter().map(|tile| self.discard(tile)).min_by_key(Discard::rank)
    }

    /// Every discard, the best first. Empty for a hand of 3n+1 tiles.
    pub fn discards(&self) -> Vec<Discard> {
        let tiles = self.counts().kinds().iter().filter(|_| self.must_discard());
        let mut discards: Vec<_> = tiles.map(|tile| self.discard(tile)).collect();
        discards.sort_by_key(Discard::rank);
        discards
    }

    fn discard(&self, tile: Tile) -> Discard {
        let keys = self.keys_without(tile);
        let shanten = ByForm::of(keys.map(SuitClass::of), self.melds()).least();
        Discard { tile, shanten, useful: useful(keys, self.counts(), Some(tile), self.melds()) }
    }

    fn keys_without(&self, tile: Tile) -> [Key; 4] {
        let step = Step::new(Direction::Back, tile);
        Suit::ALL.map(|suit| {
            if suit == step.suit {
                step.apply(self.keys[suit as usize])
            } else {
                self.keys[suit as usize]
            }
        })
    }
}

/// For each suit, the other three together.
#[inline(always)]
fn others([a, b, c, d]: [SuitClass; 4]) -> [Part; 4] {
    let (front, back) = (Part::from(a).with(b), Part::from(c).with(d));
    [back.with(b), back.with(a), front.with(d), front.with(c)]
}

/// The useful tiles of the hand with `keys`, which is `seen` less the `discard`.
fn useful(keys: [Key; 4], seen: &Counts, discard: Option<Tile>, melds: u8) -> Useful {
    let suits = keys.map(SuitClass::of);
    let others = others(suits);
    let by_form = ByForm::of_halves(others[0], suits[0].into(), melds);
    let now = by_form.least();

    // For the special forms, whether a tile helps depends only on how many of it are held. These
    // are bit sets of those counts.
    let special = others[0].special + Part::from(suits[0]).special;
    let if_nearest = |form, counts: u8| counts * u8::from(by_form.get(form) == Some(now));
    let any_tile = if_nearest(Form::SevenPairs, 0b10 | u8::from(special.missing_kinds() > 0));
    let an_orphan = any_tile
        | if_nearest(Form::ThirteenOrphans, 0b01 | u8::from(!special.has_paired_orphan()) << 1);
    let mut held = *seen;
    discard.into_iter().for_each(|tile| held.0[tile.index()] -= 1);

    let mut useful = Useful::default();
    let mut try_suit = |suit: Suit| {
        let missing = others[suit as usize].missing_with(melds);
        for place in 0..suit.len() {
            let index = suit as usize * Suit::MOST_KINDS + place;
            // A fifth copy makes a meaningless key, but has no live copies either.
            let drawn = SuitClass::of(Key(keys[suit as usize].0 + KEY_BASE.pow(place as u32)));
            let helps_special =
                if suit.is_orphan(place) { an_orphan } else { any_tile } >> held.0[index] & 1 == 1;
            let helps = (missing[usize::from(drawn.distances)] < now.missing) | helps_special;
            let copies = u8::from(helps) * (COPIES - seen.0[index]);
            useful.tiles.0 |= u64::from(copies > 0) << index;
            useful.copies += copies;
        }
    };
    Suit::ALL.into_iter().for_each(&mut try_suit);
    useful
}
