use std::{fmt, str::FromStr};

use super::BySuit;
use crate::UnknownName;

/// A hand's suit lengths, longest first. It prints as `5-3-3-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape([u8; 4]);

impl Shape {
    #[inline(always)]
    pub(super) fn of(lengths: Lengths) -> Self {
        let mut sorted = lengths.0;
        for (high, low) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (sorted[high], sorted[low]) =
                (sorted[high].max(sorted[low]), sorted[high].min(sorted[low]));
        }
        Self(sorted)
    }

    /// The lengths, longest first.
    pub const fn lengths(self) -> [u8; 4] {
        self.0
    }
}

impl FromStr for Shape {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let lengths: Option<Vec<u8>> =
            text.split('-').map(|length| length.trim().parse::<u8>().ok()).collect();
        let lengths = lengths.and_then(|lengths| <[u8; 4]>::try_from(lengths).ok());
        lengths
            .filter(|lengths| {
                lengths.iter().map(|&length| usize::from(length)).sum::<usize>() == Lengths::SUM
            })
            .map(|lengths| Self::of(BySuit(lengths)))
            .ok_or(UnknownName("a shape is four lengths that add up to 13, as in 5-3-3-2"))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [longest, second, third, shortest] = self.0;
        f.pad(&format!("{longest}-{second}-{third}-{shortest}"))
    }
}

/// The length of each suit in a hand.
pub(super) type Lengths = BySuit<u8>;

impl Lengths {
    /// The cards in a hand.
    pub(super) const SUM: usize = 13;

    /// A suit has from 0 to 13 cards.
    pub(super) const RADIX: usize = Lengths::SUM + 1;

    /// Every [index](Self::index) is below this.
    pub(super) const INDICES: usize = Self::RADIX.pow(3);

    /// The 560 ways to share thirteen cards among the suits.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::INDICES).filter_map(|index| {
            let [spades, hearts, diamonds] =
                [2, 1, 0].map(|digit| (index / Self::RADIX.pow(digit) % Self::RADIX) as u8);
            let clubs = (Lengths::SUM as u8).checked_sub(spades + hearts + diamonds)?;
            Some(Self([spades, hearts, diamonds, clubs]))
        })
    }

    /// An index for lookup tables. The clubs follow from the other three.
    pub(super) fn index(self) -> usize {
        self.0[..3].iter().fold(0, |index, &length| index * Self::RADIX + usize::from(length))
    }
}
