//! Finds dead rules and gaps.

use std::{collections::BTreeMap, fmt};

use super::{
    Hands, Opening, System,
    counting::each_situation,
    groups::{Groups, counted},
};
use crate::{
    Printable,
    bridge::{
        Seat,
        exact::Answers,
        formula::{Bounds, Id, Term},
    },
};

/// A hand with this many points should have a rule.
const OPENING_HCP: i64 = 12;

/// Something that is probably wrong with a system. It prints as a paragraph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// A rule fires in no position, and at no vulnerability.
    DeadRule {
        /// The rule's index, from 0.
        index: usize,
        /// Its name.
        name: String,
        /// The earlier rules that take the hands that fit it. Empty if no hand fits it.
        shadows: Vec<Shadow>,
    },
    /// Hands with 12 or more points fit no rule. They are counted in the first situation that has
    /// any.
    Gap(Hands),
}

/// An earlier rule that takes hands from a dead one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shadow {
    /// The rule's index, from 0.
    pub index: usize,
    /// Its name.
    pub name: String,
    /// The hands that it takes.
    pub hands: Hands,
}

impl System {
    /// The rules that can never fire, in order, and then the gap if there is one.
    pub fn check(&self) -> Vec<Finding> {
        let mut formula = self.lowering.formula.clone();
        let hcp = formula.term(Seat::North, Term::HCP);
        let is_strong = formula.within(hcp, Bounds::at_least(OPENING_HCP));
        let rule = |answers: Answers<'_>| Opening::from_code(answers.get(1)).rule();

        let (mut dead, mut gap) = (Vec::from_iter(0..self.rules.len()), None);
        for program in each_situation(&formula.program(&[Id::ALWAYS, self.opening, is_strong])) {
            let Groups(by_rule) = self.group(&program, |groups, class, answers| {
                groups.add((rule(answers), answers.get(2) == 1), class);
            });
            dead.retain(|&rule| by_rule.range((rule, false)..=(rule, true)).next().is_none());
            gap = gap.or(by_rule.get(&(self.rules.len(), true)).copied());
        }

        // A dead rule's shadows come from the first situation in which it fits some hands.
        let rules = self.lowering.rules();
        let fits = Vec::from_iter(dead.iter().map(|&index| rules[index].when));
        let results = [&[formula.any(fits.clone()), self.opening], &fits[..]].concat();
        let mut taken = BTreeMap::new();
        for program in each_situation(&formula.program(&results)) {
            let Groups(mut found) = self.group(&program, |groups, class, answers| {
                let fitting = (2..).zip(&dead).filter(|&(result, _)| answers.get(result) == 1);
                fitting.for_each(|(_, &dead)| groups.add((dead, rule(answers)), class));
            });
            found.retain(|&(dead, _), _| taken.range((dead, 0)..(dead, dead)).next().is_none());
            taken.extend(found);
        }

        let name = |rule: usize| self.rules[rule].name.clone();
        let dead = dead.iter().map(|&index| {
            let shadows = taken
                .range((index, 0)..(index, index))
                .map(|(&(_, index), &hands)| Shadow { index, name: name(index), hands });
            Finding::DeadRule { index, name: name(index), shadows: shadows.collect() }
        });
        dead.chain(gap.map(Finding::Gap)).collect()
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
