use std::hint::select_unpredictable;

use super::condition::Condition;
use crate::bridge::{Bid, Suit, shape::Lengths};

#[derive(Clone)]
pub(super) struct Rule {
    pub name: String,
    pub when: Condition,
    pub call: Call,
    /// The condition as it was written; empty if there is none.
    pub source: String,
}

/// What a rule bids.
#[derive(Clone)]
pub(super) enum Call {
    Fixed(Bid),
    /// The bid of whichever suit is longest. A tie goes to the first.
    Longest(Vec<(Suit, Bid)>),
}

impl Call {
    #[inline(always)]
    pub(super) fn bid(&self, lengths: Lengths) -> Bid {
        match self {
            Self::Fixed(bid) => *bid,
            Self::Longest(suits) => {
                let bids = suits.iter().map(|&(suit, bid)| (lengths[suit], bid));
                let longest = bids
                    .reduce(|first, later| select_unpredictable(later.0 > first.0, later, first));
                longest.map_or(Bid::PASS, |(_, bid)| bid)
            }
        }
    }

    /// Every bid that it can be.
    pub(super) fn bids(&self) -> Vec<Bid> {
        match self {
            Self::Fixed(bid) => vec![*bid],
            Self::Longest(suits) => suits.iter().map(|&(_, bid)| bid).collect(),
        }
    }
}
