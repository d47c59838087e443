use std::ops::Add;

use super::{Suit, SuitCounts};

/// The different pairs that win.
pub(super) const SEVEN: u8 = 7;
const THIRTEEN: u8 = 13;

/// What the two special forms ask about some tiles. It adds up across the suits of a hand.
///
/// | Bits | Counts |
/// |---|---|
/// | 0-3 | the kinds held |
/// | 4-6 | the kinds held twice or more |
/// | 7-10 | the orphans held |
/// | 11-13 | the suits with a pair of orphans |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SpecialCounts(pub u16);

impl SpecialCounts {
    pub(crate) fn new(suit: Suit, counts: SuitCounts) -> Self {
        let [mut kinds, mut pairs, mut orphans, mut paired_orphans] = [0; 4];
        for (index, &count) in counts.0[..suit.len()].iter().enumerate() {
            kinds += u8::from(count >= 1);
            pairs += u8::from(count >= 2);
            orphans += u8::from(count >= 1 && suit.is_orphan(index));
            paired_orphans |= u8::from(count >= 2 && suit.is_orphan(index));
        }
        // More than a win needs would only make more classes.
        let [kinds, pairs, orphans, paired] =
            [kinds.min(SEVEN), pairs.min(SEVEN), orphans, paired_orphans].map(u16::from);
        Self(kinds | pairs << 4 | orphans << 7 | paired << 11)
    }

    #[inline(always)]
    pub(crate) fn pairs(self) -> u8 {
        (self.0 >> 4) as u8 % 8
    }

    #[inline(always)]
    pub(crate) fn orphans(self) -> u8 {
        (self.0 >> 7) as u8 % 16
    }

    #[inline(always)]
    pub(crate) fn has_paired_orphan(self) -> bool {
        self.0 >> 11 > 0
    }

    /// The kinds that seven pairs would have to start from nothing.
    #[inline(always)]
    pub(crate) fn missing_kinds(self) -> u8 {
        SEVEN.saturating_sub(self.0 as u8 % 16)
    }

    /// The tiles that a hand lacks for seven pairs.
    #[inline(always)]
    pub(crate) fn to_seven_pairs(self) -> u8 {
        SEVEN - self.pairs() + self.missing_kinds()
    }

    /// The tiles that a hand lacks for thirteen orphans.
    #[inline(always)]
    pub(crate) fn to_thirteen_orphans(self) -> u8 {
        THIRTEEN.saturating_sub(self.orphans()) + u8::from(!self.has_paired_orphan())
    }
}

impl Add for SpecialCounts {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
