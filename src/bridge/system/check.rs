//! Finds dead rules and gaps.

use std::{collections::BTreeMap, fmt};

use super::{
    Filter, System,
    census::{self, Class},
    condition::Condition,
    kind::Kind,
    rule::Decision,
};
use crate::{
    Printable,
    bridge::{BySuit, Hand},
    report::words,
};

/// A hand with this many points should have a rule.
const OPENING_HCP: u8 = 12;

/// Something that is probably wrong with a system. It prints as a paragraph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// A rule never fires.
    DeadRule {
        /// Its place, from 0.
        index: usize,
        /// Its name.
        name: String,
        /// The earlier rules that take the hands that fit it. Empty if no hand fits it.
        shadows: Vec<Shadow>,
    },
    /// Hands with 12 or more points fit no rule.
    Gap(Hands),
}

/// An earlier rule that takes hands from a dead one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shadow {
    /// Its place, from 0.
    pub index: usize,
    /// Its name.
    pub name: String,
    /// The hands that it takes.
    pub hands: Hands,
}

/// Some of all the hands that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hands {
    /// Exactly how many.
    pub count: u64,
    /// A typical one.
    pub example: Hand,
    /// How many differ from the example only in spot cards.
    typical_of: u64,
}

/// Hands, sorted into groups.
pub(super) struct Groups<K>(pub BTreeMap<K, Hands>);

impl<K: Ord> Groups<K> {
    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(super) fn add(&mut self, key: K, class: &Class) {
        let example = Hand(BySuit(class.example.0.map(Kind::example)));
        self.add_hands(key, Hands { count: class.hands, example, typical_of: class.like_example });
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

impl System {
    /// The rules that can never fire, in order, and then the gap if there is one.
    pub fn check(&self) -> Vec<Finding> {
        let decision = |lengths| Decision::new(&self.rules, &Filter::default(), lengths);
        let Groups(by_rule) = census::fold(Groups::new, Groups::merge, |groups, lengths| {
            let decision = decision(lengths);
            census::visit(lengths, decision.conditions(), |class, profile| {
                groups.add((decision.decide(profile).rule(), profile.hcp() >= OPENING_HCP), class)
            });
        });
        let is_dead = |&rule: &usize| by_rule.range((rule, false)..=(rule, true)).next().is_none();
        let dead: Vec<_> = (0..self.rules.len()).filter(is_dead).collect();

        let Groups(taken) = census::fold(Groups::new, Groups::merge, |groups, lengths| {
            let wanted = dead.iter().map(|&rule| (rule, self.rules[rule].when.given(lengths)));
            let wanted: Vec<_> = wanted.filter(|(_, when)| *when != Condition::NEVER).collect();
            if wanted.is_empty() {
                return;
            }
            let decision = decision(lengths);
            census::visit(
                lengths,
                decision.conditions().chain(wanted.iter().map(|(_, when)| when)),
                |class, profile| {
                    let mut taker = None;
                    for &(rule, _) in wanted.iter().filter(|(_, when)| when.holds(profile)) {
                        groups.add(
                            (rule, *taker.get_or_insert_with(|| decision.decide(profile).rule())),
                            class,
                        );
                    }
                },
            );
        });

        let name = |rule: usize| self.rules[rule].name.clone();
        let dead = dead.iter().map(|&index| {
            let shadows = taken
                .range((index, 0)..(index, index))
                .map(|(&(_, index), &hands)| Shadow { index, name: name(index), hands });
            Finding::DeadRule { index, name: name(index), shadows: shadows.collect() }
        });
        dead.chain(by_rule.get(&(self.rules.len(), true)).copied().map(Finding::Gap)).collect()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gap(hands) => write!(
                f,
                "No rule fits some hands with {OPENING_HCP}+ hcp, so they pass:\n  {hands}"
            ),
            Self::DeadRule { index, name, shadows } => {
                write!(f, "Rule {} (\"{}\") can never fire: ", index + 1, Printable(name))?;
                match shadows.iter().map(|shadow| shadow.hands.count).sum() {
                    0 => write!(f, "no hand meets its condition.")?,
                    count => {
                        write!(f, "it fits {}, but earlier rules take them all.", counted(count))?
                    }
                }
                shadows.iter().try_for_each(|Shadow { index, name, hands }| {
                    write!(f, "\n  Rule {} (\"{}\") takes {hands}", index + 1, Printable(name))
                })
            }
        }
    }
}

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = words::share(self.count as f64 / Hand::COUNT as f64);
        write!(f, "{} ({share}), such as {}", counted(self.count), self.example)
    }
}

fn counted(hands: u64) -> String {
    format!("{} hand{}", words::grouped(hands.into()), if hands == 1 { "" } else { "s" })
}
