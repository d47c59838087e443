use std::ops::RangeInclusive;

use fearless_simd::{i32x16, prelude::*};

use super::{
    panel::{self, Panel},
    term::{Profile, Slot, Term},
};
use crate::{bridge::shape::Lengths, simd::dispatch};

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
    pub(super) const NEVER: Self = Self::Any(Vec::new());

    #[inline(always)]
    pub(super) fn holds(&self, profile: &Profile) -> bool {
        match self {
            Self::Test(test) => test.holds(profile),
            _ => self.compound_holds(profile),
        }
    }

    fn compound_holds(&self, profile: &Profile) -> bool {
        match self {
            Self::Test(test) => test.holds(profile),
            Self::Not(condition) => !condition.holds(profile),
            Self::All(parts) => parts.iter().all(|part| part.holds(profile)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(profile)),
        }
    }

    /// Those of a panel's `hands` that meet it, a bit for each.
    pub(super) fn holds_among(&self, panel: &Panel, hands: u64) -> u64 {
        match self {
            _ if hands == 0 => 0,
            Self::Test(test) => hands & test.holds_for_each(panel),
            Self::Not(condition) => hands & !condition.holds_among(panel, hands),
            Self::All(parts) => {
                parts.iter().fold(hands, |left, part| part.holds_among(panel, left))
            }
            Self::Any(parts) => {
                parts.iter().fold(0, |met, part| met | part.holds_among(panel, hands & !met))
            }
        }
    }

    /// What is left to ask of a hand that is known to have these suit lengths.
    pub(super) fn given(&self, lengths: Lengths) -> Self {
        match self {
            Self::Test(test) => test.given(lengths),
            Self::Not(condition) => condition.given(lengths).negated(),
            Self::All(parts) => Self::joined(parts, lengths, Self::All, Self::NEVER),
            Self::Any(parts) => Self::joined(parts, lengths, Self::Any, Self::ALWAYS),
        }
    }

    pub(super) fn negated(self) -> Self {
        match self {
            _ if self == Self::ALWAYS => Self::NEVER,
            _ if self == Self::NEVER => Self::ALWAYS,
            Self::Not(condition) => *condition,
            _ => Self::Not(self.into()),
        }
    }

    fn joined(
        parts: &[Self],
        lengths: Lengths,
        join: fn(Vec<Self>) -> Self,
        decisive: Self,
    ) -> Self {
        let neutral = join(Vec::new());
        let mut left = Vec::new();
        for part in parts.iter().map(|part| part.given(lengths)) {
            if part == decisive {
                return decisive;
            } else if part != neutral {
                left.push(part);
            }
        }
        if left.len() == 1 { left.swap_remove(0) } else { join(left) }
    }

    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::Test(_) => &[],
            Self::Not(condition) => std::slice::from_ref(condition),
            Self::All(parts) | Self::Any(parts) => parts,
        }
    }

    /// A measure of size. A condition that always holds counts as one.
    pub(super) fn tests(&self) -> usize {
        self.parts().iter().map(Self::tests).sum::<usize>().max(1)
    }

    pub(super) fn visit_terms(&self, visit: &mut impl FnMut(Term)) {
        match self {
            Self::Test(test) => test.sum.iter().for_each(|addend| visit(addend.term)),
            _ => self.parts().iter().for_each(|part| part.visit_terms(visit)),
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

    #[inline(always)]
    fn holds(&self, profile: &Profile) -> bool {
        let sum = match self.sum.as_slice() {
            [only] => only.value(profile),
            addends => addends.iter().map(|addend| addend.value(profile)).sum(),
        };
        (*self.range.start()..=*self.range.end()).contains(&sum)
    }

    /// A bit for each hand.
    fn holds_for_each(&self, panel: &Panel) -> u64 {
        // A system file is too short for a sum to get anywhere near these limits.
        let narrow = |bound: i64| bound.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let (least, most) = (narrow(*self.range.start()), narrow(*self.range.end()));
        dispatch!(panel.simd, simd => {
            let mut sums = [i32x16::splat(simd, 0); panel::HANDS / 16];
            for addend in &self.sum {
                for (sum, values) in sums.iter_mut().zip(panel.get(addend.slot).as_chunks::<16>().0) {
                    *sum += i32x16::from_fn(simd, |hand| values[hand].into()) * addend.times;
                }
            }
            let mut hands = 0;
            for sum in sums.into_iter().rev() {
                hands = hands << 16 | (sum.simd_ge(least) & sum.simd_le(most)).to_bitmask();
            }
            hands
        })
    }

    fn given(&self, lengths: Lengths) -> Condition {
        let (mut least, mut most, mut fixed) = (0, 0, 0);
        let mut open = Vec::new();
        for addend in &self.sum {
            let [low, high] =
                addend.term.bounds(lengths).map(|bound| i64::from(bound) * i64::from(addend.times));
            (least, most) = (least + low.min(high), most + low.max(high));
            if low == high {
                fixed += low;
            } else {
                open.push(*addend);
            }
        }
        let (start, end) = (least.max(*self.range.start()), most.min(*self.range.end()));
        if start > end {
            Condition::NEVER
        } else if (start, end) == (least, most) {
            Condition::ALWAYS
        } else {
            let [start, end] =
                [self.range.start(), self.range.end()].map(|bound| bound.saturating_sub(fixed));
            Condition::Test(Self { sum: open, range: start..=end })
        }
    }
}

impl Addend {
    #[inline(always)]
    fn value(&self, profile: &Profile) -> i64 {
        i64::from(self.times) * i64::from(profile.get(self.slot))
    }
}
