use std::ops::{Add, Sub};

use super::{Form, Forms, SpecialCounts, Suit, SuitCounts, SuitMeld, special_counts::SEVEN};

/// How much of each winning form some tiles have. The values of a seat's four suits add up to one
/// that says, without a branch, whether her tiles contain a win.
///
/// | Bits | One suit gives |
/// |---|---|
/// | 0-4 | its most melds |
/// | 5-11 | its best pair: one of [`PAIR_COSTING`], or 0 without a pair |
/// | 16-20 | its different pairs |
/// | 21-25 | [`ALL_ORPHANS`] if it has all its orphans, and one more if it has a pair of them |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Completeness(pub u32);

/// By the melds that taking out the pair breaks up. Each is more than four of the next, so a sum
/// still shows the best of the four suits.
const PAIR_COSTING: [usize; 3] = [21, 5, 1];

/// So large that three suits can't make up for the fourth.
const ALL_ORPHANS: usize = 4;

const MELDS_TO_WIN: usize = SuitMeld::IN_A_HAND as usize;

/// The forms that the low half of a sum shows.
static STANDARD: [u8; 1 << 12] = {
    let (mut table, mut half) = ([0; _], 0);
    while half < table.len() {
        let (melds, best_pair) = (half % 32, half / 32);
        let cost = (best_pair < PAIR_COSTING[0]) as usize + (best_pair < PAIR_COSTING[1]) as usize;
        let wins = best_pair > 0 && melds >= MELDS_TO_WIN + cost;
        table[half] = (wins as u8) << Form::Standard as u8;
        half += 1;
    }
    table
};

/// The forms that the high half shows.
static SPECIAL: [u8; 1 << 10] = {
    let (mut table, mut half) = ([0; _], 0);
    while half < table.len() {
        let (pairs, orphans) = (half % 32, half / 32);
        table[half] = ((pairs >= SEVEN as usize) as u8) << Form::SevenPairs as u8
            | ((orphans > 4 * ALL_ORPHANS) as u8) << Form::ThirteenOrphans as u8;
        half += 1;
    }
    table
};

impl Completeness {
    /// The value of one suit, given its most melds, and its most melds beside a pair.
    pub(crate) fn new(
        suit: Suit,
        counts: SuitCounts,
        melds: u8,
        beside_a_pair: Option<u8>,
    ) -> Self {
        // More than a win needs would only make more classes.
        let cap = |melds: u8| usize::from(melds).min(MELDS_TO_WIN);
        let best_pair = beside_a_pair.map_or(0, |beside| PAIR_COSTING[cap(melds) - cap(beside)]);
        let special = SpecialCounts::new(suit, counts);
        let has_all = usize::from(special.orphans())
            == (0..suit.len()).filter(|&index| suit.is_orphan(index)).count();
        let orphans =
            usize::from(has_all) * (ALL_ORPHANS + usize::from(special.has_paired_orphan()));
        let pairs = usize::from(special.pairs());
        Self((cap(melds) | best_pair << 5 | pairs << 16 | orphans << 21) as u32)
    }

    /// The forms that a seat's tiles contain, given the sum over her suits.
    #[inline(always)]
    pub(crate) fn forms(self) -> Forms {
        let sum = self.0 as usize;
        Forms(STANDARD[sum % STANDARD.len()] | SPECIAL[(sum >> 16) % SPECIAL.len()])
    }
}

impl Add for Completeness {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Completeness {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
