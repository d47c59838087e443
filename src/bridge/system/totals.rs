use std::collections::BTreeMap;

use super::{Opening, System};
use crate::{
    bridge::{Bid, Hand, Shape, shape::Lengths},
    report::Table,
};

/// How many hands have each opening, each count of points and each shape.
pub(in crate::bridge) struct Totals {
    bids: Vec<u64>,
    rules: Vec<u64>,
    points: Vec<u64>,
    lengths: Vec<u64>,
}

impl Totals {
    pub(in crate::bridge) fn new(system: &System) -> Self {
        Self {
            bids: Bid::all().map(|_| 0).collect(),
            rules: system.rule_names().map(|_| 0).collect(),
            points: vec![0; usize::from(Hand::MOST_HCP) + 1],
            lengths: vec![0; Lengths::INDICES],
        }
    }

    #[inline(always)]
    pub(in crate::bridge) fn add(&mut self, opening: Opening, hand: Hand, hands: u64) {
        let Some(opening) = opening.admitted() else { return };
        self.bids[usize::from(opening.bid().0)] += hands;
        self.rules[opening.rule()] += hands;
        self.points[usize::from(hand.hcp())] += hands;
        self.lengths[hand.lengths().index()] += hands;
    }

    pub(in crate::bridge) fn merge(mut self, other: &Self) -> Self {
        let ours = [&mut self.bids, &mut self.rules, &mut self.points, &mut self.lengths];
        let theirs = [&other.bids, &other.rules, &other.points, &other.lengths];
        ours.into_iter()
            .flatten()
            .zip(theirs.into_iter().flatten())
            .for_each(|(sum, more)| *sum += more);
        self
    }

    pub(in crate::bridge) fn hands(&self) -> u64 {
        self.bids.iter().sum()
    }

    /// The share of all hands that these totals cover, if `system` is filtered.
    pub(in crate::bridge) fn qualifying_share(&self, system: &System) -> Option<f64> {
        system.is_filtered().then(|| self.hands() as f64 / Hand::COUNT as f64)
    }

    /// The tables `bid`, `rule`, `hcp` and `shape`.
    pub(in crate::bridge) fn tables(&self, system: &System) -> Vec<Table> {
        let mut shapes = BTreeMap::<Shape, u64>::new();
        for lengths in Lengths::all() {
            *shapes.entry(Shape::of(lengths)).or_default() += self.lengths[lengths.index()];
        }
        // Rules that share a name share a row.
        let mut rules: Vec<(&str, u64)> = Vec::new();
        for (name, &count) in system.rule_names().zip(&self.rules) {
            match rules.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sum)) => *sum += count,
                None => rules.push((name, count)),
            }
        }
        vec![
            Table::new(
                "bid",
                "hands",
                Bid::all().zip(self.bids.iter().copied()).filter(|&(bid, _)| system.may_bid(bid)),
            ),
            Table::new("rule", "hands", rules),
            Table::new("hcp", "hands", (0..).zip(self.points.iter().copied()))
                .numbered(0..=Hand::MOST_HCP),
            Table::new("shape", "hands", shapes),
        ]
    }
}
