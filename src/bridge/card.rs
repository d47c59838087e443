use std::fmt;

use super::{Rank, Suit};

/// One of the 52 cards. It prints as `SA` or `D7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    /// The suit.
    pub suit: Suit,
    /// The rank.
    pub rank: Rank,
}

impl Card {
    /// The card's bit in a [`Hand`](super::Hand).
    pub(super) const fn bit(self) -> u64 {
        1 << (self.suit as u8 * super::Hand::SUIT_BITS + self.rank as u8)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.suit.letter(), self.rank)
    }
}
