//! Every yaku, stated once.

use std::fmt;

use super::{Flag, WinBy, reading::Reading};
use crate::{
    bits::bits,
    bulk::{Cursor, Render, Short},
    mahjong::{Form, Seat, Suit, TileSet},
};

const GREEN: TileSet = TileSet::of("23468s6z");

/// Declares [`Yaku`] from rows of: variant, name, han when closed / when open, and what it takes.
macro_rules! yaku {
    ($hand:ident; $($(#[$doc:meta])* $variant:ident $name:literal $closed:literal / $open:literal = $test:expr;)*) => {
        /// A pattern that makes a hand worth something. It prints as `riichi` or `seat-wind`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Yaku {
            $($(#[$doc])* $variant),*
        }

        impl Yaku {
            /// From the cheapest to the yakuman.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$($name),*];
            const HAN: &[[u8; 2]] = &[$([$open, $closed]),*];
        }

        /// The yaku whose tests a reading passes. The tests use `&` and `|` to avoid branches.
        #[inline(always)]
        fn matching_yaku($hand: &Reading<'_>) -> YakuSet {
            YakuSet(0 $(| u64::from($test) << Yaku::$variant as u8)*)
        }
    };
}

yaku! { hand;
    /// A ready hand was declared.
    Riichi "riichi" 1/0 = hand.has(Flag::Riichi) & !hand.has(Flag::DoubleRiichi);
    /// A win within one go-around of riichi.
    Ippatsu "ippatsu" 1/0 = hand.has(Flag::Ippatsu);
    /// A closed hand wins on its own draw.
    Tsumo "tsumo" 1/0 = hand.is_tsumo();
    /// Four runs, a pair without value, and a two-sided wait.
    Pinfu "pinfu" 1/0 = hand.has_pinfu_shape();
    /// No one, nine or honor.
    Tanyao "tanyao" 1/1 = !hand.tiles.meets(TileSet::ORPHANS) & (hand.is_closed | hand.how.rules.open_tanyao);
    /// The same run twice.
    Iipeikou "iipeikou" 1/0 = hand.split.twin_runs == 1;
    /// A triplet of the seat's wind.
    SeatWind "seat-wind" 1/1 = hand.triplets.contains(hand.how.seat.wind());
    /// A triplet of the round's wind.
    RoundWind "round-wind" 1/1 = hand.triplets.contains(hand.how.round.wind());
    /// A triplet of white dragons.
    Haku "haku" 1/1 = hand.triplets.meets(const { TileSet::of("5z") });
    /// A triplet of green dragons.
    Hatsu "hatsu" 1/1 = hand.triplets.meets(const { TileSet::of("6z") });
    /// A triplet of red dragons.
    Chun "chun" 1/1 = hand.triplets.meets(const { TileSet::of("7z") });
    /// A win on the last draw.
    Haitei "haitei" 1/1 = hand.has(Flag::LastTile) & hand.is_tsumo();
    /// A win on the last discard.
    Houtei "houtei" 1/1 = hand.has(Flag::LastTile) & !hand.is_tsumo();
    /// A win on the replacement tile after a kan.
    Rinshan "rinshan" 1/1 = hand.has(Flag::Rinshan);
    /// A win on a tile that is added to a triplet.
    Chankan "chankan" 1/1 = hand.has(Flag::Chankan);

    /// Riichi at the first turn.
    DoubleRiichi "double-riichi" 2/0 = hand.has(Flag::DoubleRiichi);
    /// Seven pairs.
    Chiitoitsu "chiitoitsu" 2/0 = hand.form == Form::SevenPairs;
    /// A one, a nine or an honor in every part, with a run and with honors.
    Chanta "chanta" 2/1 = hand.is_outside_hand() & hand.tiles.meets(TileSet::HONORS);
    /// 123, 456 and 789 of one suit.
    Ittsu "ittsu" 2/1 = is_straight(hand.runs);
    /// The same run in all three suits.
    Sanshoku "sanshoku" 2/1 = is_in_every_suit(hand.runs);
    /// The same triplet in all three suits.
    SanshokuDoukou "sanshoku-doukou" 2/2 = is_in_every_suit(hand.triplets);
    /// Three kans.
    Sankantsu "sankantsu" 2/2 = has_at_least(3, hand.kans);
    /// Four triplets.
    Toitoi "toitoi" 2/2 = has_at_least(4, hand.triplets);
    /// Three concealed triplets.
    Sanankou "sanankou" 2/2 = has_at_least(3, hand.concealed_triplets);
    /// Two triplets of dragons, and a pair of the third.
    Shousangen "shousangen" 2/2 = hand.has_with_pair(TileSet::DRAGONS);
    /// Only ones, nines and honors.
    Honroutou "honroutou" 2/2 = hand.tiles.is_within(TileSet::ORPHANS);

    /// Two runs, each twice.
    Ryanpeikou "ryanpeikou" 3/0 = hand.split.twin_runs == 2;
    /// A one or a nine in every part, with a run.
    Junchan "junchan" 3/2 = hand.is_outside_hand() & !hand.tiles.meets(TileSet::HONORS);
    /// One suit and honors.
    Honitsu "honitsu" 3/2 = hand.has_one_suit() & hand.tiles.meets(TileSet::HONORS);
    /// One suit alone.
    Chinitsu "chinitsu" 6/5 = hand.has_one_suit() & !hand.tiles.meets(TileSet::HONORS);

    /// The dealer wins with her first fourteen tiles.
    Tenhou "tenhou" 13/0 = hand.has(Flag::FirstTurn) & hand.is_tsumo() & (hand.how.seat == Seat::East);
    /// A non-dealer wins on her first draw, before any call.
    Chiihou "chiihou" 13/0 = hand.has(Flag::FirstTurn) & hand.is_tsumo() & (hand.how.seat != Seat::East);
    /// Thirteen orphans.
    Kokushi "kokushi" 13/0 = hand.form == Form::ThirteenOrphans;
    /// Four concealed triplets.
    Suuankou "suuankou" 13/0 = has_at_least(4, hand.concealed_triplets);
    /// Three triplets of dragons.
    Daisangen "daisangen" 13/13 = TileSet::DRAGONS.is_within(hand.triplets);
    /// Only honors.
    Tsuuiisou "tsuuiisou" 13/13 = hand.tiles.is_within(TileSet::HONORS);
    /// Only 2, 3, 4, 6 and 8 of bamboo, and green dragons.
    Ryuuiisou "ryuuiisou" 13/13 = hand.tiles.is_within(GREEN);
    /// Only ones and nines.
    Chinroutou "chinroutou" 13/13 = hand.tiles.is_within(TileSet::TERMINALS);
    /// 1112345678999 of one suit and one more of it, with nothing set aside.
    Chuuren "chuuren" 13/0 = hand.has_one_suit() && hand.has_nine_gates();
    /// Three triplets of winds, and a pair of the fourth.
    Shousuushii "shousuushii" 13/13 = hand.has_with_pair(TileSet::WINDS);
    /// Four triplets of winds.
    Daisuushii "daisuushii" 13/13 = TileSet::WINDS.is_within(hand.triplets);
    /// Four kans.
    Suukantsu "suukantsu" 13/13 = has_at_least(4, hand.kans);
}

impl Reading<'_> {
    #[inline(always)]
    fn has(&self, flag: Flag) -> bool {
        self.how.flags.contains(flag)
    }

    #[inline(always)]
    fn is_tsumo(&self) -> bool {
        self.how.by == WinBy::Tsumo
    }

    /// Whether the pair is one of `tiles`, and all the others are triplets.
    #[inline(always)]
    fn has_with_pair(&self, tiles: TileSet) -> bool {
        self.split.pair.meets(tiles) & tiles.is_within(self.triplets | self.split.pair)
    }

    /// Whether every meld and the pair has a terminal or an honor, and at least one meld is a run.
    #[inline(always)]
    fn is_outside_hand(&self) -> bool {
        const OUTER_RUNS: TileSet = TileSet::of("17m17p17s");
        !self.runs.is_empty()
            & self.runs.is_within(OUTER_RUNS)
            & (self.triplets | self.split.pair).is_within(TileSet::ORPHANS)
    }

    /// Whether the hand has exactly one numbered suit. It may have honors too.
    #[inline(always)]
    fn has_one_suit(&self) -> bool {
        let [a, b, c] = numbered(self.tiles).map(|numbers| u8::from(numbers != 0));
        a + b + c == 1
    }

    fn has_nine_gates(&self) -> bool {
        const GATES: [u8; Suit::MAX_KINDS] = [3, 1, 1, 1, 1, 1, 1, 1, 3];
        let has_gates = |suit| {
            self.counts.in_suit(suit).0.iter().zip(GATES).all(|(&held, needed)| held >= needed)
        };
        [Suit::Characters, Suit::Circles, Suit::Bamboo].into_iter().any(has_gates)
            && !self.tiles.meets(TileSet::HONORS)
    }
}

/// For each numbered suit, a bit for each number in the set.
#[inline(always)]
fn numbered(tiles: TileSet) -> [u64; 3] {
    [0, 1, 2].map(|suit| (tiles.0 >> (suit * Suit::MAX_KINDS)) % (1 << Suit::MAX_KINDS))
}

#[inline(always)]
fn is_in_every_suit(melds: TileSet) -> bool {
    let [a, b, c] = numbered(melds);
    a & b & c != 0
}

/// Whether runs start at 1, 4 and 7 of one suit.
#[inline(always)]
fn is_straight(runs: TileSet) -> bool {
    TileSet(runs.0 & runs.0 >> 3 & runs.0 >> 6).meets(const { TileSet::of("1m1p1s") })
}

/// Whether there are at least `count` melds. This beats `count_ones` on processors without a
/// popcount instruction.
#[inline(always)]
fn has_at_least(count: u8, melds: TileSet) -> bool {
    (1..count).fold(melds.0, |left, _| left & left.wrapping_sub(1)) != 0
}

impl Yaku {
    pub(super) const YAKUMAN_HAN: u8 = 13;

    /// What it is worth in a closed or an open hand. With 0 it does not count.
    pub const fn han(self, is_closed: bool) -> u8 {
        Self::HAN[self as usize][is_closed as usize]
    }
}

impl fmt::Display for Yaku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// A set of yaku. It prints as `riichi+tsumo`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct YakuSet(u64);

impl YakuSet {
    pub(super) const EMPTY: Self = Self(0);

    /// The yaku that count for a reading: its yakuman if it has any, or else the others.
    #[inline(always)]
    pub(super) fn of(reading: &Reading<'_>) -> Self {
        let allowed = if reading.is_closed {
            u64::MAX
        } else {
            const { Self::with_han_at_least(1, false).0 }
        };
        let all = matching_yaku(reading).0 & allowed;
        let yakuman = all & const { Self::with_han_at_least(Yaku::YAKUMAN_HAN, true).0 };
        Self(if yakuman == 0 { all } else { yakuman })
    }

    /// The yaku that are worth at least `han`.
    const fn with_han_at_least(han: u8, is_closed: bool) -> Self {
        let (mut set, mut index) = (0, 0);
        while index < Yaku::ALL.len() {
            set |= ((Yaku::ALL[index].han(is_closed) >= han) as u64) << index;
            index += 1;
        }
        Self(set)
    }

    /// Whether the set has a yakuman.
    pub const fn is_yakuman(self) -> bool {
        self.0 & const { Self::with_han_at_least(Yaku::YAKUMAN_HAN, true).0 } != 0
    }

    /// Whether the set has `yaku`.
    pub const fn contains(self, yaku: Yaku) -> bool {
        self.0 >> yaku as u8 & 1 == 1
    }

    /// Whether the set is empty.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The yaku, in the order of [`Yaku::ALL`].
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Yaku> {
        bits(self.0).map(|index| Yaku::ALL[index])
    }
}

impl fmt::Display for YakuSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.iter().map(|yaku| Yaku::NAMES[yaku as usize])).join("+"))
    }
}

impl fmt::Debug for YakuSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "YakuSet({self})")
    }
}

impl Render for YakuSet {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        static WITH_PLUS: [Short; Yaku::ALL.len()] = {
            let (mut names, mut index) = ([Short::EMPTY; _], 0);
            while index < Yaku::ALL.len() {
                names[index] = Short::EMPTY.with(Yaku::NAMES[index].as_bytes()).with(b"+");
                index += 1;
            }
            names
        };
        if self.0 != 0 {
            bits(self.0).for_each(|index| text.paste(&WITH_PLUS[index]));
            text.back_up();
        }
    }

    fn is_empty(&self) -> bool {
        self.0 == 0
    }
}
