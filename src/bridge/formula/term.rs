//! Everything that can be asked about a player. Each is defined here, once.

use super::Bounds;
use crate::bridge::{Hand, Holding, Rank, Shape, Situation, Strain, Suit, shape::Lengths};

/// A number that each suit has. A hand's is the sum over its suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::bridge) enum Measure {
    Length,
    Hcp,
    Controls,
    Losers,
    Stopped,
    /// How many of the top one to five honours are held.
    Top(u8),
    /// Whether this rank is held.
    Has(Rank),
}

impl Measure {
    #[inline(always)]
    pub(super) fn of(self, holding: Holding) -> u8 {
        match self {
            Self::Length => holding.len(),
            Self::Hcp => holding.hcp(),
            Self::Controls => holding.controls(),
            Self::Losers => holding.losers(),
            Self::Stopped => holding.is_stopped().into(),
            Self::Top(n) => holding.top(n),
            Self::Has(rank) => holding.contains(rank).into(),
        }
    }

    /// The measure of a singleton of this rank.
    pub(in crate::bridge) fn of_rank(self, rank: Rank) -> u8 {
        self.of(Holding(1 << rank as u8))
    }

    /// The ranks that affect the measure, other than through length.
    fn ranks(self) -> Holding {
        match self {
            Self::Length => Holding::highest(0),
            Self::Hcp | Self::Stopped => Holding::highest(4),
            Self::Controls => Holding::highest(2),
            Self::Losers => Holding::highest(3),
            Self::Top(n) => Holding::highest(n),
            Self::Has(rank) => Holding(1 << rank as u8),
        }
    }

    fn given(self, length: u8) -> Bounds {
        if let Self::Has(_) = self {
            return Bounds::truth(usize::from(length) == Rank::ALL.len(), length > 0);
        }
        // The other measures only rise, or only fall, as cards are swapped for higher ones.
        let [best, worst] = [Holding::highest(length), Holding::lowest(length)];
        Bounds::between(self.of(best).into(), self.of(worst).into())
    }

    fn most(self) -> i64 {
        let fullest = if self == Self::Losers { 3 } else { Hand::LEN as u8 };
        self.given(fullest).high
    }
}

/// A number that a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::bridge) enum Term {
    Suit(Measure, Suit),
    Hand(Measure),
    /// The length of the n-th longest suit; 0 is the longest.
    NthLongest(u8),
    Position,
    Vulnerable,
    OpponentsVulnerable,
    /// A random number of 30 bits, which differs from die to die and from deal to deal.
    Die(u16),
    /// The double-dummy tricks that the player takes as declarer.
    Tricks(Strain),
}

impl Term {
    pub(in crate::bridge) const HCP: Self = Self::Hand(Measure::Hcp);
    pub(super) const DIE_BITS: u32 = 30;

    pub(in crate::bridge) const fn length(suit: Suit) -> Self {
        Self::Suit(Measure::Length, suit)
    }

    /// Its value, if it is about the cards.
    #[inline]
    pub(in crate::bridge) fn of_hand(self, hand: Hand) -> Option<Bounds> {
        Some(Bounds::exactly(match self {
            Self::Suit(measure, suit) => measure.of(hand.holding(suit)),
            Self::Hand(measure) => hand.0.0.iter().map(|&holding| measure.of(holding)).sum(),
            Self::NthLongest(nth) => hand.shape().lengths()[usize::from(nth)],
            _ => return None,
        }))
    }

    /// Its value, if it is about the situation.
    #[inline(always)]
    pub(in crate::bridge) fn in_situation(self, situation: Situation) -> Option<Bounds> {
        Some(match self {
            Self::Position => Bounds::exactly(situation.position.number()),
            Self::Vulnerable => Bounds::exactly(situation.vulnerable),
            Self::OpponentsVulnerable => Bounds::exactly(situation.opponents_vulnerable),
            _ => return None,
        })
    }

    /// Its bounds for a hand with these lengths, if it is about the cards.
    pub(in crate::bridge) fn given(self, lengths: Lengths) -> Option<Bounds> {
        Some(match self {
            Self::Suit(measure, suit) => measure.given(lengths[suit]),
            Self::Hand(measure) => {
                let suits = lengths.0.map(|length| measure.given(length));
                Bounds::new(suits.iter().map(|s| s.low).sum(), suits.iter().map(|s| s.high).sum())
            }
            Self::NthLongest(nth) => {
                Bounds::exactly(Shape::of(lengths).lengths()[usize::from(nth)])
            }
            _ => return None,
        })
    }

    pub(super) fn bounds(self) -> Bounds {
        match self {
            Self::Suit(measure, _) => Bounds::new(0, measure.most()),
            Self::Hand(measure) => Bounds::new(0, 4 * measure.most()),
            Self::NthLongest(0) => Bounds::new(4, Hand::LEN as i64),
            Self::NthLongest(nth) => Bounds::new(0, Hand::LEN as i64 / i64::from(nth + 1)),
            Self::Position => Bounds::new(1, 4),
            Self::Tricks(_) => Bounds::new(0, Hand::LEN as i64),
            Self::Die(_) => Bounds::new(0, (1 << Self::DIE_BITS) - 1),
            Self::Vulnerable | Self::OpponentsVulnerable => Bounds::new(0, 1),
        }
    }

    /// The cards whose rank matters to it (the others count only towards length), as the bits of a
    /// hand.
    pub(in crate::bridge) fn cards(self) -> u64 {
        match self {
            Self::Suit(measure, suit) => measure.ranks().in_suit(suit),
            Self::Hand(measure) => measure.ranks().in_every_suit(),
            _ => 0,
        }
    }

    pub(in crate::bridge) fn is_about_cards(self) -> bool {
        matches!(self, Self::Suit(..) | Self::Hand(_) | Self::NthLongest(_))
    }

    pub(in crate::bridge) fn is_about_lengths(self) -> bool {
        matches!(self, Self::Suit(Measure::Length, _) | Self::NthLongest(_))
    }

    pub(in crate::bridge) fn is_tricks(self) -> bool {
        matches!(self, Self::Tricks(_))
    }

    pub(in crate::bridge) fn is_about_situation(self) -> bool {
        self.in_situation(Situation::default()).is_some()
    }
}
