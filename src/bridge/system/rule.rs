use std::cmp::Reverse;

use super::{Opening, condition::Condition, term::Profile};
use crate::bridge::{Bid, Suit, shape::Lengths};

pub(super) struct Rule {
    pub name: String,
    pub when: Condition,
    pub call: Call,
    /// The condition as it was written; empty if there is none.
    pub source: String,
}

/// What a rule bids.
pub(super) enum Call {
    Fixed(Bid),
    /// The bid of whichever suit is longest. A tie goes to the first.
    Longest(Vec<(Suit, Bid)>),
}

impl Call {
    pub(super) fn bid(&self, lengths: Lengths) -> Bid {
        match self {
            Self::Fixed(bid) => *bid,
            Self::Longest(suits) => {
                let longest = suits.iter().min_by_key(|&&(suit, _)| Reverse(lengths[suit]));
                longest.map_or(Bid::PASS, |&(_, bid)| bid)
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

/// A system's rules for hands with one set of suit lengths. Few are left, and those are short.
pub(super) struct Decision {
    /// The first that holds decides.
    branches: Vec<(Condition, Opening)>,
    otherwise: Opening,
}

impl Decision {
    pub(super) fn new(rules: &[Rule], lengths: Lengths) -> Self {
        let mut branches = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let opening = || Opening::new(index, rule.call.bid(lengths));
            match rule.when.given(lengths) {
                when if when == Condition::NEVER => {}
                when if when == Condition::ALWAYS => {
                    return Self { branches, otherwise: opening() };
                }
                when => branches.push((when, opening())),
            }
        }
        Self { branches, otherwise: Opening::new(rules.len(), Bid::PASS) }
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.branches.iter().map(|(when, _)| when)
    }

    #[inline]
    pub(super) fn decide(&self, profile: &Profile) -> Opening {
        let fit = self.branches.iter().find(|(when, _)| when.holds(profile));
        fit.map_or(self.otherwise, |&(_, opening)| opening)
    }
}
