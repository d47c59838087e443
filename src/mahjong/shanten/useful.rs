use std::cmp::Reverse;

use super::{
    ByForm, Shanten,
    classes::{Part, SuitClass},
};
use crate::mahjong::{Counts, Form, Hand, Suit, Tile, TileSet, keys::SplitKey, rules::COPIES};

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
        (!self.must_discard()).then(|| useful(self.keys, self.counts(), None, self.melds()).1)
    }

    /// The discard that leaves the least shanten, then the most live copies, then comes first in
    /// mpsz order. `None` for a hand of 3n+1 tiles, and for a win.
    pub fn best_discard(&self) -> Option<Discard> {
        let shanten = Some(self.shanten())
            .filter(|&shanten| self.must_discard() && shanten != Shanten::WIN)?;
        // Some discard always keeps the shanten, so the others need no closer look.
        let others = others(SuitClass::of_each(self.keys));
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
        let (shanten, useful) =
            useful(self.keys_without(tile), self.counts(), Some(tile), self.melds());
        Discard { tile, shanten, useful }
    }

    #[inline(always)]
    fn keys_without(&self, tile: Tile) -> [SplitKey; 4] {
        let (mut keys, suit) = (self.keys, tile.suit() as usize);
        keys[suit] = keys[suit].without(usize::from(tile.number()) - 1);
        keys
    }
}

/// For each suit, the other three together.
#[inline(always)]
fn others([a, b, c, d]: [SuitClass; 4]) -> [Part; 4] {
    let (front, back) = (Part::from(a).with(b), Part::from(c).with(d));
    [back.with(b), back.with(a), front.with(d), front.with(c)]
}

/// The shanten and the useful tiles of the hand with `keys`, which is `seen` less the `discard`.
fn useful(
    keys: [SplitKey; 4],
    seen: &Counts,
    discard: Option<Tile>,
    melds: u8,
) -> (Shanten, Useful) {
    let suits = SuitClass::of_each(keys);
    let others = others(suits);
    let by_form = ByForm::of_halves(others[0], suits[0].into(), melds);
    let now = by_form.least();

    let mut tiles = 0;
    for suit in Suit::ALL {
        let missing = others[suit as usize].missing_with(melds);
        let mut helpful = 0;
        for place in (0..Suit::MOST_KINDS).rev() {
            // A fifth copy or an eighth honor makes a meaningless key, and is dropped below.
            let drawn = SuitClass::of(keys[suit as usize].with(place));
            helpful = 2 * helpful + u64::from(missing[usize::from(drawn.distances)] < now.missing);
        }
        tiles |= helpful << (suit as usize * Suit::MOST_KINDS);
    }

    let [for_pairs, for_orphans] =
        [Form::SevenPairs, Form::ThirteenOrphans].map(|form| by_form.get(form) == Some(now));
    if let Some(special) = by_form.special.filter(|_| for_pairs || for_orphans) {
        let [one, two, three] = [1, 2, 3].map(|count| seen.at_least(count).0);
        let discarded = discard.map_or(0, |tile| 1 << tile.0);
        let (held, paired) = (one & !(discarded & !two), two & !(discarded & !three));
        let pairs = if special.missing_kinds() > 0 { !paired } else { held & !paired };
        let orphans = ORPHANS & if special.has_paired_orphan() { !held } else { u64::MAX };
        tiles |= (u64::from(for_pairs) * pairs) | (u64::from(for_orphans) * orphans);
    }
    let tiles = TileSet(tiles & ALL_KINDS & !seen.at_least(COPIES).0);
    (now, Useful { tiles, copies: seen.missing_of(tiles) })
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
