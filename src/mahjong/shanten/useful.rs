//! Useful tiles and discards.
//!
//! A draw is useful if it brings its suit nearer to one of that suit's best aims. Tables give both: a
//! suit's helpful draws for each aim, and which aims are best, given the other three suits.

use std::{array, hint::select_unpredictable};

use super::{
    ByForm, Shanten,
    classes::{self, Part, SuitClass},
};
use crate::mahjong::{
    Counts, Form, Hand, Players, Suit, Tile, TileSet,
    keys::SplitKey,
    rules::{COPIES, PlacesByAim},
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

/// A discard that was made, beside the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The one that was made.
    pub made: Discard,
    /// The first of the hand's [discards](Hand::discards).
    pub best: Discard,
    /// One more than the number of better ones.
    pub rank: u8,
}

impl Discard {
    /// The less, the better.
    #[inline(always)]
    fn cost(&self) -> i16 {
        i16::from_be_bytes([self.shanten.missing, !self.useful.copies])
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
        (!self.must_discard()).then(|| Outlook::new(self).useful(None).1)
    }

    /// The discard that leaves the least shanten, then the most live copies, then comes first in
    /// mpsz order. `None` for a hand of 3n+1 tiles, and for a win.
    pub fn best_discard(&self) -> Option<Discard> {
        if !self.must_discard() || self.shanten() == Shanten::WIN {
            return None;
        }
        let outlook = Outlook::new(self);
        let discards = outlook.keepers().iter().map(|tile| outlook.discard(tile));
        discards.reduce(|best, next| {
            select_unpredictable(next.useful.copies > best.useful.copies, next, best)
        })
    }

    /// Every discard, in that order. Empty for a hand of 3n+1 tiles.
    pub fn discards(&self) -> Vec<Discard> {
        self.ranked_discards().map(|(discard, _)| discard).collect()
    }

    /// The same, each with one more than the number of better ones.
    #[inline(always)]
    pub(in crate::mahjong) fn ranked_discards(
        &self,
    ) -> impl ExactSizeIterator<Item = (Discard, u8)> + use<> {
        const LANES: usize = Hand::MOST.next_power_of_two();
        const NONE: Discard = Discard {
            tile: Tile::ALL[0],
            shanten: Shanten::WIN,
            useful: Useful { tiles: TileSet(0), copies: 0 },
        };
        let (outlook, tiles) = (Outlook::new(self), self.counts().kinds());
        let (mut discards, mut costs, mut len) = ([NONE; LANES], [i16::MAX; LANES], 0);
        for tile in tiles.iter().filter(|_| self.must_discard()) {
            discards[len % LANES] = outlook.discard(tile);
            costs[len % LANES] = discards[len % LANES].cost();
            len += 1;
        }
        // Counting the better ones has no branches to mispredict, as a sort would.
        let (mut order, mut equals) = ([(0, 0); LANES], [0u8; LANES]);
        for (index, cost) in costs.iter().enumerate().take(len) {
            let better =
                usize::from(costs.iter().map(|other| u16::from(other < cost)).sum::<u16>()) % LANES;
            order[(better + usize::from(equals[better])) % LANES] = (index as u8, better as u8 + 1);
            equals[better] += 1;
        }
        (0..len).map(move |place| {
            let (index, rank) = order[place % LANES];
            (discards[usize::from(index) % LANES], rank)
        })
    }

    /// Sets the discard of `tile` beside the best one, even in a complete hand. `None` unless the hand
    /// has 3n+2 tiles, and that one among them.
    pub fn review(&self, tile: Tile) -> Option<Review> {
        if !self.must_discard() || self.counts()[tile] == 0 {
            return None;
        }
        let outlook = Outlook::new(self);
        let (made, keepers) = (outlook.discard(tile), outlook.keepers());
        let rivals = if keepers.contains(tile) { keepers } else { self.counts().kinds() };
        let mut review = Review { made, best: made, rank: 1 };
        for rival in
            TileSet(rivals.0 & !TileSet::from(tile).0).iter().map(|tile| outlook.discard(tile))
        {
            let is_best = (rival.cost(), rival.tile) < (review.best.cost(), review.best.tile);
            review.best = select_unpredictable(is_best, rival, review.best);
            review.rank += u8::from(rival.cost() < made.cost());
        }
        Some(review)
    }
}

/// For each suit, the other three together.
#[inline(always)]
fn others([a, b, c, d]: [SuitClass; 4]) -> [Part; 4] {
    let (front, back) = (Part::from(a).with(b), Part::from(c).with(d));
    [back.with(b), back.with(a), front.with(d), front.with(c)]
}

/// What the tables say of one suit of a hand.
#[derive(Clone, Copy)]
struct SuitOutlook {
    class: SuitClass,
    helpful: PlacesByAim,
}

impl SuitOutlook {
    #[inline(always)]
    fn new(key: SplitKey) -> Self {
        Self { class: SuitClass::of(key), helpful: classes::helpful_draws(key) }
    }
}

/// What the useful tiles depend on. A discard changes one suit, so its rivals share the others.
struct Outlook<'h> {
    hand: &'h Hand,
    keys: [SplitKey; 4],
    seen: Counts,
    suits: [SuitOutlook; 4],
    /// The kinds that are held once or more, up to four times.
    held: [u64; COPIES as usize],
}

impl<'h> Outlook<'h> {
    #[inline(always)]
    fn new(hand: &'h Hand) -> Self {
        let keys @ [a, b, c, d] = hand.shanten_keys();
        let held = |count| hand.counts().at_least(count).0;
        Self {
            hand,
            keys,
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

    /// The discards that leave the least shanten. Some always keep that of a hand which has not won.
    #[inline(always)]
    fn keepers(&self) -> TileSet {
        let (least, melds) = (self.hand.shanten().max(Shanten::READY), self.hand.melds_wanted());
        let others = others(self.suits.map(|suit| suit.class));
        TileSet(self.hand.counts().kinds().iter().fold(0, |keepers, tile| {
            let rest = SuitClass::of(self.key_without(tile)).into();
            let after = ByForm::of_halves(others[tile.suit() as usize], rest, melds);
            keepers | u64::from(after.least() == least) << tile.0
        }))
    }

    #[inline(always)]
    fn key_without(&self, tile: Tile) -> SplitKey {
        let is_second_honor = self.hand.players() == Players::Three && tile == NINE_CHARACTERS;
        let place = if is_second_honor { 1 } else { usize::from(tile.number()) - 1 };
        self.keys[tile.suit() as usize].without(place)
    }

    #[inline(always)]
    fn discard(&self, tile: Tile) -> Discard {
        let (shanten, useful) = self.useful(Some(tile));
        Discard { tile, shanten, useful }
    }

    /// The shanten and the useful tiles, after the `discard`.
    #[inline(always)]
    fn useful(&self, discard: Option<Tile>) -> (Shanten, Useful) {
        // The suit that changes comes first, so that the others are read where they are.
        let first = discard.map_or(0, |tile| tile.suit() as usize);
        let changed =
            discard.map_or(self.suits[0], |tile| SuitOutlook::new(self.key_without(tile)));
        let suits = [changed, self.suits[first ^ 1], self.suits[first ^ 2], self.suits[first ^ 3]];
        let (others, melds) =
            (others(array::from_fn(|index| suits[index].class)), self.hand.melds_wanted());
        let by_form = ByForm::of_halves(others[0], changed.class.into(), melds);
        let now = by_form.least();

        let mut tiles = 0;
        for (index, (suit, others)) in suits.into_iter().zip(others).enumerate() {
            let places = suit.helpful.of_any(others.best_aims_of(suit.class, melds));
            tiles |= places << ((first ^ index) * Suit::MAX_KINDS);
        }
        tiles = select_unpredictable(by_form.standard == now, tiles, 0);

        if self.hand.players() == Players::Three {
            // 9m was looked up as the second honor.
            tiles = tiles & !(1 << NINE_CHARACTERS.0) | (tiles >> 1 & 1) << NINE_CHARACTERS.0;
        }
        let [one, two, three, four] = self.held;
        let discarded = discard.map_or(0, |tile| 1 << tile.0);
        if let Some(special) = by_form.special {
            let (held, paired) = (one & !(discarded & !two), two & !(discarded & !three));
            let pairs = !paired & select_unpredictable(special.missing_kinds() > 0, u64::MAX, held);
            let orphans = TileSet::ORPHANS.0
                & select_unpredictable(special.has_paired_orphan(), !held, u64::MAX);
            for (form, helpful) in [(Form::SevenPairs, pairs), (Form::ThirteenOrphans, orphans)] {
                tiles |= select_unpredictable(by_form.get(form) == Some(now), helpful, 0);
            }
        }
        let tiles = TileSet(tiles & (!four | discarded)) & self.hand.players().kinds();
        (now, Useful { tiles, copies: self.seen.missing_of(tiles) })
    }
}

const NINE_CHARACTERS: Tile = Tile::ALL[8];
