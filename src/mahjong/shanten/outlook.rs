//! Works out useful tiles, for a hand as it is or after each of its discards.
//!
//! A draw is useful if it brings its suit nearer to one of that suit's best aims. Tables give both: a
//! suit's helpful draws for each aim, and which aims are best, given the other three suits.

use std::{hint::select_unpredictable, ops::Deref};

use super::{
    ByForm, Shanten,
    classes::{HelpfulDraws, Part, SuitClass},
};
use crate::mahjong::{
    Counts, Form, Hand, Players, Suit, Tile, TileSet,
    keys::SplitKey,
    rules::{IndicesByAim, SpecialCounts},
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

/// Room for each of a hand's discards. A power of two saves bounds checks.
pub(super) const ROOM: usize = Hand::MOST.next_power_of_two();

/// What all the discards of a hand share, as each changes only one suit.
pub(super) struct Outlook {
    keys: [SplitKey; 4],
    classes: [SuitClass; 4],
    helpful: [IndicesByAim; 4],
    /// For each suit, the other three together.
    others: [Part; 4],
    /// For each suit and one more, the other two together. The second index is the two suits'
    /// exclusive or, less one.
    other_two: [[Part; 3]; 4],
    held: TileSet,
    paired: TileSet,
    seen: Counts,
    melds_wanted: u8,
    players: Players,
    /// Before any discard.
    pub shanten: Shanten,
}

/// A discard whose useful tiles are not yet known, and what the tables say of the rest of its suit.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    tile: Tile,
    shanten: Shanten,
    class: SuitClass,
    helpful: HelpfulDraws,
}

/// Some of a hand's discards, in mpsz order.
pub(super) struct Candidates {
    all: [Candidate; ROOM],
    len: usize,
}

impl Deref for Candidates {
    type Target = [Candidate];

    #[inline(always)]
    fn deref(&self) -> &[Candidate] {
        &self.all[..self.len % ROOM]
    }
}

impl Outlook {
    #[inline(always)]
    pub(super) fn new(hand: &Hand) -> Self {
        let keys = hand.shanten_keys();
        let classes @ [a, b, c, d] = SuitClass::of_each(keys);
        let join = |first, second| Part::from(first).with(second);
        let (ab, ac, ad) = (join(a, b), join(a, c), join(a, d));
        let (bc, bd, cd) = (join(b, c), join(b, d), join(c, d));
        let helpful = |suit: usize| HelpfulDraws::of(keys[suit]).by_aim();
        Self {
            keys,
            classes,
            helpful: [helpful(0), helpful(1), helpful(2), helpful(3)],
            others: [cd.with(b), cd.with(a), ab.with(d), ab.with(c)],
            other_two: [[cd, bd, bc], [cd, ac, ad], [ab, bd, ad], [ab, ac, bc]],
            held: hand.counts().kinds(),
            paired: hand.counts().at_least(2),
            seen: hand.seen(),
            melds_wanted: hand.melds_wanted(),
            players: hand.players(),
            shanten: ByForm::of_halves(ab, cd, hand.melds_wanted()).least(),
        }
    }

    /// The discards among `tiles` that leave a shanten of at most `limit`.
    ///
    /// The look-ups here often miss the L1 cache. In a short loop of their own, they overlap.
    #[inline(always)]
    pub(super) fn candidates(&self, tiles: TileSet, limit: Shanten) -> Candidates {
        let none = Candidate {
            tile: Tile::ALL[0],
            shanten: Shanten::WIN,
            class: SuitClass::default(),
            helpful: HelpfulDraws::default(),
        };
        let (mut all, mut len) = ([none; ROOM], 0);
        for tile in (tiles & self.held).iter() {
            let candidate = self.candidate(tile);
            all[len % ROOM] = candidate;
            len += usize::from(candidate.shanten <= limit);
        }
        Candidates { all, len }
    }

    /// The hand must hold `tile`.
    #[inline(always)]
    pub(super) fn candidate(&self, tile: Tile) -> Candidate {
        let is_second_honor = self.players == Players::Three && tile == NINE_CHARACTERS;
        let index = if is_second_honor { 1 } else { usize::from(tile.number()) - 1 };
        let key = self.keys[tile.suit() as usize].without(index);
        let class = SuitClass::of(key);
        let shanten = self.by_form(tile.suit(), class).least();
        Candidate { tile, shanten, class, helpful: HelpfulDraws::of(key) }
    }

    #[inline(always)]
    pub(super) fn discard(&self, candidate: Candidate) -> Discard {
        let Candidate { tile, shanten, class, helpful } = candidate;
        let tiles = self.useful_tiles(tile.suit(), class, helpful.by_aim(), shanten);
        // Drawing the same tile again gives the hand back.
        let tiles = tiles & !(1 << tile.0) | u64::from(shanten > self.shanten) << tile.0;
        Discard { tile, shanten, useful: self.count_live(tiles) }
    }

    /// For a hand that is waiting for a draw.
    #[inline(always)]
    pub(super) fn useful(&self) -> Useful {
        let (class, helpful) = (self.classes[0], self.helpful[0]);
        self.count_live(self.useful_tiles(Suit::ALL[0], class, helpful, self.shanten))
    }

    /// The distances if `suit` had this `class`.
    #[inline(always)]
    fn by_form(&self, suit: Suit, class: SuitClass) -> ByForm {
        ByForm::of_halves(self.others[suit as usize], class.into(), self.melds_wanted)
    }

    /// A bit for each useful tile if `suit` had this `class` and these `helpful` draws, which give
    /// this `shanten`. The bit of a discarded tile may be wrong.
    #[inline(always)]
    fn useful_tiles(
        &self,
        suit: Suit,
        class: SuitClass,
        helpful: IndicesByAim,
        shanten: Shanten,
    ) -> u64 {
        let (changed, melds) = (suit as usize, self.melds_wanted);
        let aims = self.others[changed].best_aims_of(class, melds);
        let mut tiles = helpful.of_any(aims) << (changed * Suit::MAX_KINDS);
        for step in 1..4 {
            let (other, rest) = (changed ^ step, self.other_two[changed][step - 1].with(class));
            let aims = rest.best_aims_of(self.classes[other], melds);
            tiles |= self.helpful[other].of_any(aims) << (other * Suit::MAX_KINDS);
        }
        if self.players == Players::Three {
            // 9m was looked up as the second honor.
            tiles = tiles & !(1 << NINE_CHARACTERS.0) | (tiles >> 1 & 1) << NINE_CHARACTERS.0;
        }
        let by_form = self.by_form(suit, class);
        match by_form.special {
            Some(special) if by_form.nearer_special() == Some(shanten) => {
                select_unpredictable(by_form.standard == shanten, tiles, 0)
                    | self.toward_special_forms(special, by_form, shanten)
            }
            _ => tiles,
        }
    }

    /// The tiles that help whichever special forms are only `shanten` away.
    #[inline(always)]
    fn toward_special_forms(
        &self,
        special: SpecialCounts,
        by_form: ByForm,
        shanten: Shanten,
    ) -> u64 {
        let (held, paired) = (self.held.0, self.paired.0);
        let pairs = !paired & select_unpredictable(special.missing_kinds() > 0, u64::MAX, held);
        let orphans =
            TileSet::ORPHANS.0 & select_unpredictable(special.has_paired_orphan(), !held, u64::MAX);
        select_unpredictable(by_form.get(Form::SevenPairs) == Some(shanten), pairs, 0)
            | select_unpredictable(by_form.get(Form::ThirteenOrphans) == Some(shanten), orphans, 0)
    }

    #[inline(always)]
    fn count_live(&self, tiles: u64) -> Useful {
        let tiles = TileSet(tiles) & self.players.kinds();
        Useful { tiles, copies: self.seen.missing_of(tiles) }
    }
}

const NINE_CHARACTERS: Tile = Tile::ALL[8];
