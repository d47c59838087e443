//! Exact counts of hands, each with an example.

use std::{collections::BTreeMap, fmt};

use crate::{
    bridge::{Hand, exact::Class},
    number_format,
};

/// The exact number of hands with some property, and an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hands {
    /// Exactly how many.
    pub count: u64,
    /// A typical one.
    pub example: Hand,
    /// How many differ from the example only in cards that no rule asks about.
    typical_of: u64,
}

/// Hands, sorted into groups.
pub(super) struct Groups<K>(pub BTreeMap<K, Hands>);

impl<K: Ord> Groups<K> {
    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(super) fn add(&mut self, key: K, class: &Class) {
        let (count, example) = (class.ways as u64, Hand::from_bits(class.example[0]));
        self.add_hands(key, Hands { count, example, typical_of: class.like_example });
    }

    fn add_hands(&mut self, key: K, more: Hands) {
        let join = |hands: &mut Hands| {
            // Ties are settled by the cards, so that the order of the threads does not matter.
            let typical = std::cmp::max_by_key(*hands, more, |hands| {
                (hands.typical_of, hands.example.bits())
            });
            *hands = Hands { count: hands.count + more.count, ..typical };
        };
        self.0.entry(key).and_modify(join).or_insert(more);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(key, hands)| self.add_hands(key, hands));
        self
    }
}

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = number_format::share(self.count as f64 / Hand::COUNT as f64);
        write!(f, "{} ({share}), such as {}", counted(self.count), self.example)
    }
}

pub(super) fn counted(hands: u64) -> String {
    format!(
        "{} hand{}",
        number_format::with_commas(hands.into()),
        if hands == 1 { "" } else { "s" }
    )
}
