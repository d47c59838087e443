use std::cmp::Reverse;

use super::{Opening, condition::Condition, term::Profile};
use crate::bridge::{Bid, Suit, shape::Lengths};

pub(super) struct Rule {
    pub name: String,
    pub when: Condition,
    pub call: Call,
}

/// What a rule bids.
pub(super) enum Call {
    Fixed(Bid),
    /// The bid of whichever suit is longest. A tie goes to the first.
    Longest(Vec<(Suit, Bid)>),
}

impl Call {
    fn bid(&self, lengths: Lengths) -> Bid {
        match self {
            Self::Fixed(bid) => *bid,
            Self::Longest(suits) => {
                let longest = suits.iter().min_by_key(|&&(suit, _)| Reverse(lengths[suit]));
                longest.map_or(Bid::PASS, |&(_, bid)| bid)
            }
        }
    }
}

pub(super) fn first_fit(rules: &[Rule], profile: &Profile) -> Opening {
    match rules.iter().position(|rule| rule.when.holds(profile)) {
        Some(index) => Opening::new(index, rules[index].call.bid(profile.lengths())),
        None => Opening::new(rules.len(), Bid::PASS),
    }
}
