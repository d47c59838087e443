//! Counts all hands exactly, a class at a time.
//!
//! Once the suit lengths are fixed, the suits are independent. So for each of the 560 sets of
//! lengths, the classes are built up one suit at a time: every class so far is joined with every
//! group of holdings of the next suit, and the results that the conditions can't tell apart merge.

use std::collections::hash_map::Entry;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Profile, System, Totals,
    condition::Condition,
    distinctions::Distinctions,
    kind::{Kind, Kinds},
};
use crate::bridge::{BySuit, Suit, shape::Lengths};

/// Lets `add` count the hands with each set of lengths, in parallel.
pub(super) fn fold<T: Send>(
    new: impl Fn() -> T + Send + Sync,
    merge: impl Fn(T, T) -> T + Send + Sync,
    add: impl Fn(&mut T, Lengths) + Sync,
) -> T {
    let all: Vec<_> = Lengths::all().collect();
    // The work is very uneven, so it is handed out in small pieces.
    let totals = all.par_chunks(8).with_max_len(1).map(|some| {
        let mut total = new();
        some.iter().for_each(|&lengths| add(&mut total, lengths));
        total
    });
    totals.reduce_with(merge).unwrap_or_else(new)
}

/// Visits each class that `conditions` make of the hands with `lengths`, which they are given.
pub(super) fn visit<'c>(
    lengths: Lengths,
    conditions: impl IntoIterator<Item = &'c Condition>,
    mut visit: impl FnMut(&Class, &Profile),
) {
    crate::stop::checkpoint();
    let partition = Partition::new(lengths, conditions);
    let groups = |suit| extended(&[Class::START], suit, &partition.0[suit]);
    for class in Suit::ALL
        .into_iter()
        .fold(vec![Class::START], |classes, suit| extended(&classes, suit, &groups(suit)))
    {
        visit(&class, &Profile::new(class.example));
    }
}

impl System {
    /// The totals over all hands that are not left out.
    pub(in crate::bridge) fn totals(&self) -> Totals {
        fold(
            || Totals::new(self),
            |totals, more| totals.merge(&more),
            |totals, lengths| {
                let decision = self.decision(lengths);
                visit(lengths, decision.conditions(), |class, profile| {
                    totals.add(decision.decide(profile), profile, class.hands)
                });
            },
        )
    }
}

/// Hands, or parts of hands, that some conditions can't tell apart.
#[derive(Clone, Copy)]
pub(super) struct Class {
    /// Keys add up across suits.
    pub key: u64,
    /// How many there are.
    pub hands: u64,
    /// The most common kinds among them, and how many have those.
    pub example: Kinds,
    pub like_example: u64,
}

impl Class {
    /// No suit yet.
    pub(super) const START: Self =
        Self { key: 0, hands: 1, like_example: 1, example: BySuit([Kind::VOID; 4]) };

    pub(super) fn joined(mut self, suit: Suit, holdings: &Self) -> Self {
        self.example[suit] = holdings.example[suit];
        Self {
            key: self.key + holdings.key,
            hands: self.hands * holdings.hands,
            like_example: self.like_example * holdings.like_example,
            ..self
        }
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
                    like_example: share.kind.holdings(),
                    example: BySuit([share.kind; 4]),
                })
                .collect()
        }))
    }
}

/// The classes that one more suit makes of `classes`.
fn extended(classes: &[Class], suit: Suit, groups: &[Class]) -> Vec<Class> {
    let room = (classes.len() + groups.len()) * 2;
    let mut places = FxHashMap::with_capacity_and_hasher(room, Default::default());
    let mut merged: Vec<Class> = Vec::with_capacity(room);
    for class in classes {
        for group in groups {
            let mut joined = class.joined(suit, group);
            match places.entry(joined.key) {
                Entry::Vacant(place) => {
                    place.insert(merged.len() as u32);
                    merged.push(joined);
                }
                Entry::Occupied(place) => {
                    let known = &mut merged[*place.get() as usize];
                    joined.hands += known.hands;
                    known.hands = joined.hands;
                    if joined.like_example > known.like_example {
                        *known = joined;
                    }
                }
            }
        }
    }
    merged
}
