use std::ops::RangeInclusive;

use super::term::{Profile, Slot, Term};

/// A statement about a hand. Every comparison and every named condition comes down to [`Test`]s.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Condition {
    Test(Test),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Condition {
    pub(super) const ALWAYS: Self = Self::All(Vec::new());

    pub(super) fn holds(&self, profile: &Profile) -> bool {
        match self {
            Self::Test(test) => test.holds(profile),
            Self::Not(condition) => !condition.holds(profile),
            Self::All(conditions) => conditions.iter().all(|condition| condition.holds(profile)),
            Self::Any(conditions) => conditions.iter().any(|condition| condition.holds(profile)),
        }
    }

    pub(super) fn visit_terms(&self, visit: &mut impl FnMut(Term)) {
        match self {
            Self::Test(test) => test.sum.iter().for_each(|addend| visit(addend.term)),
            Self::Not(condition) => condition.visit_terms(visit),
            Self::All(conditions) | Self::Any(conditions) => {
                conditions.iter().for_each(|condition| condition.visit_terms(visit))
            }
        }
    }
}

/// Whether a sum of terms lies in a range.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Test {
    sum: Vec<Addend>,
    range: RangeInclusive<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Addend {
    term: Term,
    slot: Slot,
    times: i32,
}

impl Test {
    /// Each term comes with how often it is added; a negative number subtracts it.
    pub(super) fn new(
        terms: impl IntoIterator<Item = (Term, i32)>,
        range: RangeInclusive<i64>,
    ) -> Self {
        let mut sum: Vec<Addend> = Vec::new();
        for (term, times) in terms {
            match sum.iter_mut().find(|addend| addend.term == term) {
                Some(addend) => addend.times += times,
                None => sum.push(Addend { term, slot: term.slot(), times }),
            }
        }
        Self { sum, range }
    }

    fn holds(&self, profile: &Profile) -> bool {
        let values = self
            .sum
            .iter()
            .map(|addend| i64::from(addend.times) * i64::from(profile.get(addend.slot)));
        self.range.contains(&values.sum())
    }
}
