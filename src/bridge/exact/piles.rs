//! The pack cut into piles, for conditions that only ask how many cards of each a seat has.

use super::Pack;
use crate::{
    binomial::ways_to_take,
    bits::bits,
    bridge::{
        Hand, Holding, Rank, Seat, Situation, Suit,
        formula::{Measure, Program, Term},
    },
};

/// How the pack is cut.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::bridge) enum Cut {
    Suits,
    /// Aces, kings, queens, jacks, and the rest.
    Ranks,
}

/// How many cards of each pile, a byte for each.
#[derive(Clone, Copy, Default)]
pub(in crate::bridge) struct Pattern(u64);

/// The free cards of a pack, in piles.
#[derive(Clone)]
pub(in crate::bridge) struct Piles {
    pub cut: Cut,
    /// For each pile, entry `n` is its `n` lowest cards, as the bits of a hand.
    lowest: Vec<Vec<u64>>,
}

impl Cut {
    /// Whether a seat's pattern settles `term`.
    pub(in crate::bridge) fn settles(self, term: Term) -> bool {
        match (self, term) {
            (Self::Suits, _) => term.is_about_lengths(),
            (Self::Ranks, Term::Hand(Measure::Hcp | Measure::Controls)) => true,
            (Self::Ranks, Term::Hand(Measure::Has(rank))) => rank >= Rank::Jack,
            (Self::Ranks, _) => false,
        }
    }
}

impl Pattern {
    #[inline]
    pub(in crate::bridge) fn of_pile(self, pile: usize) -> u8 {
        self.0.to_le_bytes()[pile]
    }

    /// Subtracts `taken`. `None` if some pile has too few cards.
    #[inline]
    pub(in crate::bridge) fn without(self, taken: Self) -> Option<Self> {
        const GUARDS: u64 = u64::from_le_bytes([0x80; 8]);
        let left = (self.0 | GUARDS) - taken.0;
        (left & GUARDS == GUARDS).then_some(Self(left ^ GUARDS))
    }
}

impl Piles {
    pub(in crate::bridge) fn new(cut: Cut, pack: &Pack) -> Self {
        let suit = |suit| Holding::highest(Hand::LEN as u8).in_suit(suit);
        let rank = |rank: &Rank| Holding(1 << *rank as u8).in_every_suit();
        let rest = Holding::lowest(Rank::Jack as u8).in_every_suit();
        let piles: Vec<_> = match cut {
            Cut::Suits => Suit::ALL.map(suit).into(),
            Cut::Ranks => Rank::HONOURS[..4].iter().map(rank).chain([rest]).collect(),
        };
        let lowest = piles
            .iter()
            .map(|pile| pile & pack.free())
            .map(|pile| bits(pile).map(|bit| pile & ((1 << bit) - 1)).chain([pile]).collect());
        Self { cut, lowest: lowest.collect() }
    }

    /// The cards of each pile.
    pub(in crate::bridge) fn cards(&self) -> impl Iterator<Item = u64> {
        self.lowest.iter().map(|lowest| lowest[lowest.len() - 1])
    }

    /// The pattern that takes every card.
    pub(in crate::bridge) fn whole(&self) -> Pattern {
        Pattern(
            self.lowest.iter().rev().fold(0, |all, lowest| all << 8 | (lowest.len() as u64 - 1)),
        )
    }

    /// The patterns of `seat` with which the first result of `condition` may hold.
    pub(in crate::bridge) fn choices(
        &self,
        condition: &Program,
        pack: &Pack,
        seat: Seat,
    ) -> Vec<Pattern> {
        let implied = condition.widened(|of, term| of == seat && self.cut.settles(term));
        let mut all = self.patterns(pack.vacant_places[seat as usize]);
        all.retain(|&pattern| {
            let hand = Hand::from_bits(pack.held[seat as usize] | self.example(pattern));
            implied.value(hand, Situation::default()) == 1
        });
        all
    }

    /// All the patterns of `len` cards.
    fn patterns(&self, len: u8) -> Vec<Pattern> {
        let mut partial = vec![(0, u64::from(len))];
        for (pile, lowest) in self.lowest.iter().enumerate() {
            let longer = partial.iter().flat_map(|&(counts, left)| {
                (0..=left.min(lowest.len() as u64 - 1))
                    .map(move |more| (counts | more << (8 * pile), left - more))
            });
            partial = longer.collect();
        }
        partial
            .into_iter()
            .filter(|&(_, left)| left == 0)
            .map(|(counts, _)| Pattern(counts))
            .collect()
    }

    /// Some cards that have `pattern`.
    #[inline]
    pub(in crate::bridge) fn example(&self, pattern: Pattern) -> u64 {
        self.lowest
            .iter()
            .enumerate()
            .fold(0, |cards, (pile, lowest)| cards | lowest[usize::from(pattern.of_pile(pile))])
    }

    /// The ways to take cards with the pattern `taken` from some with the pattern `left`.
    #[inline]
    pub(in crate::bridge) fn ways(&self, left: Pattern, taken: Pattern) -> u64 {
        (0..self.lowest.len())
            .map(|pile| ways_to_take(left.of_pile(pile), taken.of_pile(pile)))
            .product()
    }
}
