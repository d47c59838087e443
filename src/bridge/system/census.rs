//! Counts all hands exactly, a class at a time.
//!
//! Once the suit lengths are fixed, the suits are independent. So for each of the 560 sets of
//! lengths, the classes are built up one suit at a time: every class so far is joined with every
//! group of holdings of the next suit, and the results that the conditions can't tell apart merge.

use rustc_hash::FxHashMap;

use super::{
    condition::Condition,
    distinctions::Distinctions,
    kind::{Kind, Kinds},
};
use crate::bridge::{BySuit, Suit, shape::Lengths};

/// Hands, or parts of hands, that some conditions can't tell apart.
#[derive(Clone, Copy)]
pub(in crate::bridge) struct Class {
    /// Keys add up across suits.
    pub(super) key: u64,
    /// How many there are.
    pub hands: u64,
    /// One of them.
    pub example: Kinds,
}

impl Class {
    /// No suit yet.
    pub(super) const START: Self = Self { key: 0, hands: 1, example: BySuit([Kind::VOID; 4]) };

    pub(super) fn joined(mut self, suit: Suit, holdings: &Self) -> Self {
        self.example[suit] = holdings.example[suit];
        Self { key: self.key + holdings.key, hands: self.hands * holdings.hands, ..self }
    }
}

/// For one set of lengths, each suit's kinds of holding, with their keys.
pub(super) struct Partition(pub BySuit<Vec<Class>>);

impl Partition {
    /// `conditions` are [given](Condition::given) `lengths`.
    pub(super) fn new<'c>(
        lengths: Lengths,
        conditions: impl IntoIterator<Item = &'c Condition>,
    ) -> Self {
        /// A length has no more kinds.
        const MOST_VARIANTS: u64 = 32;
        let mut distinctions = Distinctions::new();
        conditions.into_iter().for_each(|condition| distinctions.note(condition, lengths));
        Self(BySuit::from_fn(|suit| {
            let place = distinctions.totals_span() * MOST_VARIANTS.pow(suit as u32);
            let shares = distinctions.shares(suit, lengths[suit]);
            shares
                .map(|share| Class {
                    key: share.totals + share.variant * place,
                    hands: share.kind.holdings(),
                    example: BySuit([share.kind; 4]),
                })
                .collect()
        }))
    }

    /// The classes of whole hands.
    pub(super) fn classes(&self) -> Vec<Class> {
        Suit::ALL
            .into_iter()
            .fold(vec![Class::START], |classes, suit| extended(&classes, suit, &self.groups(suit)))
    }

    /// The classes of one suit's holdings.
    pub(super) fn groups(&self, suit: Suit) -> Vec<Class> {
        extended(&[Class::START], suit, &self.0[suit])
    }
}

/// The classes that one more suit makes of `classes`.
pub(super) fn extended(classes: &[Class], suit: Suit, groups: &[Class]) -> Vec<Class> {
    let room = (classes.len() + groups.len()) * 2;
    let mut places = FxHashMap::with_capacity_and_hasher(room, Default::default());
    let mut merged: Vec<Class> = Vec::with_capacity(room);
    for class in classes {
        for group in groups {
            let place = *places.entry(class.key + group.key).or_insert_with(|| {
                merged.push(Class { hands: 0, ..class.joined(suit, group) });
                merged.len() as u32 - 1
            });
            merged[place as usize].hands += class.hands * group.hands;
        }
    }
    merged
}
