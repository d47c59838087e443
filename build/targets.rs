//! The holdings of one suit that can be part of a complete hand.

use crate::rules::{COPIES, Suit, SuitCounts, SuitMeld};

/// Up to four melds, and perhaps a pair.
#[derive(Clone, Default)]
pub struct Target {
    pub counts: SuitCounts,
    pub melds: Vec<SuitMeld>,
    pub pair: Option<usize>,
}

/// Every one that needs no fifth copy of a tile.
pub fn targets(suit: Suit) -> Vec<Target> {
    let pair =
        |index| Target { counts: SuitCounts::pair(index), melds: Vec::new(), pair: Some(index) };
    let mut targets = Vec::from_iter((0..suit.len()).map(pair).chain([Target::default()]));
    for meld in SuitMeld::all(suit) {
        let mut next = 0;
        while let Some(mut target) = targets.get(next).cloned() {
            meld.indices().into_iter().for_each(|index| target.counts.0[index] += 1);
            target.melds.push(meld);
            if target.melds.len() <= SuitMeld::IN_A_HAND.into()
                && target.counts.0.iter().all(|&count| count <= COPIES)
            {
                targets.push(target);
            }
            next += 1;
        }
    }
    targets
}
