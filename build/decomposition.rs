//! The suit-decomposition table: how many melds each holding of one suit contains.

use crate::rules::{Completeness, Suit, SuitCounts, SuitMeld};

/// The score of each holding of `suit`, by key.
pub fn completeness(suit: Suit) -> Vec<Completeness> {
    let melds: Vec<_> = SuitMeld::all(suit).map(SuitMeld::counts).collect();
    let pairs: Vec<_> = (0..suit.len()).map(SuitCounts::pair).collect();
    let mut most_melds = Vec::new();
    let mut by_key = Vec::new();
    for counts in SuitCounts::all(suit) {
        // Taking tiles away lowers the key, so the answer for what is left is already known.
        let without = |part: &SuitCounts| counts.without(*part).map(|rest| most_melds[rest.key()]);
        let most = melds.iter().filter_map(without).max().map_or(0, |rest: u8| rest + 1);
        let most_beside_a_pair = pairs.iter().filter_map(without).max();
        most_melds.push(most);
        by_key.push(Completeness::new(suit, counts, most, most_beside_a_pair));
    }
    by_key
}
