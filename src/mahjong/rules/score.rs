use std::ops::{Add, Sub};

use super::{Form, Forms, SpecialCounts, Suit, SuitCounts, SuitMeld, special_counts::SEVEN};

/// What some tiles give toward each form. The scores of a seat's four suits add up to one that
/// says, without a branch, whether her tiles contain a win.
///
/// | Byte | One suit gives |
/// |---|---|
/// | 0 | its most melds |
/// | 1 | [`FREE_PAIR`] if a pair costs it no meld, 1 if a pair costs it one |
/// | 2 | its different pairs |
/// | 3 | [`ORPHANS`] if it has all its orphans, and one more if it has a pair of them |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Score(pub u32);

/// More than four suits can give otherwise.
const FREE_PAIR: u32 = 5;

/// So much that three suits can't make up for the fourth.
const ORPHANS: u32 = 4;

const PAIRS_TO_WIN: u32 = SEVEN as u32;
const MELDS_TO_WIN: u32 = SuitMeld::IN_A_HAND as u32;

impl Score {
    /// The score of one suit, given its most melds, and its most melds beside a pair.
    pub(crate) fn new(
        suit: Suit,
        counts: SuitCounts,
        melds: u8,
        beside_a_pair: Option<u8>,
    ) -> Self {
        // More than a win needs would only make more classes.
        let cap = |melds: u8| u32::from(melds).min(MELDS_TO_WIN);
        let special = SpecialCounts::new(suit, counts);
        let ease = match beside_a_pair.map(|beside| cap(melds) - cap(beside)) {
            Some(0) => FREE_PAIR,
            Some(1) => 1,
            _ => 0,
        };
        let has_all = usize::from(special.orphans())
            == (0..suit.len()).filter(|&place| suit.is_orphan(place)).count();
        let orphans = u32::from(has_all) * (ORPHANS + u32::from(special.has_paired_orphan()));
        Self(cap(melds) | ease << 8 | u32::from(special.pairs()) << 16 | orphans << 24)
    }

    /// The forms that a seat's tiles contain, given the sum of her suits' scores.
    #[inline(always)]
    pub(crate) fn forms(self) -> Forms {
        let byte = |index: u32| self.0 >> (8 * index) & 0xff;
        let (melds, ease, pairs, orphans) = (byte(0), byte(1), byte(2), byte(3));
        // A pair is two tiles, so it breaks up two melds at worst.
        let pair_cost = 2 - u32::from(ease >= 1) - u32::from(ease >= FREE_PAIR);
        let standard = (pairs >= 1) & (melds >= MELDS_TO_WIN + pair_cost);
        Forms(
            u8::from(standard) << Form::Standard as u8
                | u8::from(pairs >= PAIRS_TO_WIN) << Form::SevenPairs as u8
                | u8::from(orphans > 4 * ORPHANS) << Form::ThirteenOrphans as u8,
        )
    }
}

impl Add for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
