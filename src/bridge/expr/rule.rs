//! What a system file says, as trees.

use super::Expr;
use crate::bridge::{Bid, Suit};

#[derive(Clone)]
pub(in crate::bridge) struct Rule {
    pub name: String,
    /// `None` if it fits every hand.
    pub when: Option<Expr>,
    pub call: Call,
    /// The condition as it was written; empty if there is none.
    pub source: String,
}

/// What a rule bids.
#[derive(Clone)]
pub(in crate::bridge) enum Call {
    Fixed(Bid),
    /// The bid of whichever suit is longest. A tie goes to the first.
    Longest(Vec<(Suit, Bid)>),
}

impl Call {
    /// Every bid that the call can result in.
    pub(in crate::bridge) fn bids(&self) -> Vec<Bid> {
        match self {
            Self::Fixed(bid) => vec![*bid],
            Self::Longest(suits) => suits.iter().map(|&(_, bid)| bid).collect(),
        }
    }
}

/// An expression with a name.
#[derive(Clone)]
pub(in crate::bridge) struct Definition {
    pub name: String,
    pub expr: Expr,
    pub source: String,
}
