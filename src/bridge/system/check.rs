//! Finds dead rules and gaps.

use std::fmt;

use super::{
    Hands, System, census,
    condition::Condition,
    groups::{Groups, counted},
};
use crate::Printable;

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

impl System {
    /// The rules that can never fire, in order, and then the gap if there is one.
    pub fn check(&self) -> Vec<Finding> {
        let Groups(by_rule) = census::fold(Groups::new, Groups::merge, |groups, lengths| {
            let decision = self.unfiltered_decision(lengths);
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
            let decision = self.unfiltered_decision(lengths);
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
