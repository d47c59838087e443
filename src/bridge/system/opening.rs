use std::num::NonZeroU16;

use crate::bridge::Bid;

/// A bid, and which rule of its [`System`](super::System) gave it.
//
//  15      6 5   0
//  rule + 1   bid
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opening(pub(super) NonZeroU16);

const BID_BITS: u32 = 6;

impl Opening {
    /// The most rules that a system may have; their numbers must fit beside a bid.
    pub(super) const MAX_RULES: usize = 1000;

    /// Stands for a hand that a filter leaves out. Users never see it.
    pub(super) const LEFT_OUT: Self = Self(NonZeroU16::MAX);

    pub(in crate::bridge) fn admitted(self) -> Option<Self> {
        (self != Self::LEFT_OUT).then_some(self)
    }

    pub(super) fn new(rule: usize, bid: Bid) -> Self {
        const FIRST: NonZeroU16 = NonZeroU16::new(1 << BID_BITS).unwrap();
        Self(FIRST.saturating_add((rule as u16) << BID_BITS | u16::from(bid.0)))
    }

    /// The opening as a number in a formula.
    pub(super) fn code(self) -> i64 {
        self.0.get().into()
    }

    #[inline(always)]
    pub(super) fn from_code(code: i32) -> Self {
        NonZeroU16::new(code as u16).map_or(Self::LEFT_OUT, Self)
    }

    /// The bid.
    pub fn bid(self) -> Bid {
        Bid((self.0.get() % (1 << BID_BITS)) as u8)
    }

    /// The rule's index in [`System::rule_names`](super::System::rule_names).
    pub fn rule(self) -> usize {
        usize::from(self.0.get() >> BID_BITS) - 1
    }
}
